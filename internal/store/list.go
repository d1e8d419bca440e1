package store

import (
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

// KeptWhenDeleted is how long a deletion can be undone.
const KeptWhenDeleted = 30 * 24 * time.Hour

const maxSearchWords = 8

// Filter picks games. Empty fields pick all.
type Filter struct {
	ID     string
	Game   string
	Kind   Kind
	Result game.Result
	Score  Score
	Search string // words, all of which must stand in the names or the title
	Played bool   // not imported
}

func (f Filter) where() (clause string, args []any, err error) {
	clause = "deleted IS NULL"
	and := func(applies bool, condition string, arg any) {
		if applies {
			clause, args = clause+" AND "+condition, append(args, arg)
		}
	}
	words := strings.Fields(fold(f.Search))
	switch {
	case f.Kind != "" && !slices.Contains(f.Kind.Values(), string(f.Kind)):
		return "", nil, spelling.Unknown("kind", string(f.Kind), f.Kind.Values())
	case f.Result != "" && !slices.Contains(f.Result.Values(), string(f.Result)):
		return "", nil, spelling.Unknown("result", string(f.Result), f.Result.Values())
	case f.Score != "" && !slices.Contains(f.Score.Values(), string(f.Score)):
		return "", nil, spelling.Unknown("score", string(f.Score), f.Score.Values())
	case len(words) > maxSearchWords:
		return "", nil, fmt.Errorf("a search has at most %d words", maxSearchWords)
	}
	and(f.ID != "", "id = ?", f.ID)
	and(f.Game != "", "game = ?", f.Game)
	and(f.Kind != "", "kind = ?", f.Kind)
	and(f.Played, "kind != ?", Imported)
	and(f.Score != "", "score = ?", f.Score)
	and(f.Result != "", "result = ?", f.Result)
	for _, word := range words {
		and(true, "instr(words, ?)", word)
	}
	return clause, args, nil
}

// List returns the games that changed last, from a cursor on. It also returns the cursor of those after them, or "".
// Unlike an offset, a cursor is not shifted by new games.
func (s *Store) List(f Filter, cursor string, limit int) (games []Game, next string, err error) {
	clause, args, err := f.where()
	if err != nil {
		return nil, "", err
	}
	updated, number := int64(math.MaxInt64), int64(0)
	if _, err := fmt.Sscanf(cursor, "%d.%d", &updated, &number); cursor != "" && err != nil {
		return nil, "", fmt.Errorf("%s is not the cursor of a page", spelling.Quote(cursor))
	}
	const order = ` ORDER BY updated DESC, games.number DESC`
	games, err = s.query(selectGames+`WHERE games.number IN (SELECT number FROM games INDEXED BY games_listed WHERE `+clause+
		` AND (updated, number) < (?, ?)`+order+` LIMIT ?)`+order, append(args, updated, number, limit+1)...)
	if len(games) <= limit {
		return games, "", err
	}
	last := games[limit-1]
	return games[:limit], fmt.Sprintf("%d.%d", last.Updated.UnixMicro(), last.number), nil
}

// Each yields games in the order in which they were added, which no change meanwhile can upset. An error is its last.
func (s *Store) Each(f Filter) iter.Seq2[Game, error] {
	const batch = 100
	return func(yield func(Game, error) bool) {
		clause, args, err := f.where()
		games := []Game{{}}
		for err == nil && len(games) > 0 {
			after := games[len(games)-1].number
			games, err = s.query(selectGames+`WHERE `+clause+` AND games.number > ? ORDER BY games.number LIMIT ?`, append(args, after, batch)...)
			for _, g := range games {
				if !yield(g, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(Game{}, err)
		}
	}
}

func (s *Store) query(query string, args ...any) (games []Game, err error) {
	rows, err := s.readers.Query(query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		g, err := scanGame(rows)
		if err != nil {
			return nil, s.explain(err)
		}
		games = append(games, g)
	}
	return games, s.explain(rows.Err())
}

// Deletion is what it takes to undo one.
type Deletion struct {
	Stamp int64 `json:"stamp"`
	Games int64 `json:"games"`
}

// Delete hides games, which are gone for good after KeptWhenDeleted.
func (s *Store) Delete(f Filter) (d Deletion, err error) {
	clause, args, err := f.where()
	if err != nil {
		return d, err
	}
	err = s.write(func(tx *sql.Tx) error {
		// No two deletions share a stamp, however coarse the clock.
		err := tx.QueryRow(`SELECT max(?, coalesce(max(deleted), 0) + 1) FROM games WHERE deleted IS NOT NULL`, time.Now().UnixMicro()).Scan(&d.Stamp)
		if err == nil {
			d.Games, err = affected(tx.Exec(`UPDATE games SET deleted = ? WHERE `+clause, append([]any{d.Stamp}, args...)...))
		}
		return err
	})
	return d, err
}

// Restore undoes a deletion.
func (s *Store) Restore(stamp int64) error {
	return s.write(func(tx *sql.Tx) error {
		restored, err := affected(tx.Exec(`UPDATE games SET deleted = NULL WHERE deleted = ?`, stamp))
		if err == nil && restored == 0 {
			return errors.New("that deletion cannot be undone any more")
		}
		return err
	})
}

func affected(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Tally is the user's results against one bot.
type Tally struct {
	Won   int `json:"won"`
	Drawn int `json:"drawn"`
	Lost  int `json:"lost"`
}

// Tallies returns the results in a game, by the spec of the opponent.
func (s *Store) Tallies(gameID string) (map[string]Tally, error) {
	rows, err := s.readers.Query(`SELECT opponent, sum(score = ?), sum(score = ?), sum(score = ?) FROM games
		WHERE deleted IS NULL AND opponent != '' AND game = ? GROUP BY opponent`, Won, Drawn, Lost, gameID)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	tallies := map[string]Tally{}
	for rows.Next() {
		var opponent string
		var t Tally
		if err := rows.Scan(&opponent, &t.Won, &t.Drawn, &t.Lost); err != nil {
			return nil, s.explain(err)
		}
		tallies[opponent] = t
	}
	return tallies, s.explain(rows.Err())
}
