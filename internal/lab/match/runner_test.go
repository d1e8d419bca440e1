package match_test

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/lab/match"
)

// staggered is an executor in which an earlier game takes longer, and which counts the games that it plays.
type staggered struct {
	match.Pooled
	played atomic.Int64
}

func (e *staggered) Play(ctx context.Context, setup *match.Setup, job match.Job) (match.Played, error) {
	e.played.Add(1)
	time.Sleep(time.Second / time.Duration(job.Index+1))
	return e.Pooled.Play(ctx, setup, job)
}

// countTo is a plan of endless tasks that wants some of them, and notes which were counted.
func countTo(setup *match.Setup, games int, counted *[]int) match.Plan {
	count := func(g match.Game) error {
		if g.Index >= games {
			return errors.New("a game is counted that is not wanted")
		}
		*counted = append(*counted, g.Index)
		return nil
	}
	tasks := func(yield func(match.Task) bool) {
		for index := 0; ; index++ {
			if !yield(match.Task{Setup: setup, Job: match.Job{Index: index}, Count: count}) {
				return
			}
		}
	}
	return match.Plan{Noun: "test", Tasks: tasks, Remaining: func() int { return games - len(*counted) }}
}

func TestGamesAreCountedInOrderAndPlayedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "checkpoint")
		executor := &staggered{Pooled: match.Local(4)}
		for _, games := range []int{3, 8} {
			checkpoint, err := match.OpenCheckpoint(path, "header", func([]byte) error { return nil })
			if err != nil {
				t.Fatal(err)
			}
			var counted []int
			runner := match.Runner{Executor: executor, Checkpoint: checkpoint}
			err = runner.Run(t.Context(), countTo(setupOf(t, firstMove), games, &counted))
			if err := errors.Join(err, checkpoint.Close()); err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(counted, []int{0, 1, 2, 3, 4, 5, 6, 7}[:games]) || executor.played.Load() != int64(games) {
				t.Errorf("counted %v, after playing %d games in all", counted, executor.played.Load())
			}
		}
	})
}

func TestAPanicInAPlanEndsOnlyTheRun(t *testing.T) {
	setup := setupOf(t, firstMove)
	ignore := func(match.Game) error { return nil }
	for cause, tasks := range map[string]func(func(match.Task) bool){
		"in the schedule": func(func(match.Task) bool) { panic("in the schedule") },
		"in the format": func(yield func(match.Task) bool) {
			format := func(match.Played) (string, error) { panic("in the format") }
			yield(match.Task{Setup: setup, Format: format, Count: ignore})
		},
	} {
		plan := match.Plan{Tasks: tasks, Remaining: func() int { return 1 }}
		gametest.WantError(t, match.Runner{Executor: match.Local(1)}.Run(t.Context(), plan), "crashed", cause)
	}
}

func TestAGameThatIsRefusedIsNotCounted(t *testing.T) {
	task := match.Task{
		Setup: setupOf(t, func(context.Context, game.State) (string, error) { return "z9", nil }),
		Check: match.RefuseForfeit,
		Count: func(match.Game) error { return errors.New("it is counted") },
	}
	plan := match.Plan{Tasks: slices.Values([]match.Task{task}), Remaining: func() int { return 1 }}
	err := match.Runner{Executor: match.Local(1)}.Run(t.Context(), plan)
	gametest.WantError(t, err, "the bot failed in game 1", "z9")
}
