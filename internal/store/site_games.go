package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// MaxInProgress is the number of games with other people that one account can have in progress.
const MaxInProgress = 100

// Reasons why two people cannot start a game.
var (
	ErrPlayingLive = fault.Conflict.Errorf("one of you is in another live game, which must end first")
	errManyGames   = fault.Busy.Errorf("one of you has %d games in progress, which is the limit", MaxInProgress)
)

var seatColumns = [2]string{"first", "second"}

// SiteGame is what a site keeps of a game between two of its people, beside the game itself.
type SiteGame struct {
	Accounts    [2]int64 // by seat
	Live, Rated bool
	// These are kept up only in a correspondence game.
	ToMove   game.Seat
	Outline  string
	Deadline time.Time
	// Score is that of the first seat, once the game is over. An aborted game has none.
	Score *float64
	// Copies come with a score, and go to each seat's library.
	Copies []Game
}

// CopyID is the ID of a seat's copy of a site's game.
func CopyID(id string, seat game.Seat) string { return fmt.Sprint(id, int(seat)) }

// due is when the game must be in memory. A live one must be there at all times.
func (g *SiteGame) due() int64 {
	if g.Live {
		return 0
	}
	return g.Deadline.UnixMicro()
}

const inProgressOf = `(first = ?1 AND deadline >= 0 OR second = ?1 AND deadline >= 0)`

func (g *SiteGame) insert(tx *sql.Tx, number int64) error {
	if g == nil {
		return nil
	}
	for _, account := range g.Accounts {
		if err := g.admit(tx, account); err != nil {
			return err
		}
	}
	_, err := tx.Exec(`INSERT INTO site_games (number, first, second, live, rated, to_move, outline, deadline)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		number, g.Accounts[0], g.Accounts[1], g.Live, g.Rated, g.ToMove, g.Outline, g.due())
	return err
}

// admit checks that an account can begin the game. A live game withdraws its other offers of one.
func (g *SiteGame) admit(tx *sql.Tx, account int64) error {
	var games, live int
	var mayPlay bool
	const count = `SELECT count(*), count(nullif(live, 0)),
		EXISTS (SELECT 1 FROM accounts WHERE number = ?1 AND NOT banned)
		FROM site_games WHERE ` + inProgressOf
	err := tx.QueryRow(count, account).Scan(&games, &live, &mayPlay)
	switch {
	case err != nil:
		return err
	case !mayPlay:
		return ErrNoAccount
	case games >= MaxInProgress:
		return errManyGames
	case !g.Live:
		return nil
	case live > 0:
		return ErrPlayingLive
	}
	_, err = tx.Exec(`DELETE FROM challenges WHERE owner = ? AND live AND game IS NULL`, account)
	return err
}

// updateSiteGame ends a game in the transaction that stores its last move, so its ratings change exactly once.
func (s *Store) updateSiteGame(tx *sql.Tx, number int64, g Game) error {
	site := g.Site
	if !g.Outcome.Over() {
		if site.Live {
			return nil
		}
		_, err := tx.Exec(`UPDATE site_games SET to_move = ?, outline = ?, deadline = ? WHERE number = ?`,
			site.ToMove, site.Outline, site.due(), number)
		return err
	}
	const end = `UPDATE site_games SET deadline = NULL, outline = '', score = ?
		WHERE number = ? AND deadline IS NOT NULL`
	ended, err := affected(tx.Exec(end, site.Score, number))
	if err != nil || ended == 0 || site.Score == nil {
		return err
	}
	if site.Rated {
		if err := applyRatings(tx, number, g.Ref.Game, site.Accounts, *site.Score); err != nil {
			return err
		}
	}
	return s.For(Everyone).insertGames(tx, site.Copies)
}

// DueGames lists the IDs of the live games in progress, and of the others whose deadline has come.
func (s *Store) DueGames(ctx context.Context, now time.Time) ([]string, error) {
	const query = `SELECT id FROM site_games JOIN games USING (number) WHERE deadline <= ? ORDER BY deadline`
	ids, err := column(s.readers.QueryContext(ctx, query, now.UnixMicro()))
	return ids, s.explain(err)
}

// Pairing is a site's game in a list.
type Pairing struct {
	ID, Game    string
	Accounts    [2]int64
	Players     [2]string
	Live, Rated bool
	ToMove      game.Seat
	Outline     string
	Deadline    time.Time
	Updated     time.Time
	Score       *float64
	// These are set once a rated game has ended: each seat's rating before it, and what it added.
	Ratings, Changes [2]*float64
}

const selectPairings = `SELECT id, game, first, second, first_player, second_player, live, rated, to_move, outline,
	coalesce(deadline, 0), updated, site_games.score, first_rating, second_rating, first_change, second_change
	FROM site_games JOIN games USING (number) JOIN contents USING (number) `

func scanPairing(r row) (p Pairing, err error) {
	var deadline, updated int64
	err = r.Scan(
		&p.ID, &p.Game, &p.Accounts[0], &p.Accounts[1], &p.Players[0], &p.Players[1], &p.Live, &p.Rated, &p.ToMove,
		&p.Outline, &deadline, &updated, &p.Score, &p.Ratings[0], &p.Ratings[1], &p.Changes[0], &p.Changes[1])
	p.Deadline, p.Updated = time.UnixMicro(deadline), time.UnixMicro(updated)
	return p, err
}

// Pairing returns a site's game by its ID.
func (s *Store) Pairing(ctx context.Context, id string) (Pairing, error) {
	p, err := scanPairing(s.readers.QueryRowContext(ctx, selectPairings+`WHERE id = ?`, id))
	return p, s.explain(err)
}

// PairingsInProgress lists the owner's games with other people, the most urgent first.
func (s *Store) PairingsInProgress(ctx context.Context) ([]Pairing, error) {
	return queryAll(ctx, s, scanPairing, selectPairings+`WHERE `+inProgressOf+` ORDER BY deadline`, s.owner)
}

// RatedPairings lists the owner's last rated games that have ended, the latest first.
func (s *Store) RatedPairings(ctx context.Context, limit int) ([]Pairing, error) {
	const rest = `WHERE (first = ?1 OR second = ?1) AND first_change IS NOT NULL ORDER BY updated DESC LIMIT ?2`
	return queryAll(ctx, s, scanPairing, selectPairings+rest, s.owner, limit)
}

// DropUnwantedGames removes the site's games that ended before a time, and that no library, profile or playtest has.
// That is so of an aborted game from the start.
func (s *Store) DropUnwantedGames(ctx context.Context, before time.Time) error {
	const unwanted = `SELECT json_group_array(number) FROM site_games JOIN games original USING (number)
		WHERE deadline IS NULL AND updated < ?
		AND (first_change IS NULL OR max(first, second) < 0)
		AND NOT EXISTS (SELECT 1 FROM games WHERE id IN (original.id || '0', original.id || '1'))
		AND number NOT IN (SELECT number FROM playtest_games WHERE score IS NOT NULL)`
	numbers, err := queryValue[string](ctx, s, unwanted, before.UnixMicro())
	if err != nil || numbers == "[]" {
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		const drop = `DELETE FROM games WHERE number IN (SELECT value FROM json_each(?))`
		if _, err := tx.Exec(drop, numbers); err != nil {
			return err
		}
		return dropUnusedRules(tx)
	})
}
