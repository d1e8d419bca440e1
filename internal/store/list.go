package store

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

const maxSearchWords = 8

// Filter picks games. Empty fields pick all.
type Filter struct {
	ID     string
	Game   string
	Kind   Kind
	Result game.Result
	Score  Score
	Search string // words, each of which must stand in the names, the title, the comments or the game's ID
	Played bool   // not imported
}

// where returns a filter's condition, which begins with the owner.
func (s *Store) where(f Filter) (clause string, args []any, err error) {
	clause = s.owned() + " AND deleted IS NULL"
	and := func(applies bool, condition string, arg any) {
		if applies {
			clause += " AND " + condition
			args = append(args, arg)
		}
	}
	words := strings.Fields(searchable(f.Search))
	switch {
	case f.Kind != "" && !slices.Contains(f.Kind.Values(), string(f.Kind)):
		return "", nil, spelling.Unknown("kind", string(f.Kind), f.Kind.Values())
	case f.Result != "" && !slices.Contains(f.Result.Values(), string(f.Result)):
		return "", nil, spelling.Unknown("result", string(f.Result), f.Result.Values())
	case f.Score != "" && !slices.Contains(f.Score.Values(), string(f.Score)):
		return "", nil, spelling.Unknown("score", string(f.Score), f.Score.Values())
	case len(words) > maxSearchWords:
		return "", nil, fault.Invalid.Errorf("a search has at most %d words", maxSearchWords)
	}
	and(f.ID != "", "id = ?", f.ID)
	and(f.Game != "", "game = ?", f.Game)
	and(f.Kind != "", "kind = ?", f.Kind)
	and(f.Played, "kind != ?", Imported)
	and(f.Score != "", "score = ?", f.Score)
	and(f.Result != "", "result = ?", f.Result)
	for _, word := range words {
		clause += ` AND (instr(words, ?) OR instr(game, ?)
			OR games.number IN (SELECT number FROM comments WHERE instr(text, ?)))`
		args = append(args, word, word, word)
	}
	return clause, args, nil
}

// List returns the games that changed last, from a cursor on. It also returns the cursor of those after them, or "".
// Unlike an offset, a cursor is not shifted by new games.
func (s *Store) List(ctx context.Context, f Filter, cursor string, limit int) (games []Game, next string, err error) {
	clause, args, err := s.where(f)
	if err != nil {
		return nil, "", err
	}
	var updated, number int64 = math.MaxInt64, 0
	if cursor != "" {
		if _, err := fmt.Sscanf(cursor, "%d.%d", &updated, &number); err != nil {
			return nil, "", fault.Invalid.Errorf("%s is not the cursor of a page", spelling.Quote(cursor))
		}
	}
	const order = ` ORDER BY updated DESC, games.number DESC`
	// The page is picked from the index alone, so that only its own games' contents are read.
	page := `SELECT number FROM games INDEXED BY games_listed
		WHERE ` + clause + ` AND (updated, number) < (?, ?)` + order + ` LIMIT ?`
	args = append(args, updated, number, limit+1)
	games, err = s.queryGames(ctx, `WHERE games.number IN (`+page+`)`+order, args...)
	if len(games) <= limit {
		return games, "", err
	}
	last := games[limit-1]
	return games[:limit], fmt.Sprintf("%d.%d", last.Updated.UnixMicro(), last.number), nil
}

// Count returns the number of games that a filter picks.
func (s *Store) Count(ctx context.Context, f Filter) (int, error) {
	clause, args, err := s.where(f)
	if err != nil {
		return 0, err
	}
	return queryValue[int](ctx, s, `SELECT count(*) FROM games INDEXED BY games_listed WHERE `+clause, args...)
}

// Each yields games in the order in which they were added, which no change meanwhile can upset. It ends at an error.
func (s *Store) Each(ctx context.Context, f Filter) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		clause, args, err := s.where(f)
		if err != nil {
			yield(Game{}, err)
			return
		}
		for games, err := range s.batches(ctx, clause, args) {
			if err != nil {
				yield(Game{}, err)
			}
			for _, g := range games {
				if !yield(g, nil) {
					return
				}
			}
		}
	}
}

// batches yields the games that a condition picks, a few at a time, so that no query stays open for long.
// The condition begins with the owner. A plus sign keeps SQLite from using that index, and then sorting for each batch.
func (s *Store) batches(ctx context.Context, condition string, args []any) iter.Seq2[[]Game, error] {
	const size = 100
	query := `WHERE +` + condition + ` AND games.number > ? ORDER BY games.number LIMIT ?`
	return func(yield func([]Game, error) bool) {
		var after int64
		for {
			games, err := s.queryGames(ctx, query, append(args, after, size)...)
			if err != nil {
				yield(nil, err)
			}
			if len(games) == 0 || !yield(games, nil) {
				return
			}
			after = games[len(games)-1].number
		}
	}
}
