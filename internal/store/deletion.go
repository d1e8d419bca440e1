package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"quarrel/internal/fault"
)

// KeptWhenDeleted is how long a deletion can be undone.
const KeptWhenDeleted = 30 * 24 * time.Hour

// ErrNotDeleted refuses to undo a deletion.
var ErrNotDeleted = fault.Invalid.Errorf("that deletion cannot be undone any more: it is undone already, or erased")

// Deletion is what it takes to undo one.
type Deletion struct {
	Stamp int64 `json:"stamp"`
	Games int64 `json:"games"`
}

// Delete hides games, which are gone for good after KeptWhenDeleted.
func (s *Store) Delete(ctx context.Context, f Filter) (Deletion, error) {
	clause, args, err := s.where(f)
	if err != nil {
		return Deletion{}, err
	}
	var d Deletion
	err = s.write(ctx, func(tx *sql.Tx) error {
		// No two deletions share a stamp, however coarse the clock.
		const nextStamp = `SELECT max(?, coalesce(max(deleted), 0) + 1) FROM games WHERE deleted IS NOT NULL`
		err := tx.QueryRow(nextStamp, time.Now().UnixMicro()).Scan(&d.Stamp)
		if err != nil {
			return err
		}
		stampAndArgs := append([]any{d.Stamp}, args...)
		d.Games, err = affected(tx.Exec(`UPDATE games SET deleted = ? WHERE `+clause, stampAndArgs...))
		return err
	})
	return d, err
}

// Restore undoes a deletion.
func (s *Store) Restore(ctx context.Context, stamp int64) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		const restore = `UPDATE games SET deleted = NULL WHERE deleted = ? AND owner = ?`
		restored, err := affected(tx.Exec(restore, stamp, s.owner))
		if err == nil && restored == 0 {
			return ErrNotDeleted
		}
		return err
	})
}

// DeletedGames is the games of one deletion.
type DeletedGames struct {
	Deletion
	Sample Game // the one of them that was added last
}

// DeletedGames lists the latest deletions whose stamp is below a bound.
func (s *Store) DeletedGames(ctx context.Context, before int64, limit int) ([]DeletedGames, error) {
	const query = `SELECT deleted, count(*), max(number) FROM games INDEXED BY games_deleted
		WHERE deleted < ? AND owner = ? GROUP BY deleted ORDER BY deleted DESC LIMIT ?`
	var all []DeletedGames
	err := s.eachRow(ctx, query, []any{before, s.owner, limit}, func(r row) error {
		var each DeletedGames
		err := r.Scan(&each.Stamp, &each.Games, &each.Sample.number)
		all = append(all, each)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i := range all {
		samples, err := s.queryGames(ctx, `WHERE games.number = ?`, all[i].Sample.number)
		if err != nil {
			return nil, err
		}
		if len(samples) > 0 {
			all[i].Sample = samples[0]
		}
	}
	return all, nil
}

// DeleteRuleSet hides rules, which are gone for good after KeptWhenDeleted. Games that were played by them keep their
// own copy. It returns the stamp that undoes this, or 0 if there are no such rules.
func (s *Store) DeleteRuleSet(ctx context.Context, game, name string) (stamp int64, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		stamp, err = s.deleteRuleSet(tx, game, name)
		return err
	})
	return stamp, err
}

func (s *Store) deleteRuleSet(tx *sql.Tx, game, name string) (stamp int64, err error) {
	const keep = `INSERT INTO deleted_rule_sets
		SELECT (SELECT max(?, coalesce(max(stamp), 0) + 1) FROM deleted_rule_sets), game, name, text, origin, owner
		FROM rule_sets WHERE game = ? AND key = ? AND owner = ? RETURNING stamp`
	err = tx.QueryRow(keep, time.Now().UnixMicro(), game, fold(name), s.owner).Scan(&stamp)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	_, err = tx.Exec(`DELETE FROM rule_sets WHERE game = ? AND key = ? AND owner = ?`, game, fold(name), s.owner)
	return stamp, err
}

// RestoreRuleSet undoes the deletion of rules, unless others have taken their name.
func (s *Store) RestoreRuleSet(ctx context.Context, stamp int64) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		var set RuleSet
		const take = `DELETE FROM deleted_rule_sets WHERE stamp = ? AND owner = ? RETURNING game, name, text, origin`
		err := tx.QueryRow(take, stamp, s.owner).Scan(&set.Game, &set.Name, &set.Text, &set.Origin)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrNotDeleted
		}
		if err != nil {
			return err
		}
		err = s.insertRuleSet(tx, set)
		if fault.KindOf(err) == fault.Invalid {
			return fmt.Errorf("%w now: rename or delete that one first", err)
		}
		return err
	})
}

// DeletedRuleSet is a rule set that can be restored.
type DeletedRuleSet struct {
	Stamp      int64
	Game, Name string
}

// DeletedRuleSets lists the latest ones whose stamp is below a bound.
func (s *Store) DeletedRuleSets(ctx context.Context, before int64, limit int) ([]DeletedRuleSet, error) {
	const query = `SELECT stamp, game, name FROM deleted_rule_sets
		WHERE stamp < ? AND owner = ? ORDER BY stamp DESC LIMIT ?`
	var all []DeletedRuleSet
	err := s.eachRow(ctx, query, []any{before, s.owner, limit}, func(r row) error {
		var set DeletedRuleSet
		err := r.Scan(&set.Stamp, &set.Game, &set.Name)
		all = append(all, set)
		return err
	})
	return all, err
}
