package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"quarrel/internal/text/spelling"
)

// fromIndexes reads a table's rows from its indexes, which hold copies of them in other pages of the file.
func (s *salvager) fromIndexes(table string) (query string, indexed bool) {
	if table != "games" {
		return `SELECT number, number, text FROM rules INDEXED BY sqlite_autoindex_rules_1`, table == "rules"
	}
	owner := ""
	if s.format >= formatWithOwners {
		owner = ", owner"
	}
	// Only the games that were not deleted. Their count of saves begins anew.
	return `WITH
		listed AS MATERIALIZED (SELECT number, game, kind, result, score, words, updated` + owner + `
			FROM games INDEXED BY games_listed WHERE deleted IS NULL),
		ids AS MATERIALIZED (SELECT number, id FROM games INDEXED BY sqlite_autoindex_games_1),
		invited AS MATERIALIZED (SELECT number, invitation FROM games INDEXED BY sqlite_autoindex_games_2),
		rated AS MATERIALIZED (SELECT number, opponent
			FROM games INDEXED BY games_rated WHERE deleted IS NULL AND opponent != '')
		SELECT number, number, id, game, kind, result, score, coalesce(opponent, ''), words, updated,
			0, invitation, NULL` + owner + `
		FROM listed JOIN ids USING (number) LEFT JOIN invited USING (number) LEFT JOIN rated USING (number)`, true
}

// tablesWithoutCopy names what is lost with a part of a table that has no copy.
var tablesWithoutCopy = map[string]string{
	"first_tries":      "some results of puzzles",
	"repetitions":      "some puzzles and mistakes that were to come back",
	"tasks_done":       "some of your place in the course",
	"own_reviews":      "the accuracy of some games",
	"accounts":         "some accounts",
	"ratings":          "some players' ratings",
	"site_games":       "the players and deadlines of some games between people",
	"playtests":        "some playtests",
	"playtest_games":   "some results of playtests",
	"playtest_answers": "some answers to playtests",
}

// salvager copies what can be read of a damaged database into a sound one.
type salvager struct {
	from   *sql.DB
	to     *sql.Tx
	format int
	lost   []string
}

// salvage returns a database in memory with all that can be read of a damaged one, and names what cannot.
func salvage(ctx context.Context, damaged *sql.DB, format int) (sound *sql.DB, lost []string, err error) {
	sound, err = inMemory(format)
	if err != nil {
		return nil, nil, err
	}
	s := salvager{from: damaged, format: format}
	s.to, err = sound.Begin()
	if err == nil {
		err = errors.Join(s.run(ctx), s.to.Commit())
	}
	if err != nil {
		return nil, nil, errors.Join(err, sound.Close())
	}
	return sound, s.lost, nil
}

func (s *salvager) run(ctx context.Context) error {
	tables, err := column(s.to.Query(`SELECT name FROM sqlite_schema WHERE type = 'table'`))
	if err != nil {
		return err
	}
	for _, table := range tables {
		whole, err := s.copyTable(ctx, table)
		if err == nil && !whole {
			err = s.mend(ctx, table)
		}
		if err != nil {
			return err
		}
	}
	return s.dropIncompleteGames(tables)
}

// copyTable copies a table's rows in order, and steps over each damaged stretch.
func (s *salvager) copyTable(ctx context.Context, table string) (whole bool, err error) {
	query := `SELECT rowid, * FROM ` + table + ` WHERE rowid >= ? ORDER BY rowid`
	whole = true
	for next, more := int64(1), true; more; {
		last, err := s.copyRows(ctx, table, query, next)
		if !isDamage(err) {
			return whole, err
		}
		whole = false
		next, more = firstReadable(max(next, last), func(rowid int64) bool {
			_, err := column(s.from.QueryContext(ctx, `SELECT rowid FROM `+table+` WHERE rowid >= ? LIMIT 1`, rowid))
			return err == nil
		})
	}
	return whole, ctx.Err()
}

// firstReadable finds where a damaged stretch ends that begins after a row. It strides out, and then bisects.
func firstReadable(after int64, readable func(rowid int64) bool) (rowid int64, found bool) {
	const longestStride = 1 << 40
	bad, good := after, after+1
	for stride := int64(1); !readable(good); stride *= 2 {
		if stride > longestStride {
			return 0, false
		}
		bad = good
		good += stride
	}
	for good-bad > 1 {
		middle := bad + (good-bad)/2
		if readable(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good, true
}

// copyRows inserts what a query gives: a rowid, and then a table's columns. It returns the highest rowid that it read.
func (s *salvager) copyRows(ctx context.Context, table, query string, args ...any) (last int64, err error) {
	rows, err := s.from.QueryContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	names, _ := rows.Columns() // It fails only for closed rows.
	values := make([]any, len(names)-1)
	var rowid int64
	targets := []any{&rowid}
	for i := range values {
		targets = append(targets, &values[i])
	}
	insert, err := s.to.Prepare(`INSERT INTO ` + table + ` VALUES (?` + strings.Repeat(", ?", len(values)-1) + `)`)
	if err != nil {
		return 0, err
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return last, err
		}
		last = max(last, rowid)
		// A row that was copied already is refused here, as is one that damage has made nonsense of.
		_, _ = insert.Exec(values...)
	}
	return last, rows.Err()
}

// mend fills a table's gaps from its indexes, or else names what is missing.
func (s *salvager) mend(ctx context.Context, table string) error {
	if table == "rule_sets" {
		return s.nameLostRuleSets()
	}
	if what, named := tablesWithoutCopy[table]; named {
		s.lost = append(s.lost, what)
	}
	query, indexed := s.fromIndexes(table)
	if !indexed {
		return nil
	}
	_, err := s.copyRows(ctx, table, query)
	if isDamage(err) {
		s.lost = append(s.lost, "some games whose names cannot be read either")
		return nil
	}
	return err
}

func (s *salvager) nameLostRuleSets() error {
	const names = `SELECT key || ' for ' || game FROM rule_sets`
	all, err := column(s.from.Query(names + ` INDEXED BY sqlite_autoindex_rule_sets_1`))
	if isDamage(err) {
		s.lost = append(s.lost, "some rule sets whose names cannot be read either")
		return nil
	}
	for _, name := range all {
		found, err := column(s.to.Query(names+` WHERE key || ' for ' || game = ?`, name))
		if err != nil {
			return err
		}
		if len(found) == 0 {
			s.lost = append(s.lost, "the rule set "+spelling.Quote(name))
		}
	}
	return err
}

// dropIncompleteGames names each game that lacks its moves or its rules, and removes what is left of it.
func (s *salvager) dropIncompleteGames(tables []string) error {
	const incomplete = `number NOT IN (SELECT number FROM contents WHERE rules IN (SELECT number FROM rules))`
	rows, err := s.to.Query(`SELECT id, words, updated FROM games WHERE deleted IS NULL AND ` + incomplete)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var id, words string
		var updated int64
		if err := rows.Scan(&id, &words, &updated); err != nil {
			return err
		}
		names := strings.Join(strings.FieldsFunc(words, func(r rune) bool { return r == '\n' }), ", ")
		day := time.UnixMicro(updated).Format(time.DateOnly)
		s.lost = append(s.lost, fmt.Sprintf("the game %s of %s, %.120q", id, day, names))
	}
	if err := rows.Err(); err != nil {
		return err
	}
	statements := []string{`DELETE FROM games WHERE ` + incomplete}
	for _, table := range tables {
		if partsOfGames[table] {
			const orphans = ` WHERE number IS NOT NULL AND number NOT IN (SELECT number FROM games)`
			statements = append(statements, `DELETE FROM `+table+orphans)
		}
	}
	_, err = s.to.Exec(strings.Join(statements, ";"))
	return err
}

// partsOfGames are the tables whose rows go by the number of a game.
var partsOfGames = map[string]bool{
	"contents": true, "comments": true, "fingerprints": true, "repetitions": true, "own_reviews": true,
	"site_games": true, "playtest_games": true,
}

// column returns the first column of a query's result.
func column(rows *sql.Rows, err error) ([]string, error) {
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []string
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}
