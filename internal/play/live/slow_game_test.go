package live_test

import (
	"context"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/games/quax"
)

// slowQuax has a bot that takes a minute and ignores being canceled, and a bot that crashes.
type slowQuax struct{ quax.Game }

func (slowQuax) ID() string { return "slow" }

func (g slowQuax) ParseRules(text string) (game.Rules, error) {
	rules, err := g.Game.ParseRules(text)
	return slowRules{rules}, err
}

func (slowQuax) Bots() []game.BotKind {
	return []game.BotKind{
		{Name: "slow", New: func(map[string]float64, uint64) game.Bot { return slowBot{} }},
		{Name: "crashing", New: func(map[string]float64, uint64) game.Bot { return crashingBot{} }},
	}
}

type slowRules struct{ game.Rules }

func (slowRules) Game() game.Game     { return slowQuax{} }
func (r slowRules) Start() game.State { return slowState{r.Rules.Start(), r} }

func (r slowRules) SetUp(string) (game.State, error) { return r.Start(), nil }

type slowState struct {
	game.State
	rules slowRules
}

func (s slowState) Rules() game.Rules { return s.rules }

func (s slowState) Play(move string) (game.State, error) {
	next, err := s.State.Play(move)
	return slowState{next, s.rules}, err
}

type slowBot struct{}

// Search answers a stone with the one above it, so that a test can tell which position a move was meant for.
func (slowBot) Search(
	_ context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	time.Sleep(time.Minute)
	return game.Choice(s.Last().Move[:1]+"2", 0.5), nil
}

type crashingBot struct{}

func (crashingBot) Search(
	context.Context, game.State, game.Limits, func(game.SearchResult),
) (game.SearchResult, error) {
	panic("a bug")
}
