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

// erase removes the games that were deleted over KeptWhenDeleted ago, and every trace of them in the file.
func (s *Store) erase(ctx context.Context) error {
	if err := s.dropExpired(ctx); err != nil {
		return err
	}
	pending, err := s.Setting(ctx, erasePending)
	if err != nil || pending == "" {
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

func (s *Store) dropExpired(ctx context.Context) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		expiry := time.Now().Add(-KeptWhenDeleted).UnixMicro()
		dropped, err := affected(tx.Exec(`DELETE FROM games WHERE deleted < ?`, expiry))
		if err != nil || dropped == 0 {
			return err
		}
		// A cached review holds a game's moves, and its key does not say which game's.
		_, err = tx.Exec(`DELETE FROM rules WHERE number NOT IN (SELECT rules FROM contents); DELETE FROM reviews`)
		if err != nil {
			return err
		}
		_, err = tx.Exec(`REPLACE INTO settings VALUES (?, 'yes')`, erasePending)
		return err
	})
}
