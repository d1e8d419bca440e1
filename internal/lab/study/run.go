package study

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/workdir"
)

// Runner says how a study is run, none of which changes its games.
type Runner struct {
	Executor match.Executor
	// Folder keeps the checkpoint, the games and the results. Without one, the study is run in memory.
	Folder string
	// Report lays out the report in the folder.
	Report ReportWriter
	// OnGame is called after each game, and may be nil. The study does not change meanwhile, so it may be summed up.
	OnGame func()

	// savedOnly has the checkpoint's games counted and written, and none played.
	savedOnly bool
}

// Run plays a new Study, after the games that its folder holds. Those are never dropped, even if they are more than
// were asked for. If the run ends early, the folder still reports on what was played.
func (r Runner) Run(ctx context.Context, s *Study) error {
	if r.Folder == "" {
		return r.play(ctx, s, new(folder))
	}
	unlock, err := workdir.Claim(r.Folder, checkpointFile, trainingFiles...)
	if err != nil {
		return err
	}
	defer unlock()
	return r.runLocked(ctx, s)
}

// runLocked is Run for a folder whose lock the caller holds.
func (r Runner) runLocked(ctx context.Context, s *Study) error {
	f, err := openFolder(r.Folder, s)
	if err != nil {
		return err
	}
	defer f.close()
	err = r.play(ctx, s, f)
	if !s.resumed {
		// The earlier results stay, since they hold games that have not been counted now.
		return err
	}
	f.lacksGames = s.playOn != nil && s.playOn.played() == 0 && f.playedOn.HasGames()
	saveErr := f.saveResults(s.Summary(), r.Report)
	if saveErr == nil {
		return err
	}
	// An interruption must not hide that the results were not saved.
	if ctx.Err() != nil {
		return saveErr
	}
	return errors.Join(err, saveErr)
}

// play looks for forced wins first, so that even the earliest summary names them.
// A study in memory has a folder without files.
func (r Runner) play(ctx context.Context, s *Study, f *folder) error {
	if err := s.findForcedWins(ctx, r.Executor); err != nil {
		return err
	}
	err := match.Runner{Executor: r.Executor, Checkpoint: f.checkpoint}.Run(ctx, r.plan(s, f))
	if err != nil || s.playOn == nil {
		return err
	}
	s.playOn.complete = s.finished
	if len(s.playOn.draws) == 0 {
		return nil
	}
	s.finished = false
	return match.Runner{Executor: r.Executor, Checkpoint: f.playedOn}.Run(ctx, s.playOn.plan(r, f.games))
}

// plan turns the schedule into tasks.
func (r Runner) plan(s *Study, f *folder) match.Plan {
	tasks := func(yield func(match.Task) bool) {
		index := 0
		for e := range s.schedule() {
			if !yield(r.task(s, f.games, e, e.job(s.design.Seed, index))) {
				return
			}
			index++
		}
	}
	remaining := func() int {
		s.finished = s.isDone()
		if s.finished || r.savedOnly {
			return 0
		}
		// A checkpoint may end in the middle of a round beyond the extent. That round is completed.
		return s.gamesIn(max(s.extent.Games, s.last.round)) - s.counted
	}
	onResumed := func() {
		s.resumed = true
		if f.path != "" {
			// If the stamp stays, the first new game outdates it all the same.
			_ = os.Remove(filepath.Join(f.path, stampFile))
		}
	}
	return match.Plan{Noun: "study", Tasks: tasks, Remaining: remaining, OnResumed: onResumed}
}

// task takes nil for the files of a study in memory.
func (r Runner) task(s *Study, files *gameFiles, e scheduled, job match.Job) match.Task {
	setup := e.series.setup
	task := match.Task{Setup: setup, Job: job, Check: match.RefuseForfeit}
	task.Count = func(g match.Game) error { return r.take(s, files, e, g) }
	if files != nil {
		event := fmt.Sprintf("Study of %s, seed %d: %s", e.series.variant.label, s.design.Seed, e.series.Name)
		names := game.Map(setup.Bots, match.BotMaker.String)
		task.Format = match.Heading{Event: event, Round: e.number + 1, Names: names, FromBook: e.isPlayedOn()}.PGN
	}
	return task
}

// take counts a game, and adds it to the files.
func (r Runner) take(s *Study, files *gameFiles, e scheduled, g match.Game) error {
	repeated := s.count(e, g)
	s.engines.Add(g.Engines[:]...)
	err := s.keep(e, g, repeated)
	if r.OnGame != nil {
		r.OnGame()
	}
	if files == nil {
		return err
	}
	return errors.Join(err, files.add(e, g, repeated))
}

// keep notes what a study needs of a game beyond its counts.
func (s *Study) keep(e scheduled, g match.Game, repeated bool) error {
	if e.isPlayedOn() {
		s.playOn.count(e.number, g)
		return nil
	}
	s.last = e
	if e.series != s.variants[0].ordinary {
		return nil
	}
	if s.playOn != nil && !repeated {
		if err := s.playOn.offer(g); err != nil {
			return err
		}
	}
	return s.keepReplay(e.number, g)
}

const (
	// precisionGap is the number of rounds between two looks at the precision.
	precisionGap = 50
	// After maxRepeats repeated games in a row, more games would not make a study more precise.
	maxRepeats = 100
)

func (s *Study) isDone() bool {
	switch {
	case !s.last.endsRound:
		return false
	case s.last.round >= s.extent.Games:
		return true
	case s.extent.Precision == 0 || s.last.round%precisionGap != 0:
		return false
	}
	needsMore := func(v *variant) bool { return v.lacksPrecision() && v.ordinary.repeatsInARow < maxRepeats }
	return !s.anyVariant(needsMore)
}

func (v *variant) lacksPrecision() bool {
	figures := []metrics.Figure{v.ordinary.blackScore(), v.ordinary.firstSeatScore(), v.ordinary.drawRate()}
	return slices.ContainsFunc(figures, func(f metrics.Figure) bool {
		return max(f.High-f.Value, f.Value-f.Low) > v.study.extent.Precision
	})
}
