package store

import (
	"context"
	"database/sql"
	"time"

	"quarrel/internal/fault"
)

// KeptWhenDeleted is how long a deletion can be undone.
const KeptWhenDeleted = 30 * 24 * time.Hour

// Deletion is what it takes to undo one.
type Deletion struct {
	Stamp int64 `json:"stamp"`
	Games int64 `json:"games"`
}

// Delete hides games, which are gone for good after KeptWhenDeleted.
func (s *Store) Delete(ctx context.Context, f Filter) (Deletion, error) {
	clause, args, err := f.where()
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
		restored, err := affected(tx.Exec(`UPDATE games SET deleted = NULL WHERE deleted = ?`, stamp))
		if err == nil && restored == 0 {
			return fault.Invalid.Errorf("that deletion cannot be undone any more")
		}
		return err
	})
}
