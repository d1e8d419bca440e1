package match

import (
	"context"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

// Executor is where games are played.
type Executor interface {
	// Width is the number of games that keep it busy. It may change at any time.
	Width() int
	// Player returns Play for one rule set and its bots.
	Player(rules game.Rules, specs []bot.Spec, terms Terms) Player
}

// Player plays a game. It is safe to call from many goroutines.
type Player func(context.Context, Job) (Result, error)

// Local is the venue that plays this many games at once, in this process.
type Local int

func (l Local) Width() int { return int(l) }

func (l Local) Player(rules game.Rules, specs []bot.Spec, terms Terms) Player {
	return Pooled{bot.NewPool(int(l))}.Player(rules, specs, terms)
}

// Pooled is the venue whose bots share a pool's cores with other searches, move by move.
type Pooled struct{ Pool *bot.Pool }

func (p Pooled) Width() int { return p.Pool.Size() }

func (p Pooled) Player(rules game.Rules, specs []bot.Spec, terms Terms) Player {
	return func(ctx context.Context, job Job) (Result, error) { return Play(ctx, p.Pool, rules, specs, terms, job) }
}
