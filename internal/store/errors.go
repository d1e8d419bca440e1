package store

import (
	"context"
	"database/sql"
	"errors"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"quarrel/internal/fault"
)

// Errors of a Store. Every failure of the disk or the file has the kind fault.Storage.
var (
	ErrNotFound = fault.NotFound.Errorf("there is no such game")
	// ErrConflict refuses to save a game that was saved or deleted elsewhere since it was read.
	ErrConflict = fault.Conflict.Errorf("the game was changed elsewhere")

	errDamaged = errors.New("damaged")
)

// resultCode returns SQLite's extended code for an error, or 0 if the error is not SQLite's.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}

func primaryCode(err error) int { return resultCode(err) & 0xff }

func isDamage(err error) bool {
	code := primaryCode(err)
	return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB || errors.Is(err, errDamaged)
}

// explain words a failure of SQLite for people. It remembers damage, so that nothing more is written.
func (s *Store) explain(err error) error {
	code := primaryCode(err)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return ErrNotFound
	case code == sqlite3.SQLITE_INTERRUPT:
		return context.Canceled
	case isDamage(err):
		const advice = "save what can be read with 'quarrel backup FILE', " +
			"and then run 'quarrel restore FILE --data NEW_FOLDER'"
		damage := fault.Storage.Errorf("%s is damaged, and is left as it is: %s", s.path, advice)
		s.refusal.Store(&damage)
		return damage
	case code == sqlite3.SQLITE_FULL:
		return fault.Storage.Errorf("the disk is full, so nothing can be saved in %s: free some space", s.path)
	case code == sqlite3.SQLITE_IOERR:
		return fault.Storage.Errorf("the disk is full or failing, so nothing can be saved in %s: %w", s.path, err)
	case code == sqlite3.SQLITE_BUSY:
		return fault.Storage.Errorf("another program keeps %s locked", s.path)
	case code != 0:
		return fault.Storage.Errorf("%s cannot be used: %w", s.path, err)
	}
	return err
}
