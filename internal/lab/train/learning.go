package train

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/lab/match"
)

// Learning teaches an engine one rule set: it plays itself, its weights are fitted to those games, and a gating match
// decides whether they are kept.
type Learning struct {
	Rules   game.Rules
	Engine  bot.Spec // with its nodes, and the weights that it begins with
	Learner selfplay.Learner
	Seed    uint64
	Time    time.Duration
	// Games, unless it is 0, ends the self-play at this many games, and the gating match at half as many.
	Games int
	// Folder keeps what has been done so far, until Forget is called.
	Folder string
	// OnProgress is told the time spent so far, and may ask how things stand.
	OnProgress func(spent time.Duration, standing func() string)
}

// UsualNodes is enough for a move of self-play to see the threats, and leaves time for many games.
const UsualNodes = 300

// Limits of a learning.
const (
	MaxTime  = 30 * 24 * time.Hour
	MaxGames = 100_000_000
)

// Self-play gets this share of the time. The rest is for the fit and the gating match.
const selfPlayShare = 0.6

// Self-play ends a game that is decided, or in which no piece has been lost for a long while.
var selfPlayTerms = match.Terms{
	MaxPlies: 400,
	Resign:   match.ResignRule{Moves: 1, Score: 1100},
	Draw:     match.DrawRule{Moves: 22, Score: 1100},
}

// Run learns, or goes on from what the folder holds.
func (l *Learning) Run(ctx context.Context, executor match.Executor) (_ Report, err error) {
	folder, err := l.openFolder()
	if err != nil {
		return Report{}, err
	}
	defer func() { err = errors.Join(err, folder.close()) }()
	report := Report{Format: reportFormat, Game: l.Rules.Game().ID(), Rules: l.Rules.Name(), Seed: l.Seed}
	report.Weights, _, err = l.Learner.Fit(ctx)
	if err != nil {
		return report, err
	}
	if folder.state.Fitted == "" {
		if err := l.playAndFit(ctx, executor, folder); err != nil {
			return report, err
		}
	}
	report.Games, report.Positions = folder.state.Games, folder.state.Positions
	if report.Positions == 0 {
		return report, nil
	}
	gate, err := l.gate(ctx, executor, folder)
	if err != nil {
		return report, err
	}
	report.judge(gate, folder.state.Fitted)
	return report, nil
}

func (l *Learning) playAndFit(ctx context.Context, executor match.Executor, f *folder) error {
	games, err := l.playItself(ctx, executor, f)
	if err != nil {
		return err
	}
	l.OnProgress(f.spent(), func() string { return "fitting" })
	fitted, positions, err := l.Learner.Fit(ctx)
	if err != nil {
		return err
	}
	f.state.Games, f.state.Positions = games, positions
	if positions > 0 {
		f.state.Fitted = fitted
	}
	return f.save()
}

// isTimeUp reports whether an error says only that a part of the learning has had its time.
func isTimeUp(ctx context.Context, err error) bool {
	return ctx.Err() == nil && errors.Is(err, context.Canceled)
}

// stopAt returns a context that ends once the time spent has reached a share of all. The time starts to count when
// start is called, so that reading a checkpoint costs none.
func (l *Learning) stopAt(ctx context.Context, f *folder, share float64) (_ context.Context, start, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	timer := time.AfterFunc(MaxTime, cancel)
	start = func() {
		f.startClock()
		timer.Reset(time.Duration(share*float64(l.Time)) - f.spent())
	}
	stop = func() {
		timer.Stop()
		cancel()
	}
	return ctx, start, stop
}

func (l *Learning) playItself(ctx context.Context, executor match.Executor, f *folder) (games int, err error) {
	setup := &match.Setup{Rules: l.Rules, Bots: match.Makers(l.Engine), Terms: selfPlayTerms, KeepSearches: true}
	count := func(g match.Game) error {
		games++
		l.OnProgress(f.spent(), func() string { return fmt.Sprint(games, " games of self-play") })
		return errors.Join(l.Learner.Add([]byte(g.Text)), f.saveNowAndThen())
	}
	format := formatBy(l.Learner.Data)
	tasks := func(yield func(match.Task) bool) {
		for index := 0; ; index++ {
			random := rand.New(rand.NewPCG(l.Seed, uint64(index)))
			job := match.Job{Index: index, Start: l.Learner.Start(random).Position(), Seed: random.Uint64()}
			if !yield(match.Task{Setup: setup, Job: job, Format: format, Check: match.RefuseForfeit, Count: count}) {
				return
			}
		}
	}
	remaining := func() int { return l.mostGames() - games }
	limited, start, stop := l.stopAt(ctx, f, selfPlayShare)
	defer stop()
	plan := match.Plan{Noun: "training", Tasks: tasks, Remaining: remaining, OnResumed: start}
	err = match.Runner{Executor: executor, Checkpoint: f.selfPlay}.Run(limited, plan)
	if isTimeUp(ctx, err) {
		return games, nil
	}
	return games, err
}

func (l *Learning) mostGames() int {
	if l.Games == 0 {
		return MaxGames
	}
	return l.Games
}

// gate plays the fitted weights against those that the learning began with, in the time that is left.
func (l *Learning) gate(ctx context.Context, executor match.Executor, f *folder) (_ match.PairingReport, err error) {
	challenger, err := l.Engine.WithWeights("", f.state.Fitted)
	if err != nil {
		return match.PairingReport{}, err
	}
	m := match.Match{
		Rules: l.Rules, Bots: []bot.Spec{challenger, l.Engine}, Terms: match.Terms{MaxPlies: match.DefaultMaxPlies},
		Games: max(l.mostGames()/4, 1) * 2, Seed: l.Seed, OpeningPlies: -1,
	}
	checkpoint, err := m.OpenCheckpoint(f.file(gateFile), match.Defaults{}, "")
	if err != nil {
		return match.PairingReport{}, err
	}
	defer func() { err = errors.Join(err, checkpoint.Close()) }()
	limited, start, stop := l.stopAt(ctx, f, 1)
	defer stop()
	var saveErr error
	show := func(_ match.Game, tally *match.Tally) {
		l.OnProgress(f.spent(), func() string { return "gating match: " + tally.Report().Standing() })
		saveErr = errors.Join(saveErr, f.saveNowAndThen())
	}
	runner := match.Runner{Executor: executor, Checkpoint: checkpoint}
	tally, err := m.Run(limited, runner, match.Output{OnGame: show, OnResumed: start})
	if isTimeUp(ctx, err) {
		err = nil
	}
	return tally.Report().Pairings[0], errors.Join(err, saveErr)
}
