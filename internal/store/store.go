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

const readers = 4

// Store is an open database, as one owner sees it. That is Home, unless For has named another.
type Store struct {
	*database
	owner int64
	room  int64 // in bytes, or 0 for any amount
}

type database struct {
	path string
	// shared is set for a site, whose players must never wait for the file to be rewritten.
	shared bool
	// ownerless is set for a file of an earlier format, which was opened only to be read.
	ownerless bool
	// SQLite has one writer at a time. A pool of one makes them queue in order, where its own lock makes them poll.
	writer, readers *sql.DB
	writes          writeQueue
	refusal         atomic.Pointer[error] // why nothing more is written, such as damage
	stopUpkeep      context.CancelFunc
	upkeep          sync.WaitGroup
}

// Open opens the database in a folder, and makes both if they are missing. A file that it refuses is left as it is.
func Open(folder string) (*Store, error) { return open(folder, false) }

// OpenShared is Open for a database that many people use at once.
func OpenShared(folder string) (*Store, error) { return open(folder, true) }

func open(folder string, shared bool) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(folder, FileName))
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("the data folder cannot be made: %w", err)
	}
	s := &Store{database: &database{path: path, shared: shared}}
	large, err := s.inspect()
	if err != nil {
		return nil, s.explain(err)
	}
	s.writer = s.connect(fmt.Sprintf("%s&_pragma=secure_delete(%t)", writerOptions, shared))
	s.readers = s.connect("_pragma=query_only(1)")
	s.writer.SetMaxOpenConns(1)
	s.readers.SetMaxOpenConns(readers)
	s.readers.SetMaxIdleConns(readers)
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

// queryAll returns a value for each row of a query. The list is never nil.
func queryAll[Value any](
	ctx context.Context, s *Store, scan func(row) (Value, error), query string, args ...any,
) ([]Value, error) {
	all := []Value{}
	err := s.eachRow(ctx, query, args, func(r row) error {
		value, err := scan(r)
		all = append(all, value)
		return err
	})
	return all, err
}

// orElse gives ErrNotFound the words of something other than a game.
func orElse(err, missing error) error {
	if errors.Is(err, ErrNotFound) || errors.Is(err, sql.ErrNoRows) {
		return missing
	}
	return err
}
