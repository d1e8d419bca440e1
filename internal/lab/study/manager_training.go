package study

import (
	"context"
	"path/filepath"
	"time"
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
	study, err := New(m.Games, design, extent)
	if err != nil {
		return Entry{}, err
	}
	if err := m.trainer(seconds).Check(study); err != nil {
		return Entry{}, err
	}
	return m.start(Entry{Design: design, Extent: extent, Training: Training{Seconds: seconds}})
}

func (m *Manager) trainer(seconds int) Trainer {
	// The bound keeps the product from overflowing.
	return Trainer{Time: time.Duration(min(seconds, MaxTrainingSeconds+1)) * time.Second, NewLearner: m.NewLearner}
}

// train runs a study's training, and keeps its entry up to date. It returns the study with the trained bot.
func (m *Manager) train(ctx context.Context, untrained *Study, entry *Entry) (*Study, error) {
	trainer := m.trainer(entry.Training.Seconds)
	if err := trainer.Check(untrained); err != nil {
		return nil, err
	}
	trainer.OnProgress = func(spent time.Duration, _ func() string) {
		if seconds := min(int(spent.Seconds()), entry.Training.Seconds); seconds > entry.Training.SpentSeconds {
			entry.Training.SpentSeconds = seconds
			_ = m.save(*entry) // It is only for watching.
		}
	}
	// The weights are there already if the entry could not be saved after them.
	if !exists(m.weightsPath(entry.ID)) {
		verdict, err := trainer.learn(ctx, m.Executor, untrained, filepath.Join(m.Folder, entry.ID))
		if err != nil {
			return nil, err
		}
		entry.Training.Result = verdict
	}
	entry.Training.Done = true
	if err := m.save(*entry); err != nil {
		return nil, err
	}
	return m.studyOf(*entry)
}
