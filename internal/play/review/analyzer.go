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

// search finds the best line with a fresh engine, so that the result depends on the state alone.
// In a finished game the line has no moves.
func (a Analyzer) search(ctx context.Context, s game.State, efforts int64) (line game.Line, err error) {
	if s.Outcome().Over() {
		return game.Line{Chances: finalScore(s)}, nil
	}
	engine, err := newEngine(s.Rules())
	if err != nil {
		return line, err
	}
	limits := game.Limits{Nodes: efforts * s.Rules().Game().Coach().Effort(s)}
	found, err := a.Pool.Search(ctx, bot.Request{Bot: engine, State: s, Limits: limits, Memory: bot.Discard})
	if err != nil {
		return line, err
	}
	return practical(found.Lines[0]), ctx.Err()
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
