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
)

// FileName is the database's name in the data folder.
const FileName = "quarrel.db"

// On macOS, a plain fsync leaves the data in the drive's cache, and only fullfsync puts it on the disk.
const writerOptions = "_txlock=immediate&_pragma=synchronous(FULL)&_pragma=fullfsync(1)" +
	"&_pragma=foreign_keys(1)&_pragma=journal_size_limit(8000000)"

// Store is an open database.
type Store struct {
	path string
	// SQLite has one writer at a time. A pool of one makes them queue in order, where its own lock makes them poll.
	writer, readers *sql.DB
	refusal         atomic.Pointer[error] // why nothing more is written, such as damage
	stopUpkeep      context.CancelFunc
	upkeep          sync.WaitGroup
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
	s := &Store{path: path}
	large, err := s.inspect()
	if err != nil {
		return nil, s.explain(err)
	}
	s.writer = s.connect(writerOptions)
	s.readers = s.connect("_pragma=query_only(1)")
	s.writer.SetMaxOpenConns(1)
	s.readers.SetMaxOpenConns(4)
	if err := s.migrate(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.startUpkeep(large)
	return s, nil
}

// startUpkeep checks and erases a large file in the background, so that the program starts at once.
// Damage is remembered, and told at the next save. An erasure that fails is tried again later.
func (s *Store) startUpkeep(large bool) {
	ctx, stop := context.WithCancel(context.Background())
	s.stopUpkeep = stop
	if !large {
		_ = s.erase(ctx)
	}
	s.upkeep.Go(func() {
		if large && s.explain(check(ctx, s.readers)) == nil {
			_ = s.erase(ctx)
		}
		s.keepErasing(ctx)
	})
}

// Folder is the data folder that holds the database.
func (s *Store) Folder() string { return filepath.Dir(s.path) }

// FoundDamage reports whether the file has shown damage since it was opened.
func (s *Store) FoundDamage() bool { return s.writer != nil && s.refusal.Load() != nil }

func (s *Store) connect(options string) *sql.DB {
	// As a URL, so that a "?" in the folder's name stays a part of it. Windows needs the slash before its drive.
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(s.path)}
	address.RawQuery = "_pragma=busy_timeout(10000)&" + options
	if address.Path[0] != '/' {
		address.Path = "/" + address.Path
	}
	db, _ := sql.Open("sqlite", address.String()) // It fails only for an unknown driver.
	return db
}

// Close closes the database.
func (s *Store) Close() error {
	if s.stopUpkeep != nil {
		s.stopUpkeep()
		s.upkeep.Wait()
	}
	err := s.readers.Close()
	// The last connection to close folds the log into the file, which only a writer can do.
	if s.writer != nil {
		err = errors.Join(err, s.writer.Close())
	}
	return err
}

// write runs a transaction, which is on the disk when it returns. The context only ends the wait for the writer:
// a transaction that has begun is finished, so that its caller always learns whether it took effect.
func (s *Store) write(ctx context.Context, work func(*sql.Tx) error) error {
	if refusal := s.refusal.Load(); refusal != nil {
		return *refusal
	}
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return s.explain(err)
	}
	defer conn.Close()
	tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return s.explain(err)
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // After some errors SQLite has rolled back by itself.
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// row is one row of a query's result.
type row interface{ Scan(...any) error }

func (s *Store) eachRow(ctx context.Context, query string, args []any, scan func(row) error) error {
	rows, err := s.readers.QueryContext(ctx, query, args...)
	if err != nil {
		return s.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return s.explain(err)
		}
	}
	return s.explain(rows.Err())
}

// queryValue runs a query for one value. Without a row, its error is ErrNotFound.
func queryValue[Value any](ctx context.Context, s *Store, query string, args ...any) (Value, error) {
	var value Value
	err := s.readers.QueryRowContext(ctx, query, args...).Scan(&value)
	return value, s.explain(err)
}

func affected(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
