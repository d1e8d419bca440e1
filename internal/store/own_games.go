package store

import (
	"context"
	"database/sql"
	"strings"
	"time"
)

// OwnGame is a finished game in which the user held one seat.
type OwnGame struct {
	ID       string
	Opponent string
	Score    Score
	Ended    time.Time
	// Review is nil until the game has been reviewed.
	Review *OwnReview
}

// OwnReview is what a review found of the user's moves.
type OwnReview struct {
	Accuracy *float64 // nil without a move
	Themes   []string // one for each mistake
}

// OwnGames lists them, the earliest first.
func (s *Store) OwnGames(ctx context.Context, gameID string) (games []OwnGame, err error) {
	query := `SELECT id, opponent, score, updated, accuracy, themes FROM games LEFT JOIN own_reviews USING (number)
		WHERE ` + s.owned() + ` AND deleted IS NULL AND game = ? AND score != '' ORDER BY updated, number`
	err = s.eachRow(ctx, query, []any{gameID}, func(r row) error {
		var g OwnGame
		var ended int64
		var accuracy *float64
		var themes sql.NullString
		err := r.Scan(&g.ID, &g.Opponent, &g.Score, &ended, &accuracy, &themes)
		g.Ended = time.UnixMicro(ended)
		if themes.Valid {
			g.Review = &OwnReview{Accuracy: accuracy, Themes: strings.Fields(themes.String)}
		}
		games = append(games, g)
		return err
	})
	return games, err
}

// SaveOwnReview keeps a game's review, and the mistakes that are to come back. One that is known keeps its date.
func (s *Store) SaveOwnReview(ctx context.Context, id string, review OwnReview, mistakes []Repetition) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		var number int64
		var gameID string
		const find = `SELECT number, game FROM games WHERE id = ? AND deleted IS NULL AND owner = ?`
		err := tx.QueryRow(find, id, s.owner).Scan(&number, &gameID)
		if err != nil {
			return err
		}
		_, err = tx.Exec(`REPLACE INTO own_reviews VALUES (?, ?, ?)`,
			number, review.Accuracy, strings.Join(review.Themes, " "))
		if err != nil {
			return err
		}
		for _, m := range mistakes {
			_, err := tx.Exec(`INSERT INTO repetitions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
				ON CONFLICT DO UPDATE SET step = ?3, due = ?4, mistake = ?6 WHERE mistake != ?6`,
				gameID, m.Exercise, m.Step, m.Due.UnixMicro(), number, m.Mistake, s.owner)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
