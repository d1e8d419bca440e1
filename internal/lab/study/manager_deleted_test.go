package study_test

import (
	"errors"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
)

func TestADeletedStudyCanBeRestoredUntilItsTimeIsUp(t *testing.T) {
	m := &study.Manager{Games: games, Folder: t.TempDir(), Executor: match.Local(1), Report: page}
	design := quaxDesign("size = 3")
	design.Plain = true
	started, err := m.Start(design, study.Extent{Games: 4})
	if err != nil {
		t.Fatal(err)
	}
	before := waitUntilStopped(t, m, started.ID)

	synctest.Test(t, func(t *testing.T) {
		const kept = 48 * time.Hour
		go m.KeepErasing(t.Context(), kept)
		stamp, err := m.Delete(started.ID)
		if err != nil || len(m.List()) != 0 {
			t.Fatal(err, m.List())
		}
		time.Sleep(kept - time.Minute)
		err = m.Restore(stamp)
		after, _ := m.Find(started.ID)
		if err != nil || after != before || len(m.ListDeleted()) != 0 {
			t.Fatalf("got %+v, %v", after, err)
		}

		stamp, _ = m.Delete(started.ID)
		time.Sleep(kept + 2*time.Hour)
		left, _ := os.ReadDir(m.Folder)
		if err := m.Restore(stamp); !errors.Is(err, study.ErrNotDeleted) || len(left) != 0 {
			t.Errorf("got %v, with %v left", err, left)
		}
	})
}
