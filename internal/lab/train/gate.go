package train

import (
	"context"
	"math/rand/v2"

	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

// Gate is a match that decides whether what has been learned replaces what was there.
type Gate struct {
	Rules              game.Rules
	Challenger, Holder match.BotMaker
	Seed               uint64
	Pairs              int // of games, in which the bots play the same opening from both seats
}

// Run returns the challenger's share of the points.
func (g Gate) Run(ctx context.Context, runner match.Runner) (score float64, err error) {
	setup := &match.Setup{
		Rules: g.Rules, Bots: []match.BotMaker{g.Challenger, g.Holder}, Terms: match.Terms{MaxPlies: game.MaxPlies},
	}
	var games, points float64
	count := func(played match.Game) error { //nolint:unparam // match.Task sets the signature.
		seat := game.Seat(played.Index % 2)
		games++
		points += match.Points(played.Outcome, played.ColorOf(seat))
		return nil
	}
	tasks := func(yield func(match.Task) bool) {
		for index := range 2 * g.Pairs {
			random := rand.New(rand.NewPCG(g.Seed, uint64(index/2)))
			_, opening := game.History(g.Rules.Opening(random, -1))
			seats := [2]int{index % 2, 1 - index%2}
			job := match.Job{Index: index, Bots: seats, Opening: opening, Seed: random.Uint64()}
			if !yield(match.Task{Setup: setup, Job: job, Check: match.RefuseForfeit, Count: count}) {
				return
			}
		}
	}
	remaining := func() int { return 2*g.Pairs - int(games) }
	err = runner.Run(ctx, match.Plan{Noun: "gating match", Tasks: tasks, Remaining: remaining})
	return points / max(games, 1), err
}
