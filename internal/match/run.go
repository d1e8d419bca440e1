package match

import (
	"context"
	"fmt"
	"iter"
	"reflect"

	"golang.org/x/sync/errgroup"

	"quarrel/internal/game"
)

// lookAhead is how many games each core may be ahead of the oldest unfinished one.
const lookAhead = 16

// Runner says how a match is run, none of which changes its games.
type Runner struct {
	Jobs       int
	Checkpoint *Checkpoint // nil for none
	// OnGame is told of every game in the order of the schedule, those from the checkpoint included.
	OnGame func(Result, game.State, *Tally) error
}

// Run plays a match. If it ends early with an error, the tally holds the games up to there.
func (r Runner) Run(ctx context.Context, m *Match) (*Tally, error) {
	tally := newTally(m)
	count := func(result Result) error {
		final, err := result.Replay(m.Rules)
		if err != nil {
			return fmt.Errorf("game %d: %w", result.Index+1, err)
		}
		tally.add(result, final)
		return r.OnGame(result, final, tally)
	}
	next, stop := iter.Pull(m.schedule())
	defer stop()
	if r.Checkpoint != nil {
		for result, err := range r.Checkpoint.Saved() {
			if err != nil {
				return tally, err
			}
			if job, ok := next(); !ok || !reflect.DeepEqual(job, result.Job) {
				return tally, fmt.Errorf("game %d of the checkpoint is not in this match's schedule", tally.games+1)
			}
			if err := count(result); err != nil {
				return tally, err
			}
		}
	}
	if tally.settled() {
		return tally, nil
	}
	for result, err := range r.playInOrder(ctx, m, next) {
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

func (r Runner) playInOrder(ctx context.Context, m *Match, next func() (Job, bool)) iter.Seq2[Result, error] {
	return InOrder(ctx, r.Jobs, next, func(ctx context.Context, job Job) (Result, error) { return Play(ctx, m.Rules, m.Bots, m.Terms, job) })
}

// InOrder does tasks side by side, and yields their results as they were scheduled: the order of finishing would favor
// short games. When it returns, no task is running.
func InOrder[Task, Done any](ctx context.Context, atOnce int, next func() (Task, bool), do func(context.Context, Task) (Done, error)) iter.Seq2[Done, error] {
	type finished struct {
		result Done
		err    error
	}
	return func(yield func(Done, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		pending := make(chan chan finished, lookAhead*atOnce)
		go func() {
			defer close(pending)
			var tasks errgroup.Group
			tasks.SetLimit(atOnce)
			for task, ok := next(); ok && ctx.Err() == nil; task, ok = next() {
				slot := make(chan finished, 1)
				pending <- slot
				tasks.Go(func() error {
					result, err := do(ctx, task)
					slot <- finished{result, err}
					return nil
				})
			}
		}()
		for slot := range pending {
			if task := <-slot; !yield(task.result, task.err) {
				break
			}
		}
		cancel()
		for slot := range pending {
			<-slot
		}
	}
}
