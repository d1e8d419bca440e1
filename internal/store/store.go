// Package store keeps games in SQLite. Several programs may use one file at once.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// FileName is the database's name in the data folder.
const FileName = "quarrel.db"

// Errors of a Store.
var (
	ErrNotFound = errors.New("there is no such game")
	// ErrConflict refuses to save a game that was saved or deleted elsewhere since it was read.
	ErrConflict = errors.New("the game was changed elsewhere")
	// ErrStorage marks every failure of the disk or the file.
	ErrStorage = errors.New("storage has failed")
)

// Store is an open database.
type Store struct {
	path string
	// SQLite has one writer at a time. A pool of one makes them queue in order, where its own lock makes them poll.
	writer, readers *sql.DB
	damage          atomic.Pointer[error] // once it is set, nothing more is written
	stopCheck       context.CancelFunc
	checking        sync.WaitGroup
}

// Open opens the database in a folder, and makes both if they are missing. A file that it refuses is left as it is.
func Open(folder string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(folder, FileName))
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("the data folder cannot be made: %w", err)
	}
	s := &Store{path: path, stopCheck: func() {}}
	large, err := s.inspect()
	if err != nil {
		return nil, s.explain(err)
	}
	s.writer, s.readers = s.connect("_txlock=immediate&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_pragma=journal_size_limit(8000000)"), s.connect("_pragma=query_only(1)")
	s.writer.SetMaxOpenConns(1)
	s.readers.SetMaxOpenConns(4)
	if err := s.migrate(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if large {
		var ctx context.Context
		ctx, s.stopCheck = context.WithCancel(context.Background())
		s.checking.Go(func() { _ = s.explain(check(ctx, s.readers)) }) // Damage is remembered, and told at the next save.
	}
	return s, nil
}

func (s *Store) connect(options string) *sql.DB {
	// As a URL, so that a "?" in the folder's name stays a part of it. Windows needs the slash before its drive.
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(s.path), RawQuery: "_pragma=busy_timeout(10000)&" + options}
	if address.Path[0] != '/' {
		address.Path = "/" + address.Path
	}
	db, _ := sql.Open("sqlite", address.String()) // It fails only for an unknown driver.
	return db
}

// Close closes the database.
func (s *Store) Close() error {
	s.stopCheck()
	s.checking.Wait()
	return errors.Join(s.readers.Close(), s.writer.Close())
}

// write runs a transaction, which is on the disk when it returns.
func (s *Store) write(work func(*sql.Tx) error) error {
	if damage := s.damage.Load(); damage != nil {
		return *damage
	}
	tx, err := s.writer.Begin()
	if err != nil {
		return s.explain(err)
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // After some errors SQLite has rolled back by itself.
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

type storageError struct{ error }

func (storageError) Is(target error) bool { return target == ErrStorage }

var errDamaged = errors.New("damaged")

// explain words a failure of SQLite for people.
func (s *Store) explain(err error) error {
	code := 0
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code = failure.Code() & 0xff
	}
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return ErrNotFound
	case code == sqlite3.SQLITE_CORRUPT, code == sqlite3.SQLITE_NOTADB, errors.Is(err, errDamaged):
		err = storageError{fmt.Errorf("%s is damaged, and is left as it is: restore a copy of it, or name another folder with --data", s.path)}
		s.damage.Store(&err)
		return err
	case code == sqlite3.SQLITE_FULL:
		return storageError{fmt.Errorf("the disk is full, so nothing can be saved in %s: free some space", s.path)}
	case code == sqlite3.SQLITE_IOERR:
		return storageError{fmt.Errorf("the disk is full or failing, so nothing can be saved in %s: %w", s.path, err)}
	case code == sqlite3.SQLITE_BUSY:
		return storageError{fmt.Errorf("another program keeps %s locked", s.path)}
	case code != 0:
		return storageError{fmt.Errorf("%s cannot be used: %w", s.path, err)}
	}
	return err
}

// Setting returns what SetSetting has saved, or "".
func (s *Store) Setting(name string) (value string, err error) {
	err = s.readers.QueryRow(`SELECT coalesce(max(value), '') FROM settings WHERE name = ?`, name).Scan(&value)
	return value, s.explain(err)
}

// SetSetting saves a value under a name.
func (s *Store) SetSetting(name, value string) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`REPLACE INTO settings VALUES (?, ?)`, name, value)
		return err
	})
}
