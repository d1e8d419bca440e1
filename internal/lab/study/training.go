package study

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/train"
	"quarrel/internal/lab/workdir"
)

const (
	// WeightsFile holds what the engine has learned before a study.
	WeightsFile    = "engine.weights"
	trainingFolder = "training"
	// MaxTrainingSeconds is a day.
	MaxTrainingSeconds = 24 * 60 * 60
)

// trainingFiles are in a study's folder before its checkpoint is.
var trainingFiles = []string{trainingFolder, WeightsFile}

// Trainer teaches a study's bot the study's rules.
type Trainer struct {
	Time time.Duration
	// NewLearner is given the weights to begin with, if any.
	NewLearner func(rules game.Rules, weights string) (selfplay.Learner, error)
	OnProgress func(spent time.Duration, standing func() string)
}

// Check refuses a study that cannot be trained for.
func (t Trainer) Check(s *Study) error {
	switch {
	case t.Time < time.Second || t.Time > MaxTrainingSeconds*time.Second:
		return fault.Invalid.Errorf("a training takes from 1 to %d seconds", MaxTrainingSeconds)
	case len(s.variants) > 1:
		return fault.Invalid.Errorf("a trained engine knows one rule set, and cannot compare or sweep")
	case !s.bots[0].CanLearn():
		return fault.Invalid.Errorf("%s's %s cannot be trained", s.variants[0].rules.Game().Title(), s.bots[0])
	}
	return nil
}

// Run returns the study with its trained bot, and says what came of the training. If the study's folder holds the
// weights already, it takes those, and says nothing.
func (t Trainer) Run(
	ctx context.Context, executor match.Executor, s *Study, folder string,
) (trained *Study, verdict string, err error) {
	unlock, err := workdir.Claim(folder, checkpointFile, trainingFiles...)
	if err != nil {
		return nil, "", err
	}
	defer unlock()
	if !exists(filepath.Join(folder, WeightsFile)) {
		if checkpointSize(folder) > 0 {
			return nil, "", errOtherStudy
		}
		verdict, err = t.learn(ctx, executor, s, folder)
		if err != nil {
			return nil, "", err
		}
	}
	spec, err := withWeights(folder, s.bots[0])
	if err != nil {
		return nil, "", err
	}
	design := s.design
	design.Bot = spec.InFull()
	trained, err = New(game.Catalog{s.variants[0].rules.Game()}, design, s.extent)
	return trained, verdict, err
}

// learn leaves the weights in a folder.
func (t Trainer) learn(ctx context.Context, executor match.Executor, s *Study, folder string) (string, error) {
	rules := s.variants[0].rules
	engine, err := bot.ParseBuiltIn(rules.Game(), fmt.Sprint("engine:nodes=", train.UsualNodes))
	if err != nil {
		return "", err
	}
	learner, err := t.NewLearner(rules, "")
	if err != nil {
		return "", err
	}
	// The study's own seed would not do: if it is random, it is not kept until the study has begun.
	learning := train.Learning{
		Rules: rules, Engine: engine, Learner: learner, Seed: 1,
		Time: t.Time, Folder: filepath.Join(folder, trainingFolder), OnProgress: t.OnProgress,
	}
	report, err := learning.Run(ctx, executor)
	if err != nil {
		return "", err
	}
	if err := workdir.Replace(filepath.Join(folder, WeightsFile), []byte(report.Weights)); err != nil {
		return "", err
	}
	learning.Forget()
	return report.Verdict(), nil
}

// withWeights returns a study's bot with what it has learned.
func withWeights(folder string, untrained bot.Spec) (bot.Spec, error) {
	text, err := os.ReadFile(filepath.Join(folder, WeightsFile))
	if err != nil {
		return untrained, fault.Storage.Wrap(err)
	}
	return untrained.WithWeights("", string(text))
}
