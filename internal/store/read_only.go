package store

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"path/filepath"
	"runtime"

	sqlite3 "modernc.org/sqlite/lib"

	"quarrel/internal/fault"
)

// With a writable schema, SQLite reads what is left of a file that was cut short. The mode still forbids every write.
const readOnlyOptions = "mode=ro&_pragma=writable_schema(1)&_pragma=cell_size_check(1)"

// Reader is a database that was opened only to be read.
type Reader struct {
	*Store
	// Damaged reports that the file is damaged. The reader then holds a copy of all that could be read.
	Damaged bool
	// Lost names the games and the rule sets that could not be.
	Lost []string
}

// OpenReader opens the database in a folder without changing it, even if the folder is read-only, the disk is full or
// the file is damaged. A folder without a database reads as an empty one.
func OpenReader(ctx context.Context, folder string) (*Reader, error) {
	path, err := filepath.Abs(filepath.Join(folder, FileName))
	if err != nil {
		return nil, err
	}
	r := &Reader{Store: &Store{database: &database{path: path}}}
	if err := r.open(ctx); err != nil {
		return nil, r.explainUnreadable(err)
	}
	r.refusal.Store(new(errors.New("the database was opened only to be read")))
	return r, nil
}

func (r *Reader) open(ctx context.Context) error {
	size, err := r.fileSize()
	if err != nil {
		return err
	}
	if size == 0 {
		return r.openEmpty()
	}
	file, format, err := r.connectReadOnly()
	if err != nil {
		return err
	}
	if format == 0 {
		return errors.Join(file.Close(), r.openEmpty())
	}
	r.ownerless = format < formatWithOwners
	err = check(ctx, file)
	if err == nil {
		r.readers = file
		return nil
	}
	defer file.Close()
	if !isDamage(err) {
		return err
	}
	r.Damaged = true
	r.readers, r.Lost, err = salvage(ctx, file, format)
	return err
}

func (r *Reader) openEmpty() (err error) {
	r.readers, err = inMemory(len(migrations))
	return err
}

// connectReadOnly shares the file with other programs as usual, if it can. That takes two small files beside it.
// Where those cannot be made, no program can be writing either, so it reads without them.
func (r *Reader) connectReadOnly() (db *sql.DB, format int, err error) {
	alone := "immutable=1"
	if r.logSize() > 0 {
		// Changes that a crash left in the log must be read too. In this mode, SQLite indexes them in memory.
		alone = "vfs=" + unlockedVFS() + "&_pragma=locking_mode(EXCLUSIVE)"
	}
	for _, options := range []string{readOnlyOptions, readOnlyOptions + "&" + alone} {
		db = r.connect(options)
		db.SetMaxOpenConns(1)
		format, err = r.format(db)
		if err == nil || isUnfinishedFirstStart(err) {
			return db, format, nil
		}
		db.Close()
		if !needsRoom(err) {
			break
		}
	}
	return nil, 0, err
}

func unlockedVFS() string {
	if runtime.GOOS == "windows" {
		return "win32-none"
	}
	return "unix-none"
}

// needsRoom reports whether SQLite has failed to make or to grow a file.
func needsRoom(err error) bool {
	switch primaryCode(err) {
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL:
		return true
	}
	return false
}

func (r *Reader) explainUnreadable(err error) error {
	if isDamage(err) {
		return fault.Storage.Errorf("%s is damaged at its start, so none of it can be read: restore a backup", r.path)
	}
	return r.explain(err)
}

// Games counts the games that have not been deleted.
func (r *Reader) Games(ctx context.Context) (int, error) {
	return queryValue[int](ctx, r.Store, `SELECT count(*) FROM games WHERE deleted IS NULL`)
}

// WriteCopy writes the whole database as a file of SQLite's, as it stands at one instant. It needs no room on any disk.
func (r *Reader) WriteCopy(ctx context.Context, out io.Writer) error {
	return r.eachRow(ctx, `SELECT data FROM sqlite_dbpage ORDER BY pgno`, nil, func(page row) error {
		var data sql.RawBytes
		if err := page.Scan(&data); err != nil {
			return err
		}
		_, err := out.Write(data)
		return err
	})
}
