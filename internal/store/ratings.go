package store

import (
	"context"
	"database/sql"
	"time"

	"quarrel/internal/stats"
)

// Rating is how strong an account is at one game, by its rated games.
type Rating struct {
	stats.Standing
	Name string // of the account
}

const selectRatings = `SELECT rating, deviation, volatility, games, at, name
	FROM ratings JOIN accounts ON accounts.number = owner `

func scanRating(r row) (found Rating, err error) {
	var at int64
	err = r.Scan(&found.Rating, &found.Deviation, &found.Volatility, &found.Games, &at, &found.Name)
	found.At = time.UnixMicro(at)
	return found, err
}

const ratingOf = selectRatings + `WHERE owner = ? AND game = ?`

func standingIn(r row) (stats.Standing, error) {
	found, err := scanRating(r)
	if err != nil {
		return stats.Unrated, orElse(err, nil)
	}
	return found.Standing, nil
}

// Standing returns the owner's rating in a game.
func (s *Store) Standing(ctx context.Context, gameID string) (stats.Standing, error) {
	standing, err := standingIn(s.readers.QueryRowContext(ctx, ratingOf, s.owner, gameID))
	return standing, s.explain(err)
}

// BestRatings lists the highest ratings of those who have played a game since a time. Provisional ones come last.
func (s *Store) BestRatings(ctx context.Context, gameID string, since time.Time, limit int) ([]Rating, error) {
	const rest = `WHERE game = ? AND NOT banned AND at >= ? ORDER BY deviation >= ?, rating DESC LIMIT ?`
	return queryAll(ctx, s, scanRating, selectRatings+rest, gameID, since.UnixMicro(), stats.Provisional, limit)
}

// applyRatings changes the ratings of a game's players, given the first seat's score.
func applyRatings(tx *sql.Tx, number int64, gameID string, accounts [2]int64, score float64) (err error) {
	var before [2]stats.Standing
	for seat, account := range accounts {
		before[seat], err = standingIn(tx.QueryRow(ratingOf, account, gameID))
		if err != nil {
			return err
		}
	}
	now := time.Now()
	after := [2]stats.Standing{before[0].AfterGame(before[1], score, now), before[1].AfterGame(before[0], 1-score, now)}
	for seat, next := range after {
		_, err := tx.Exec(`REPLACE INTO ratings SELECT number, ?, ?, ?, ?, ?, ? FROM accounts WHERE number = ?`,
			gameID, next.Rating, next.Deviation, next.Volatility, next.Games, now.UnixMicro(), accounts[seat])
		if err != nil {
			return err
		}
	}
	_, err = tx.Exec(`UPDATE site_games SET first_rating = ?, second_rating = ?, first_change = ?, second_change = ?
		WHERE number = ?`,
		before[0].Rating, before[1].Rating, after[0].Rating-before[0].Rating, after[1].Rating-before[1].Rating, number)
	return err
}
