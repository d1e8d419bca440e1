package match

import (
	"context"
	"fmt"

	"quarrel/internal/bot"
)

// Executor is where games are played. Its methods are called from many goroutines.
type Executor interface {
	// Width is the number of games that keep it busy. It may change at any time.
	Width() int
	// Play does as the function Play, here or on another machine.
	Play(ctx context.Context, setup *Setup, job Job) (Played, error)
	// Restore works out again what a checkpoint does not keep of a game.
	Restore(ctx context.Context, setup *Setup, saved Result) (Played, error)
	// Do runs a search that is no part of a game, on a core of this process, as bot.Pool does.
	Do(ctx context.Context, work func() error) error
}

// Pooled is the executor that plays in this process. Its bots share the pool's cores with any other searches,
// move by move.
type Pooled struct{ Pool *bot.Pool }

// Local returns an executor with a pool of its own, which plays this many games at once.
func Local(games int) Pooled { return Pooled{Pool: bot.NewPool(games)} }

func (p Pooled) Width() int { return p.Pool.Size() }

func (p Pooled) Do(ctx context.Context, work func() error) error { return p.Pool.Do(ctx, work) }

func (p Pooled) Play(ctx context.Context, setup *Setup, job Job) (Played, error) {
	return Play(ctx, p.Pool, setup, job)
}

func (p Pooled) Restore(ctx context.Context, setup *Setup, saved Result) (Played, error) {
	final, err := saved.Replay(setup.Rules)
	if err != nil {
		return Played{}, fmt.Errorf("game %d: %w", saved.Index+1, err)
	}
	return observe(ctx, p.Pool, setup, saved, final)
}
