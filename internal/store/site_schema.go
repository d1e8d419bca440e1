package store

// siteSchema has the tables that only "quarrel host" uses. Times are in microseconds since 1970.
const siteSchema = `
-- A guest has neither a key nor a password. The key is the name without its case and its look-alike letters.
CREATE TABLE accounts (
	number INTEGER NOT NULL UNIQUE,
	name TEXT NOT NULL,
	key TEXT UNIQUE,
	password TEXT NOT NULL,
	recovery BLOB,
	role TEXT NOT NULL,
	banned INTEGER NOT NULL,
	created INTEGER NOT NULL
) STRICT;

-- Secrets are kept only as hashes.
CREATE TABLE sessions (hash BLOB PRIMARY KEY, owner INTEGER NOT NULL, expires INTEGER NOT NULL) STRICT;
CREATE INDEX sessions_owned ON sessions (owner);
CREATE TABLE invitations (hash BLOB PRIMARY KEY) STRICT;

CREATE TABLE challenges (
	id TEXT PRIMARY KEY,
	owner INTEGER NOT NULL,
	target INTEGER,
	listed INTEGER NOT NULL,
	live INTEGER NOT NULL,
	terms TEXT NOT NULL,
	created INTEGER NOT NULL,
	game TEXT
) STRICT;
CREATE INDEX challenges_owned ON challenges (owner);
CREATE INDEX challenges_listed ON challenges (created, owner, live, listed, game) WHERE listed AND game IS NULL;
CREATE INDEX challenges_aimed ON challenges (target);

-- The deadline is null once the game is over. The score is the first seat's, and stays null for an aborted game.
CREATE TABLE site_games (
	number INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
	first INTEGER NOT NULL,
	second INTEGER NOT NULL,
	live INTEGER NOT NULL,
	rated INTEGER NOT NULL,
	to_move INTEGER NOT NULL,
	outline TEXT NOT NULL,
	deadline INTEGER,
	score REAL,
	first_rating REAL,
	second_rating REAL,
	first_change REAL,
	second_change REAL
) STRICT;
CREATE INDEX site_games_of_first ON site_games (first, deadline);
CREATE INDEX site_games_of_second ON site_games (second, deadline);
CREATE INDEX site_games_due ON site_games (deadline) WHERE deadline IS NOT NULL;

CREATE TABLE ratings (
	owner INTEGER NOT NULL,
	game TEXT NOT NULL,
	rating REAL NOT NULL,
	deviation REAL NOT NULL,
	volatility REAL NOT NULL,
	games INTEGER NOT NULL,
	at INTEGER NOT NULL,
	PRIMARY KEY (owner, game)
) STRICT;
CREATE INDEX ratings_ranked ON ratings (game, rating);

CREATE TABLE playtests (
	id TEXT PRIMARY KEY,
	owner INTEGER NOT NULL,
	game TEXT NOT NULL,
	name TEXT NOT NULL,
	version INTEGER NOT NULL,
	created INTEGER NOT NULL,
	text TEXT NOT NULL,
	earlier TEXT NOT NULL
) STRICT;
CREATE INDEX playtests_owned ON playtests (owner);

CREATE TABLE playtest_games (
	number INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
	playtest TEXT NOT NULL,
	plies INTEGER NOT NULL,
	score REAL
) STRICT;
CREATE INDEX playtest_games_by_playtest ON playtest_games (playtest);

CREATE TABLE playtest_answers (
	playtest TEXT NOT NULL,
	owner INTEGER NOT NULL,
	mark INTEGER NOT NULL,
	comment TEXT NOT NULL,
	at INTEGER NOT NULL,
	PRIMARY KEY (playtest, owner)
) STRICT;
CREATE INDEX playtest_answers_owned ON playtest_answers (owner);
`
