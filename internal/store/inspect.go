package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"

	sqlite3 "modernc.org/sqlite/lib"

	"quarrel/internal/fault"
)

// A larger file is checked while the program already runs, so that it starts at once.
const maxCheckedFirst = 16 << 20

// inspect refuses a file that is not ours to write, without writing to it.
func (s *Store) inspect() (large bool, err error) {
	size, err := s.fileSize()
	if err != nil || size == 0 {
		return false, err
	}
	db := s.connect("mode=ro")
	defer db.Close()
	_, err = s.format(db)
	switch {
	case isUnfinishedFirstStart(err):
		return false, nil
	case err != nil:
		return false, err
	case size > maxCheckedFirst:
		return true, nil
	}
	return false, check(context.Background(), db)
}

// isUnfinishedFirstStart reports a journal that a kill has left, and that only a writer can roll back.
func isUnfinishedFirstStart(err error) bool {
	return resultCode(err) == sqlite3.SQLITE_READONLY_ROLLBACK
}

// fileSize is 0 for a database that does not exist yet.
func (s *Store) fileSize() (int64, error) {
	// The log comes first, since another copy that is starting makes it only after the file.
	hasLog := s.logSize() > 0
	info, err := os.Stat(s.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	if err == nil && info.Size() > 0 {
		return info.Size(), nil
	}
	// SQLite would take the log for a leftover, and delete it.
	if hasLog {
		const advice = "put the database back, or name another folder with --data"
		return 0, fault.Storage.Errorf("%s is empty or missing, but its log %s holds changes, and is left as it is: %s",
			s.path, FileName+logSuffix, advice)
	}
	return 0, nil
}

const logSuffix = "-wal"

func (s *Store) logSize() int64 {
	info, err := os.Stat(s.path + logSuffix)
	if err != nil {
		return 0
	}
	return info.Size()
}

func (s *Store) format(db interface{ QueryRow(string, ...any) *sql.Row }) (format int, err error) {
	var id, tables int
	err = db.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &format, &tables)
	switch {
	case err != nil:
		return 0, err
	case id != applicationID && (id != 0 || format != 0 || tables > 0):
		const advice = "name another folder with --data"
		return 0, fault.Storage.Errorf("%s is another program's database, and is left as it is: %s", s.path, advice)
	case format > len(migrations):
		formats := fmt.Sprintf("its format is %d, and this one reads up to %d", format, len(migrations))
		return 0, fault.Storage.Errorf("%s needs a newer Quarrel (%s), and is left as it is", s.path, formats)
	case format < 0:
		return 0, errDamaged
	}
	return format, nil
}

func check(ctx context.Context, db *sql.DB) error {
	var verdict string
	err := db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict)
	if err == nil && verdict != "ok" {
		return errDamaged
	}
	return err
}
