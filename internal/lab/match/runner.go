package match

import (
	"context"
	"iter"
	"reflect"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
)

// Plan is the games of a match, a study or a training run, with what becomes of them.
type Plan struct {
	// Noun is what messages call the run, such as "match".
	Noun string
	// Tasks yields the same games in the same order on every run, since a checkpoint is checked against them.
	// It may be endless. It runs ahead of the counting, on another goroutine.
	Tasks iter.Seq[Task]
	// Remaining is the most games that are still wanted, and 0 ends the run. It is asked once the checkpoint's games
	// have been counted, and again after each new game. Its answers must not grow.
	Remaining func() int
	// Stage, unless it is 0, is the number of games in a plan that further plans follow. Those may depend on its
	// results. They share its checkpoint, of which it reads no more than its own games.
	Stage int
	// OnResumed is called before the first new game, once the checkpoint, if any, has proved sound. It may be nil.
	OnResumed func()
}

// Task is one game of a plan.
type Task struct {
	Setup *Setup
	Job   Job
	// Format writes the game as text, such as PGN, while its states are still at hand. It is called from many
	// goroutines, and may be nil.
	Format func(Played) (string, error)
	// FormatData is a second Format, for a run that writes two files.
	FormatData func(Played) (string, error)
	// Check may refuse a new game before it is saved, which ends the run. It may be nil.
	Check func(Result) error
	// Count takes the game. Games are counted one at a time, in the order of the plan.
	Count func(Game) error
}

// RefuseForfeit is the Check of a run that is about the rules or the positions, of which a forfeit says nothing.
func RefuseForfeit(result Result) error {
	if result.Forfeit {
		return fault.Invalid.Errorf("the bot failed in game %d: %s", result.Index+1, result.Outcome.Reason)
	}
	return nil
}

// Runner says how a plan is run, none of which changes its games.
type Runner struct {
	Executor   Executor
	Checkpoint *Checkpoint // nil for none
}

// Run counts the games that the checkpoint holds, and then plays, saves and counts the others.
func (r Runner) Run(ctx context.Context, plan Plan) error {
	nextTask, stop := iter.Pull(plan.Tasks)
	defer stop()
	if r.Checkpoint != nil {
		if err := r.resume(ctx, plan, nextTask); err != nil {
			return err
		}
	}
	if plan.OnResumed != nil {
		plan.OnResumed()
	}
	return r.playRest(ctx, plan, nextTask)
}

// finished is a game that waits for its turn to be counted.
type finished struct {
	task Task
	game Game
}

func finish(task Task, played Played) (done finished, err error) {
	g := Game{Result: played.Result, BlackSeat: played.Final.Seat(game.Black), Observation: played.Observation}
	if task.Format != nil {
		g.Text, err = task.Format(played)
	}
	if task.FormatData != nil && err == nil {
		g.Data, err = task.FormatData(played)
	}
	return finished{task, g}, err
}

func (r Runner) resume(ctx context.Context, plan Plan, nextTask func() (Task, bool)) error {
	restoreAll := func(yield func(work[finished]) bool) {
		number := 0
		for saved, err := range r.Checkpoint.Saved() {
			number++
			task, planned := nextTask()
			switch {
			case err != nil:
			case !planned:
				err = fault.Invalid.Errorf(
					"the checkpoint holds more than %d games: ask for more with --games", r.Checkpoint.games-1)
			case !reflect.DeepEqual(task.Job, saved.Job):
				err = fault.Invalid.Errorf(
					"game %d of the checkpoint is not in this %s's schedule", r.Checkpoint.games, plan.Noun)
			}
			if err != nil {
				yield(failure[finished](err))
				return
			}
			if !yield(func(ctx context.Context) (finished, error) { return r.restore(ctx, task, saved) }) {
				return
			}
			if number == plan.Stage {
				return
			}
		}
	}
	for done, err := range inOrder(ctx, r.Executor.Width, restoreAll) {
		if err != nil {
			return err
		}
		if err := done.task.Count(done.game); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (r Runner) playRest(ctx context.Context, plan Plan, nextTask func() (Task, bool)) error {
	wanted := plan.Remaining()
	if wanted <= 0 {
		return nil
	}
	playAll := func(yield func(work[finished]) bool) {
		for range wanted {
			task, planned := nextTask()
			if !planned || !yield(func(ctx context.Context) (finished, error) { return r.play(ctx, task) }) {
				return
			}
		}
	}
	for done, err := range inOrder(ctx, r.Executor.Width, playAll) {
		if err != nil {
			return err
		}
		if r.Checkpoint != nil {
			if err := r.Checkpoint.Save(done.game.Result); err != nil {
				return err
			}
		}
		if err := done.task.Count(done.game); err != nil {
			return err
		}
		if plan.Remaining() <= 0 {
			return nil
		}
	}
	return ctx.Err()
}

func (r Runner) restore(ctx context.Context, task Task, saved Result) (finished, error) {
	played, err := r.Executor.Restore(ctx, task.Setup, saved)
	if err != nil {
		return finished{}, err
	}
	return finish(task, played)
}

func (r Runner) play(ctx context.Context, task Task) (finished, error) {
	played, err := r.Executor.Play(ctx, task.Setup, task.Job)
	if err != nil {
		return finished{}, err
	}
	played.Date = pgn.Date(time.Now())
	if task.Check != nil {
		if err := task.Check(played.Result); err != nil {
			return finished{}, err
		}
	}
	return finish(task, played)
}
