package store

import (
	"context"
	"database/sql"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// Errors about playtests.
var (
	ErrNoPlaytest = fault.NotFound.Errorf("there is no such playtest: it may have been taken down")
	errNotPlayed  = fault.Invalid.Errorf("finish a game under these rules first")
)

// Playtest is a version of a rule set that has been published. It never changes.
type Playtest struct {
	ID, Game, Name string
	Text           string
	// Earlier is the rule file with which it is compared.
	Earlier string
	// These are only read.
	Owner    int64
	Designer string
	Version  int
	Created  time.Time
}

const selectPlaytests = `SELECT id, game, playtests.name, text, earlier, owner, accounts.name, version,
	playtests.created FROM playtests JOIN accounts ON accounts.number = owner WHERE NOT banned `

func scanPlaytest(r row) (p Playtest, err error) {
	var created int64
	err = r.Scan(&p.ID, &p.Game, &p.Name, &p.Text, &p.Earlier, &p.Owner, &p.Designer, &p.Version, &created)
	p.Created = time.UnixMicro(created)
	return p, err
}

// Publish saves a playtest of the owner's, and returns its ID. If the same rules are published already, they
// keep theirs.
func (s *Store) Publish(ctx context.Context, p Playtest) (id string, err error) {
	err = s.writeMore(ctx, func(tx *sql.Tx) error {
		const insert = `INSERT INTO playtests
			SELECT ?1, ?2, ?3, ?4, coalesce(max(version), 0) + 1, ?5, ?6, ?7 FROM playtests
			WHERE owner = ?2 AND game = ?3 AND name = ?4 HAVING total(text = ?6) = 0`
		_, err := tx.Exec(insert, p.ID, s.owner, p.Game, p.Name, time.Now().UnixMicro(), p.Text, p.Earlier)
		if err != nil {
			return err
		}
		return tx.QueryRow(`SELECT id FROM playtests WHERE owner = ? AND text = ?`, s.owner, p.Text).Scan(&id)
	})
	return id, err
}

// Playtest returns anyone's by its ID.
func (s *Store) Playtest(ctx context.Context, id string) (Playtest, error) {
	p, err := scanPlaytest(s.readers.QueryRowContext(ctx, selectPlaytests+`AND id = ?`, id))
	return p, orElse(s.explain(err), ErrNoPlaytest)
}

// Playtests lists the owner's, the latest first.
func (s *Store) Playtests(ctx context.Context) ([]Playtest, error) {
	return queryAll(ctx, s, scanPlaytest, selectPlaytests+`AND owner = ? ORDER BY playtests.rowid DESC`, s.owner)
}

// Unpublish removes a playtest of the owner's, with its answers. Its games stay with those who played them.
func (s *Store) Unpublish(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := changeOne(tx, ErrNoPlaytest, `DELETE FROM playtests WHERE id = ? AND `+s.owned(), id); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM playtest_answers WHERE playtest = ?1;
			DELETE FROM playtest_games WHERE playtest = ?1`, id)
		return err
	})
}

// PlaytestGame is what a playtest keeps of one of its games.
type PlaytestGame struct {
	Playtest string
	Plies    int
	// Score is that of the first seat, once the game is over. An aborted game has none.
	Score *float64
}

func (g *PlaytestGame) save(tx *sql.Tx, number int64) error {
	if g == nil {
		return nil
	}
	_, err := tx.Exec(`REPLACE INTO playtest_games SELECT ?, id, ?, ? FROM playtests WHERE id = ?`,
		number, g.Plies, g.Score, g.Playtest)
	return err
}

// PlaytestResult is a finished game of a playtest.
type PlaytestResult struct {
	ID      string
	Kind    Kind
	Players [2]string
	Outcome game.Outcome
	Score   float64 // of the first seat
	Plies   int
	Ended   time.Time
	Tester  string // the name of whoever played a bot
}

const finishedPlaytestGames = `FROM playtest_games JOIN games USING (number) JOIN contents USING (number)
	LEFT JOIN site_games USING (number) WHERE playtest = ?1 AND playtest_games.score IS NOT NULL AND deleted IS NULL
	AND (first IS NULL OR first != second OR first < 0) `

// PlaytestResults lists those of a playtest, the latest first.
func (s *Store) PlaytestResults(ctx context.Context, id string) ([]PlaytestResult, error) {
	const columns = `SELECT id, kind, first_player, second_player, result, reason, playtest_games.score, plies, updated,
		coalesce((SELECT name FROM accounts WHERE accounts.number = owner), '') `
	return queryAll(ctx, s, func(r row) (g PlaytestResult, err error) {
		var ended int64
		err = r.Scan(
			&g.ID, &g.Kind, &g.Players[0], &g.Players[1], &g.Outcome.Result, &g.Outcome.Reason, &g.Score, &g.Plies,
			&ended, &g.Tester)
		g.Ended = time.UnixMicro(ended)
		return g, err
	}, columns+finishedPlaytestGames+`ORDER BY updated DESC`, id)
}

const hasFinishedPlaytest = `EXISTS (SELECT 1 ` + finishedPlaytestGames + `AND ?2 IN (owner, first, second))`

// HasPlayed reports whether the owner has finished a game of a playtest.
func (s *Store) HasPlayed(ctx context.Context, id string) (bool, error) {
	return queryValue[bool](ctx, s, `SELECT `+hasFinishedPlaytest, id, s.owner)
}

// Answer is what one person thinks of a playtest.
type Answer struct {
	Mark    int    `json:"mark"` // from 1 to 5
	Comment string `json:"comment"`
	// These are only read.
	Name string `json:"name,omitempty"`
	AtMS int64  `json:"atMs,omitempty"`
}

// SaveAnswer keeps the owner's answer, in place of any earlier one. It needs a finished game.
func (s *Store) SaveAnswer(ctx context.Context, id string, a Answer) error {
	const save = `REPLACE INTO playtest_answers SELECT ?1, ?2, ?3, ?4, ?5 WHERE ` + hasFinishedPlaytest
	return s.execOne(ctx, errNotPlayed, save, id, s.owner, a.Mark, a.Comment, time.Now().UnixMicro())
}

// Answers lists the owner's answer to a playtest, or those of Everyone, the latest first.
func (s *Store) Answers(ctx context.Context, id string) ([]Answer, error) {
	query := `SELECT mark, comment, name, at / 1000 FROM playtest_answers JOIN accounts ON accounts.number = owner
		WHERE playtest = ? AND NOT banned AND ` + s.owned() + ` ORDER BY at DESC`
	return queryAll(ctx, s, func(r row) (a Answer, err error) {
		err = r.Scan(&a.Mark, &a.Comment, &a.Name, &a.AtMS)
		return a, err
	}, query, id)
}
