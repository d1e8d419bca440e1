package study

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2/maybe"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/lab/train"
)

const (
	// WeightsFile holds what the engine has learned before a study.
	WeightsFile    = "engine.weights"
	trainingFolder = "training"
	// MaxTrainingSeconds is a day.
	MaxTrainingSeconds = 24 * 60 * 60
)

// Training is the engine's practice under a study's rules, before the study's own games.
type Training struct {
	Seconds      int  `json:"seconds"`
	SpentSeconds int  `json:"spentSeconds"`
	Done         bool `json:"done"`
	// Result says in words what came of it, once it is done.
	Result string `json:"result,omitempty"`
}

func (t Training) isDue() bool { return t.Seconds > 0 && !t.Done }

func (m *Manager) weightsPath(id string) string { return filepath.Join(m.Folder, id, WeightsFile) }

// StartAfterTraining begins a study whose bot first learns its rules for some seconds.
func (m *Manager) StartAfterTraining(design Design, extent Extent, seconds int) (Entry, error) {
	if seconds < 1 || seconds > MaxTrainingSeconds {
		return Entry{}, fault.Invalid.Errorf("a training takes from 1 to %d seconds", MaxTrainingSeconds)
	}
	if design.Against != "" || design.Sweep != "" {
		return Entry{}, fault.Invalid.Errorf("a trained engine knows one rule set, and cannot compare or sweep")
	}
	study, err := New(m.Games, design, extent)
	if err != nil {
		return Entry{}, err
	}
	if _, err := m.learningFor(study); err != nil {
		return Entry{}, err
	}
	return m.start(design, extent, Training{Seconds: seconds})
}

func (m *Manager) learningFor(study *Study) (*train.Learning, error) {
	rules := study.variants[0].rules
	if !study.bots[0].CanLearn() {
		return nil, fault.Invalid.Errorf("%s's %s cannot be trained", rules.Game().Title(), study.bots[0])
	}
	engine, err := bot.ParseBuiltIn(rules.Game(), fmt.Sprint("engine:nodes=", train.UsualNodes))
	if err != nil {
		return nil, err
	}
	learner, err := m.NewLearner(rules, "")
	return &train.Learning{Rules: rules, Engine: engine, Learner: learner, Seed: study.design.Seed}, err
}

// train runs a study's training, and keeps its entry up to date. It returns the study with the trained bot.
func (m *Manager) train(ctx context.Context, untrained *Study, entry *Entry) (*Study, error) {
	learning, err := m.learningFor(untrained)
	if err != nil {
		return nil, err
	}
	learning.Time = time.Duration(entry.Training.Seconds) * time.Second
	learning.Folder = filepath.Join(m.Folder, entry.ID, trainingFolder)
	learning.OnProgress = func(spent time.Duration, _ func() string) {
		if seconds := min(int(spent.Seconds()), entry.Training.Seconds); seconds > entry.Training.SpentSeconds {
			entry.Training.SpentSeconds = seconds
			_ = m.save(*entry) // It is only for watching.
		}
	}
	report, err := learning.Run(ctx, m.Executor)
	if err != nil {
		return nil, err
	}
	if err := maybe.WriteFile(m.weightsPath(entry.ID), []byte(report.Weights), 0o666); err != nil {
		return nil, fault.Storage.Wrap(err)
	}
	entry.Training.Done, entry.Training.Result = true, report.Verdict()
	if err := m.save(*entry); err != nil {
		return nil, err
	}
	learning.Forget()
	return m.studyOf(*entry)
}

// withWeights returns a study's bot with what it has learned.
func (m *Manager) withWeights(id string, untrained bot.Spec) (bot.Spec, error) {
	text, err := os.ReadFile(m.weightsPath(id))
	if err != nil {
		return untrained, fault.Storage.Wrap(err)
	}
	return untrained.WithWeights("", string(text))
}
