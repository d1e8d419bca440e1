package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"quarrel/internal/fault"
)

// MaxChallenges is the number of open challenges that one account can have.
const MaxChallenges = 10

// Errors about challenges.
var (
	ErrNoChallenge    = fault.NotFound.Errorf("that challenge has been withdrawn")
	ErrAccepted       = fault.Conflict.Errorf("someone else has accepted that challenge")
	errManyChallenges = fault.Busy.Errorf("you have %d open challenges, which is the limit", MaxChallenges)
)

// Challenge is the offer of a game.
type Challenge struct {
	ID    string
	Owner int64
	// Target is the only account that may accept, or nil for any.
	Target *int64
	// Listed puts it in the lobby.
	Listed, Live bool
	Terms        string // JSON
	// These are only read.
	OwnerName, TargetName string
	Game                  string // the ID of the game, once it has been accepted
}

const selectChallenges = `SELECT id, owner, target, listed, live, terms, coalesce(game, ''), own.name,
	coalesce(aimed.name, '')
	FROM challenges JOIN accounts own ON own.number = owner LEFT JOIN accounts aimed ON aimed.number = target `

func scanChallenge(r row) (c Challenge, err error) {
	err = r.Scan(&c.ID, &c.Owner, &c.Target, &c.Listed, &c.Live, &c.Terms, &c.Game, &c.OwnerName, &c.TargetName)
	return c, err
}

// AddChallenge saves a challenge, and returns its ID. If its owner has the same one open, that stands for it.
func (s *Store) AddChallenge(ctx context.Context, c Challenge) (id string, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		var open int
		const count = `SELECT count(*), coalesce(max(iif(target IS ? AND listed = ? AND terms = ?, id, NULL)), '')
			FROM challenges WHERE owner = ? AND game IS NULL`
		err := tx.QueryRow(count, c.Target, c.Listed, c.Terms, c.Owner).Scan(&open, &id)
		if err != nil || id != "" {
			return err
		}
		if open >= MaxChallenges {
			return errManyChallenges
		}
		id = c.ID
		_, err = tx.Exec(`INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?, NULL)`,
			c.ID, c.Owner, c.Target, c.Listed, c.Live, c.Terms, time.Now().UnixMicro())
		return err
	})
	return id, err
}

// Challenge returns one by its ID.
func (s *Store) Challenge(ctx context.Context, id string) (Challenge, error) {
	c, err := scanChallenge(s.readers.QueryRowContext(ctx, selectChallenges+`WHERE id = ?`, id))
	return c, orElse(s.explain(err), ErrNoChallenge)
}

// ListedChallenges returns the latest open ones of the lobby that pass a test, which is given only Owner and Live.
func (s *Store) ListedChallenges(ctx context.Context, limit int, passes func(Challenge) bool) ([]Challenge, error) {
	const listed = `SELECT rowid, owner, live FROM challenges INDEXED BY challenges_listed
		WHERE listed AND game IS NULL ORDER BY created DESC`
	picked := []int64{}
	errEnough := errors.New("enough")
	err := s.eachRow(ctx, listed, nil, func(r row) error {
		var rowid int64
		var c Challenge
		err := r.Scan(&rowid, &c.Owner, &c.Live)
		if err == nil && passes(c) {
			picked = append(picked, rowid)
		}
		if len(picked) == limit {
			return errEnough
		}
		return err
	})
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	rowids, _ := json.Marshal(picked)
	const rest = `WHERE challenges.rowid IN (SELECT value FROM json_each(?)) ORDER BY challenges.created DESC`
	return queryAll(ctx, s, scanChallenge, selectChallenges+rest, string(rowids))
}

// OwnChallenges returns the open ones by the owner, and the latest for the owner.
func (s *Store) OwnChallenges(ctx context.Context, limit int) ([]Challenge, error) {
	const rest = `WHERE (owner = ?1 OR target = ?1) AND game IS NULL
		ORDER BY owner != ?1, challenges.rowid DESC LIMIT ?2`
	return queryAll(ctx, s, scanChallenge, selectChallenges+rest, s.owner, limit)
}

// DropChallenge withdraws an open challenge by the owner, or declines one for the owner.
func (s *Store) DropChallenge(ctx context.Context, id string) error {
	const drop = `DELETE FROM challenges WHERE id = ?1 AND game IS NULL AND (owner = ?2 OR target = ?2)`
	return s.execOne(ctx, ErrNoChallenge, drop, id, s.owner)
}

// AcceptChallenge closes a challenge and adds its game, or does neither.
func (s *Store) AcceptChallenge(ctx context.Context, id string, g Game) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		var accepted bool
		if err := tx.QueryRow(`SELECT game IS NOT NULL FROM challenges WHERE id = ?`, id).Scan(&accepted); err != nil {
			return orElse(err, ErrNoChallenge)
		}
		if accepted {
			return ErrAccepted
		}
		if _, err := tx.Exec(`UPDATE challenges SET game = ? WHERE id = ?`, g.ID, id); err != nil {
			return err
		}
		return s.For(Site).insertGames(tx, []Game{g})
	})
}

// DropOldChallenges removes the open live ones from before a time, and all from before another.
func (s *Store) DropOldChallenges(ctx context.Context, liveBefore, before time.Time) error {
	return s.exec(ctx, `DELETE FROM challenges WHERE created < iif(live AND game IS NULL, ?, ?)`,
		liveBefore.UnixMicro(), before.UnixMicro())
}
