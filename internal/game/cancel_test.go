package game_test

import (
	"context"
	"testing"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
)

// endlessBots would each think for hours with no limit, except the classic bot of Quax, which does not search.
var endlessBots = map[string][]string{
	"war":  {"engine:hash=8", "engine:hash=16,threads=3", "classic:depth=8"},
	"quax": {"engine:hash=8", "engine:hash=16,threads=3", "classic"},
}

// A bot that ignores its context makes this test run into the timeout of go test.
func TestEveryBotAnswersWhenItsSearchIsCanceled(t *testing.T) {
	pool := bot.NewPool(1)
	for _, g := range games {
		start := gametest.Standard(t, g).Start()
		for _, text := range endlessBots[g.ID()] {
			spec, err := bot.Parse(g, text)
			if err != nil {
				t.Fatal(err)
			}
			ctx, cancel := context.WithCancel(t.Context())
			found, err := pool.Search(ctx, bot.Request{
				Bot:     spec.New(start.Rules(), 1),
				State:   start,
				Limits:  game.Limits{Infinite: true},
				Memory:  bot.Discard,
				OnStart: func() { time.AfterFunc(10*time.Millisecond, cancel) },
			})
			cancel()
			if err != nil {
				t.Fatalf("%s, %s: %v", g.ID(), text, err)
			}
			gametest.Play(t, start, found.Move())
		}
	}
}

// A bot that ignores its time makes this test run into the timeout of go test.
func TestEveryBotAnswersWhenItsTimeIsUp(t *testing.T) {
	for _, g := range games {
		start := gametest.Standard(t, g).Start()
		for _, text := range endlessBots[g.ID()] {
			spec, err := bot.Parse(g, text)
			if err != nil {
				t.Fatal(err)
			}
			limits := game.Limits{MoveTime: 10 * time.Millisecond}
			found, err := spec.New(start.Rules(), 1).Search(t.Context(), start, limits, game.NoProgress)
			if err != nil {
				t.Fatalf("%s, %s: %v", g.ID(), text, err)
			}
			gametest.Play(t, start, found.Move())
		}
	}
}

func TestACanceledSearchDoesLittleWork(t *testing.T) {
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, g := range games {
		start := gametest.Standard(t, g).Start()
		for _, text := range []string{"engine:nodes=100000", "level:8", "classic"} {
			spec, err := bot.Parse(g, text)
			if err != nil {
				t.Fatal(err)
			}
			found, err := spec.New(start.Rules(), 1).Search(canceled, start, game.Limits{}, game.NoProgress)
			if err != nil || found.Nodes > 300 {
				t.Errorf("%s, %s: %d nodes and %v", g.ID(), text, found.Nodes, err)
			}
		}
	}
}
