package study_test

import (
	"context"
	"errors"
	"io"
	"testing"
	"time"

	"quarrel/internal/game/gametest"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
)

// gated is an executor that plays a game only when it is let.
type gated struct {
	match.Pooled
	turns chan struct{}
}

func (e gated) Play(ctx context.Context, setup *match.Setup, job match.Job) (match.Played, error) {
	select {
	case <-e.turns:
		return e.Pooled.Play(ctx, setup, job)
	case <-ctx.Done():
		return match.Played{}, ctx.Err()
	}
}

func waitFor(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never true:", what)
		}
	}
}

func waitUntilStopped(t *testing.T, m *study.Manager, id string) (entry study.Entry) {
	t.Helper()
	waitFor(t, "the study has stopped", func() bool {
		var err error
		entry, err = m.Find(id)
		must(t, err)
		return !entry.Running
	})
	return entry
}

func TestARepeatedRequestForMoreGamesIsNoError(t *testing.T) {
	m := &study.Manager{Games: games, Folder: t.TempDir(), Executor: gated{Pooled: match.Local(1)}, Report: page}
	defer m.Close()
	started, err := m.Start(quaxDesign("size = 4"), study.Extent{Games: 8})
	must(t, err)
	_, err = m.Extend(started.ID, study.Extent{Games: 16})
	gametest.WantError(t, err, "this study is still running")
	_, err = m.Pause(started.ID)
	must(t, err)
	for range 2 {
		entry, err := m.Extend(started.ID, study.Extent{Games: 16})
		if err != nil || !entry.Running || entry.Extent.Games != 16 {
			t.Errorf("got %+v, %v", entry, err)
		}
	}
}

func TestOneStudyRunsAtATimeAndCanBeResumed(t *testing.T) {
	executor := gated{match.Local(1), make(chan struct{})}
	m := &study.Manager{Games: games, Folder: t.TempDir(), Executor: executor, Report: page}
	design, extent := quaxDesign("size = 4"), study.Extent{Games: 8}
	design.Plain = true
	started, err := m.Start(design, extent)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := m.Start(design, extent); !errors.Is(err, study.ErrBusy) {
		t.Error("a second study gives", err)
	}
	for range 3 {
		executor.turns <- struct{}{}
	}
	// The third game may or may not have ended before the pause.
	got, err := m.Pause(started.ID)
	if err != nil || got.Running || got.Finished || got.Played < 2 || got.Failure != "" {
		t.Errorf("after a pause: %+v, %v", got, err)
	}
	close(executor.turns)
	if _, err := m.Resume(started.ID); err != nil {
		t.Fatal(err)
	}
	entry := waitUntilStopped(t, m, started.ID)
	summary, err := m.Summary(started.ID)
	if err != nil || !entry.Finished || entry.Played != 8 || summary.Balance != runInMemory(t, design, 8).Balance {
		t.Errorf("at the end: %+v, %+v, %v", entry, summary.Balance, err)
	}
}

type brokenReport struct{}

func (brokenReport) Write(io.Writer, study.Summary) error { panic("a bug") }

func TestAStudyThatPanicsFailsAndFreesItsFolder(t *testing.T) {
	m := &study.Manager{Games: games, Folder: t.TempDir(), Executor: match.Local(1), Report: brokenReport{}}
	started, err := m.Start(quaxDesign("size = 3"), study.Extent{Games: 2})
	if err != nil {
		t.Fatal(err)
	}
	gametest.WantError(t, errors.New(waitUntilStopped(t, m, started.ID).Failure), "crashed", "a bug")
	m.Report = page
	if _, err := m.Resume(started.ID); err != nil {
		t.Fatal(err)
	}
	if got := waitUntilStopped(t, m, started.ID); !got.Finished || got.Failure != "" {
		t.Errorf("got %+v", got)
	}
}
