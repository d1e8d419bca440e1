package match

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"reflect"

	"quarrel/internal/game"
)

// Runner says how a match is run, none of which changes its games.
type Runner struct {
	Executor   Executor
	Checkpoint *Checkpoint // nil for none
	// OnGame is told of every game in the order of the schedule, those from the checkpoint included.
	OnGame func(Result, *Tally) error
}

// Run plays a match. If it ends early with an error, the tally holds the games up to there.
func (r Runner) Run(ctx context.Context, m *Match) (*Tally, error) {
	tally := newTally(m)
	count := func(result Result) error {
		tally.add(result)
		return r.OnGame(result, tally)
	}
	next, stop := iter.Pull(m.schedule())
	defer stop()
	if r.Checkpoint != nil {
		for result, err := range r.Checkpoint.Saved() {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return tally, err
			}
			if job, ok := next(); !ok {
				return tally, fmt.Errorf("the checkpoint holds more than %d games: ask for more with --games", tally.games)
			} else if !reflect.DeepEqual(job, result.Job) {
				return tally, fmt.Errorf("game %d of the checkpoint is not in this match's schedule", tally.games+1)
			}
			final, err := result.Replay(m.Rules)
			if err != nil {
				return tally, fmt.Errorf("game %d: %w", result.Index+1, err)
			}
			result.blackSeat = final.Seat(game.Black)
			if err := count(result); err != nil {
				return tally, err
			}
		}
	}
	if tally.settled() {
		return tally, nil
	}
	for result, err := range InOrder(ctx, r.Executor.Width, next, r.Executor.Player(m.Rules, m.Bots, m.Terms)) {
		if err == nil && r.Checkpoint != nil {
			err = r.Checkpoint.Save(result)
		}
		if err == nil {
			err = count(result)
		}
		if err != nil || tally.settled() {
			return tally, err
		}
	}
	return tally, ctx.Err()
}
