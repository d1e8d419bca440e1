// Package review has a game's engine judge positions, moves and whole games.
package review

import (
	"context"
	"errors"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

// Analyzer runs searches on a pool's cores.
type Analyzer struct{ Pool *bot.Pool }

// engineSpec has less memory than an opponent, since many may be at work.
const engineSpec = "engine:hash=64"

func newEngine(rules game.Rules) (game.Bot, error) {
	spec, err := bot.Parse(rules.Game(), engineSpec)
	if err != nil {
		return nil, err
	}
	return spec.New(rules, 1), nil
}

// practical restates a line's chances for people. An engine's own chances are those of play between engines. In War,
// an engine holds a draw with a Bomber less, so by its chances only a disaster would count as a mistake.
func practical(line game.Line) game.Line {
	if line.Chances != 0 && line.Chances != 1 {
		line.Chances = game.ChancesOf(line.Score)
	}
	return line
}

// Lines finds the best lines with a fresh engine, so that the result depends on the state alone. Its effort is a
// multiple of what a review spends on a position. In a finished game there is one line, which has no moves.
func (a Analyzer) Lines(ctx context.Context, s game.State, efforts float64, count int) ([]game.Line, error) {
	if s.Outcome().Over() {
		return []game.Line{{Chances: finalScore(s)}}, nil
	}
	nodes := max(int64(efforts*float64(s.Rules().Game().Coach().Effort(s))), 1)
	lines, err := a.run(ctx, s, game.Limits{Nodes: nodes, Lines: count})
	if err != nil {
		return nil, err
	}
	lines[0].Moves, err = a.playOut(ctx, s, lines[0], nodes)
	return lines, err
}

func (a Analyzer) run(ctx context.Context, s game.State, limits game.Limits) ([]game.Line, error) {
	engine, err := newEngine(s.Rules())
	if err != nil {
		return nil, err
	}
	found, err := a.Pool.Search(ctx, bot.Request{Bot: engine, State: s, Limits: limits, Memory: bot.Discard})
	if err != nil {
		return nil, err
	}
	return game.Map(found.Lines, practical), ctx.Err()
}

// playOut completes the line of a proven result, which an engine cuts short where it already knows the rest.
func (a Analyzer) playOut(ctx context.Context, s game.State, line game.Line, nodes int64) ([]string, error) {
	for moves := line.Moves; ; {
		end, err := game.PlayAll(s, moves)
		if err != nil || len(moves) >= max(line.Mate, -line.Mate) || end.Outcome().Over() {
			return moves, err
		}
		// What is left is shorter, and so takes a fraction of the nodes.
		rest, err := a.run(ctx, end, game.Limits{Nodes: nodes/4 + 1})
		if err != nil || rest[0].Mate == 0 {
			return moves, err
		}
		moves = append(moves, rest[0].Moves...)
	}
}

func (a Analyzer) search(ctx context.Context, s game.State, efforts float64) (game.Line, error) {
	lines, err := a.Lines(ctx, s, efforts, 1)
	if err != nil {
		return game.Line{}, err
	}
	return lines[0], nil
}

// finalScore is what a finished game is worth to the player who would move.
func finalScore(s game.State) float64 {
	winner, won := s.Outcome().Winner()
	switch {
	case !won:
		return 0.5
	case winner == s.Turn():
		return 1
	}
	return 0
}

// Advice is a hint in two steps.
type Advice struct {
	Position string    `json:"position"`
	Area     game.Hint `json:"area"`
	Step     game.Step `json:"step"`
}

// hintEfforts is how much more a single move gets than each of a review.
const hintEfforts = 6

// Advise finds a good move.
func (a Analyzer) Advise(ctx context.Context, s game.State) (Advice, error) {
	if s.Outcome().Over() {
		return Advice{}, game.ErrOver
	}
	line, err := a.search(ctx, s, hintEfforts)
	if err != nil {
		return Advice{}, err
	}
	next, err := s.Play(line.Moves[0])
	if err != nil {
		return Advice{}, err
	}
	advice := Advice{Position: s.Position(), Step: next.Last()}
	err = a.Pool.Do(ctx, func() error {
		advice.Area = s.Rules().Game().Coach().Hint(s, line.Moves[0])
		return nil
	})
	return advice, err
}

const (
	// FollowTime is how long Follow thinks about one position.
	FollowTime = 20 * time.Second
	// FollowLines is how many lines it gives.
	FollowLines = 3
)

// Follow reports ever better lines, until ctx ends or it has thought for FollowTime.
func (a Analyzer) Follow(ctx context.Context, s game.State, report func(game.SearchResult)) error {
	engine, err := newEngine(s.Rules())
	if err != nil {
		return err
	}
	defer a.Pool.Release(engine)
	var shown game.SearchResult
	var earlierNodes int64
	show := func(found game.SearchResult) {
		// A search that resumes is shallow at first.
		if earlierNodes > 0 && found.Depth < shown.Depth {
			return
		}
		lines := game.Map(found.Lines, practical)
		// A move that the search has tried less can look better by chance.
		for i := 1; i < len(lines); i++ {
			lines[i].Chances = min(lines[i].Chances, lines[i-1].Chances)
		}
		shown = game.SearchResult{Depth: found.Depth, Nodes: earlierNodes + found.Nodes, Lines: lines}
		report(shown)
	}
	for left := FollowTime; left > 0; {
		var began time.Time
		found, err := a.Pool.Search(ctx, bot.Request{
			Bot: engine, State: s, Limits: game.Limits{MoveTime: left, Lines: FollowLines}, Memory: bot.Cache,
			GiveWay: true, OnStart: func() { began = time.Now() }, OnProgress: show,
		})
		if err != nil && !errors.Is(err, bot.ErrGaveWay) {
			return err
		}
		show(found)
		if err == nil {
			break
		}
		left -= time.Since(began)
		earlierNodes += found.Nodes
	}
	return ctx.Err()
}
