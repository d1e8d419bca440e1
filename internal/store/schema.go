package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"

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
`, `
CREATE TABLE comments (number INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, text TEXT NOT NULL) STRICT;
INSERT INTO comments SELECT number, comments_in(details) AS found FROM games JOIN contents USING (number)
	WHERE kind = 'imported' AND found != '';
UPDATE games SET words = searchable(words) WHERE words != searchable(words);

CREATE TABLE fingerprints (
	number INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
	hash BLOB NOT NULL,
	copy INTEGER NOT NULL,
	saves INTEGER NOT NULL,
	PRIMARY KEY (number, hash)
) STRICT;
CREATE INDEX fingerprints_known ON fingerprints (hash, copy);

-- The formats before this one left the text of removed games in the file.
INSERT INTO settings SELECT 'erase pending', 'yes' WHERE EXISTS (SELECT 1 FROM rules);
`, `
CREATE TABLE deleted_rule_sets (
	stamp INTEGER PRIMARY KEY,
	game TEXT NOT NULL,
	name TEXT NOT NULL,
	text TEXT NOT NULL
) STRICT;
`, `
ALTER TABLE rule_sets ADD COLUMN origin TEXT NOT NULL DEFAULT '';
ALTER TABLE deleted_rule_sets ADD COLUMN origin TEXT NOT NULL DEFAULT '';
`, `
CREATE TABLE first_tries (
	game TEXT NOT NULL,
	puzzle TEXT NOT NULL,
	rating INTEGER NOT NULL,
	solved INTEGER NOT NULL,
	at INTEGER NOT NULL,
	PRIMARY KEY (game, puzzle)
) STRICT;

-- One's own mistake has the number of its game, and goes with it. What has been learned is no longer due.
CREATE TABLE repetitions (
	game TEXT NOT NULL,
	exercise TEXT NOT NULL,
	step INTEGER NOT NULL,
	due INTEGER,
	number INTEGER REFERENCES games ON DELETE CASCADE,
	mistake TEXT NOT NULL,
	PRIMARY KEY (game, exercise)
) STRICT;
CREATE INDEX repetitions_of_games ON repetitions (number);

CREATE TABLE tasks_done (game TEXT NOT NULL, task TEXT NOT NULL, PRIMARY KEY (game, task)) STRICT;

CREATE TABLE own_reviews (
	number INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
	accuracy REAL,
	themes TEXT NOT NULL
) STRICT;
`, ownersSchema + siteSchema}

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
		return upgrade(tx, format, len(migrations))
	})
}

// executor is a database or a transaction.
type executor interface {
	Exec(query string, args ...any) (sql.Result, error)
}

func upgrade(db executor, from, to int) error {
	for format := from; format < to; format++ {
		stamp := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, format+1)
		if _, err := db.Exec(migrations[format] + stamp); err != nil {
			return err
		}
	}
	return nil
}

// inMemory makes an empty database of a format, which lasts until it is closed.
func inMemory(format int) (*sql.DB, error) {
	db, _ := sql.Open("sqlite", ":memory:") // It fails only for an unknown driver.
	// Each connection would have a database of its own.
	db.SetMaxOpenConns(1)
	return db, upgrade(db, 0, format)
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
