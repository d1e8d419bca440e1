package store

import (
	"context"
	"database/sql"
	"fmt"

	"quarrel/internal/fault"
)

// An owner is the number of an account, or one of these.
const (
	// Home is the person whose data folder it is. On a site, that is the first admin.
	Home int64 = 0
	// Site owns the games between two of its people. Each of them gets a copy at the end.
	Site int64 = -1
	// Nobody stands for an account that has been deleted, and for a visitor who has none.
	Nobody int64 = -2
	// Everyone sees the games of all owners.
	Everyone int64 = -3
)

// formatWithOwners is the first format that has them.
const formatWithOwners = 7

const ownersSchema = `
ALTER TABLE games ADD COLUMN owner INTEGER NOT NULL DEFAULT 0;
DROP INDEX games_listed;
DROP INDEX games_rated;
CREATE INDEX games_listed ON games (owner, updated, number, game, kind, result, score, words, deleted)
	WHERE deleted IS NULL;
CREATE INDEX games_rated ON games (owner, game, opponent, score, deleted) WHERE deleted IS NULL AND opponent != '';
CREATE INDEX games_owned ON games (owner);
CREATE INDEX contents_by_rules ON contents (rules);
ALTER TABLE deleted_rule_sets ADD COLUMN owner INTEGER NOT NULL DEFAULT 0;

-- The owner becomes a part of these tables' keys, which takes new tables.
ALTER TABLE rule_sets RENAME TO earlier;
CREATE TABLE rule_sets (
	game TEXT NOT NULL,
	key TEXT NOT NULL,
	name TEXT NOT NULL,
	text TEXT NOT NULL,
	origin TEXT NOT NULL,
	owner INTEGER NOT NULL,
	PRIMARY KEY (owner, game, key)
) STRICT;
INSERT INTO rule_sets SELECT *, 0 FROM earlier;
DROP TABLE earlier;

ALTER TABLE first_tries RENAME TO earlier;
CREATE TABLE first_tries (
	game TEXT NOT NULL,
	puzzle TEXT NOT NULL,
	rating INTEGER NOT NULL,
	solved INTEGER NOT NULL,
	at INTEGER NOT NULL,
	owner INTEGER NOT NULL,
	PRIMARY KEY (owner, game, puzzle)
) STRICT;
INSERT INTO first_tries SELECT *, 0 FROM earlier ORDER BY rowid;
DROP TABLE earlier;

ALTER TABLE repetitions RENAME TO earlier;
CREATE TABLE repetitions (
	game TEXT NOT NULL,
	exercise TEXT NOT NULL,
	step INTEGER NOT NULL,
	due INTEGER,
	number INTEGER REFERENCES games ON DELETE CASCADE,
	mistake TEXT NOT NULL,
	owner INTEGER NOT NULL,
	PRIMARY KEY (owner, game, exercise)
) STRICT;
INSERT INTO repetitions SELECT *, 0 FROM earlier ORDER BY rowid;
DROP TABLE earlier;
CREATE INDEX repetitions_of_games ON repetitions (number);

ALTER TABLE tasks_done RENAME TO earlier;
CREATE TABLE tasks_done (
	game TEXT NOT NULL,
	task TEXT NOT NULL,
	owner INTEGER NOT NULL,
	PRIMARY KEY (owner, game, task)
) STRICT;
INSERT INTO tasks_done SELECT *, 0 FROM earlier;
DROP TABLE earlier;
`

// For returns the database as another owner sees it.
func (s *Store) For(owner int64) *Store { return &Store{database: s.database, owner: owner} }

// WithRoom returns a store that takes nothing more once its owner has stored this many bytes.
func (s *Store) WithRoom(bytes int64) *Store {
	return &Store{database: s.database, owner: s.owner, room: bytes}
}

// Owner says whose things the store shows.
func (s *Store) Owner() int64 { return s.owner }

func (s *Store) ownerColumn() string {
	if s.ownerless {
		return "0"
	}
	return "owner"
}

// owned is the condition that picks the owner's rows.
func (s *Store) owned() string {
	if s.owner == Everyone {
		return "true"
	}
	return fmt.Sprint(s.ownerColumn(), " = ", s.owner)
}

// StoredBytes measures what the owner has stored, including what is deleted and not yet erased.
func (s *Store) StoredBytes(ctx context.Context) (int64, error) {
	// Each game also takes a few hundred bytes for its rows and indexes.
	const query = `WITH own AS MATERIALIZED (
			SELECT rules, 500 + octet_length(moves) + octet_length(details)
				+ octet_length(reason) + 2 * octet_length(words) AS size
			FROM games JOIN contents USING (number) WHERE owner = ?1)
		SELECT CAST((SELECT total(size) FROM own)
			+ (SELECT total(octet_length(text)) FROM rules WHERE number IN (SELECT rules FROM own))
			+ (SELECT total(octet_length(text) + octet_length(origin)) FROM rule_sets WHERE owner = ?1)
			+ (SELECT total(octet_length(text) + octet_length(origin)) FROM deleted_rule_sets WHERE owner = ?1)
			+ (SELECT total(octet_length(text) + octet_length(earlier)) FROM playtests WHERE owner = ?1) AS INTEGER)`
	return queryValue[int64](ctx, s, query, s.owner)
}

// CheckRoom fails if the owner may store nothing more.
func (s *Store) CheckRoom(ctx context.Context) error {
	if s.room == 0 {
		return nil
	}
	used, err := s.StoredBytes(ctx)
	if err == nil && used >= s.room {
		const advice = "delete some games, and erase them under Recently deleted"
		return fault.TooLarge.Errorf("the limit of %d MB of stored things is reached: %s", s.room>>20, advice)
	}
	return err
}

// writeMore is write for a change that takes room.
func (s *Store) writeMore(ctx context.Context, work func(*sql.Tx) error) error {
	if err := s.CheckRoom(ctx); err != nil {
		return err
	}
	return s.write(ctx, work)
}
