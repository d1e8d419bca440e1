package store

import (
	"context"
	"database/sql"
	"time"
)

// eraseGap is how often a program that keeps running looks for games whose time is up.
const eraseGap = time.Hour

// erasePending is a setting that stands until the file has been rewritten, so that a kill only puts that off.
const erasePending = "erase pending"

func (s *Store) keepErasing(ctx context.Context) {
	ticks := time.Tick(eraseGap)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			_ = s.erase(ctx) // It is tried again in an hour.
		}
	}
}

// erase removes what was deleted over KeptWhenDeleted ago.
func (s *Store) erase(ctx context.Context) error {
	return s.For(Everyone).EraseDeleted(ctx, time.Now().Add(-KeptWhenDeleted).UnixMicro())
}

// EraseDeleted removes the deleted games and rule sets whose stamp is below a bound, and every trace of them.
func (s *Store) EraseDeleted(ctx context.Context, before int64) error {
	if err := s.dropDeleted(ctx, before); err != nil {
		return err
	}
	pending, err := s.Setting(ctx, erasePending)
	// A site overwrites what it removes, and leaves the rewrite to whoever next has the file alone.
	if err != nil || pending == "" || s.servesSite() {
		return err
	}
	// SQLite leaves old text in the unused parts of its pages, and in its log. Only a rewrite removes all of it.
	if _, err := s.writer.ExecContext(ctx, `VACUUM`); err != nil {
		return s.explain(err)
	}
	var logInUse bool
	err = s.writer.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&logInUse, new(int), new(int))
	if err != nil || logInUse {
		return s.explain(err)
	}
	return s.SetSetting(ctx, erasePending, "")
}

func (s *Store) dropDeleted(ctx context.Context, before int64) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		games, err := affected(tx.Exec(`DELETE FROM games WHERE deleted < ? AND `+s.owned(), before))
		if err != nil {
			return err
		}
		ruleSets, err := affected(tx.Exec(`DELETE FROM deleted_rule_sets WHERE stamp < ? AND `+s.owned(), before))
		if err != nil || games+ruleSets == 0 {
			return err
		}
		// A cached review holds a game's moves, and its key does not say which game's. On a site it may be anyone's.
		if !s.shared {
			if _, err := tx.Exec(`DELETE FROM reviews`); err != nil {
				return err
			}
		}
		return dropUnusedRules(tx)
	})
}

func dropUnusedRules(tx *sql.Tx) error {
	_, err := tx.Exec(`DELETE FROM rules WHERE NOT EXISTS (SELECT 1 FROM contents WHERE rules = rules.number);
		REPLACE INTO settings VALUES (?, 'yes')`, erasePending)
	return err
}
