package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"quarrel/internal/fault"

	sqlite3 "modernc.org/sqlite/lib"
)

// applicationID is "QRRL".
const applicationID = 0x5152524c

// migrations[n] turns format n into format n+1. A released one never changes.
var migrations = []string{`
CREATE TABLE rules (number INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE) STRICT;

-- What lists filter by. The bulk is in contents, so that these rows are quick to scan.
CREATE TABLE games (
	number INTEGER PRIMARY KEY,
	id TEXT NOT NULL UNIQUE,
	game TEXT NOT NULL,
	kind TEXT NOT NULL,
	result TEXT NOT NULL,
	score TEXT NOT NULL,
	opponent TEXT NOT NULL,
	words TEXT NOT NULL,
	updated INTEGER NOT NULL,
	saves INTEGER NOT NULL,
	invitation TEXT UNIQUE,
	deleted INTEGER
) STRICT;
CREATE INDEX games_listed ON games (updated, number, game, kind, result, score, words, deleted) WHERE deleted IS NULL;
CREATE INDEX games_rated ON games (game, opponent, score, deleted) WHERE deleted IS NULL AND opponent != '';
CREATE INDEX games_deleted ON games (deleted) WHERE deleted IS NOT NULL;

CREATE TABLE contents (
	number INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
	rules INTEGER NOT NULL REFERENCES rules,
	created INTEGER NOT NULL,
	first_player TEXT NOT NULL,
	second_player TEXT NOT NULL,
	reason TEXT NOT NULL,
	position TEXT NOT NULL,
	start TEXT NOT NULL,
	moves TEXT NOT NULL,
	details TEXT NOT NULL
) STRICT;

CREATE TABLE reviews (number INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE, review TEXT NOT NULL) STRICT;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
`, `
CREATE TABLE rule_sets (
	game TEXT NOT NULL,
	key TEXT NOT NULL,
	name TEXT NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (game, key)
) STRICT;
`}

// A larger file is checked while the program already runs, so that it starts at once.
const maxCheckedFirst = 16 << 20

// inspect refuses a file that is not ours to write, without writing to it.
func (s *Store) inspect() (large bool, err error) {
	info, err := os.Stat(s.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return false, nil
	} else if err != nil {
		return false, err
	}
	db := s.connect("mode=ro")
	defer db.Close()
	if _, err := s.format(db); err != nil {
		// A kill during the very first start leaves a journal, which only a writer can roll back.
		if resultCode(err) == sqlite3.SQLITE_READONLY_ROLLBACK {
			return false, nil
		}
		return false, err
	}
	if info.Size() > maxCheckedFirst {
		return true, nil
	}
	return false, check(context.Background(), db)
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

func (s *Store) migrate() error {
	if err := s.useLog(); err != nil {
		return s.explain(err)
	}
	return s.write(context.Background(), func(tx *sql.Tx) error {
		// Read again under the lock, since another copy may be starting too.
		format, err := s.format(tx)
		if err != nil {
			return err
		}
		for ; format < len(migrations); format++ {
			stamp := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, format+1)
			if _, err := tx.Exec(migrations[format] + stamp); err != nil {
				return err
			}
		}
		_, err = tx.Exec(`DELETE FROM games WHERE deleted < ?`, time.Now().Add(-KeptWhenDeleted).UnixMicro())
		return err
	})
}

// useLog turns on the write-ahead log. SQLite does not wait for a lock to do that, so two copies can collide.
func (s *Store) useLog() (err error) {
	for range 100 {
		_, err = s.writer.Exec(`PRAGMA journal_mode = WAL`)
		if primaryCode(err) != sqlite3.SQLITE_BUSY {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return err
}
