package study_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"quarrel/internal/fault"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holdOpen keeps a file from being replaced, as a spreadsheet does on Windows. Elsewhere it takes a folder to do that.
func holdOpen(t *testing.T, path string) (release func()) {
	t.Helper()
	if runtime.GOOS != "windows" {
		must(t, errors.Join(os.RemoveAll(path), os.Mkdir(path, 0o700)))
		return func() { must(t, os.Remove(path)) }
	}
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	must(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return func() { must(t, file.Close()) }
}

func plainDesign() study.Design {
	design := quaxDesign("size = 4")
	design.Bot, design.Plain = "random", true
	return design
}

func countRows(t *testing.T, path string) int {
	t.Helper()
	return bytes.Count(read(t, path, ""), []byte("\n")) - 1
}

func TestAStudyFinishesWhileOneOfItsFilesIsOpen(t *testing.T) {
	_, folder := runInFolder(t, plainDesign(), 4)
	want, whole := runInFolder(t, plainDesign(), 8)
	release := holdOpen(t, filepath.Join(folder, "games.csv"))
	got, err := runWith(t.Context(), study.Runner{Folder: folder}, plainDesign(), study.Extent{Games: 8})
	gametest.WantError(t, err, "games.csv could not be replaced", "games.new.csv")
	if !errors.Is(err, study.ErrNotReplaced) || !got.Finished || got.Balance != want.Balance {
		t.Errorf("got %+v, %v", got.Balance, err)
	}
	for _, name := range study.Files {
		saved := name
		if name == "games.csv" {
			saved = "games.new.csv"
		}
		if !bytes.Equal(read(t, folder, saved), read(t, whole, name)) {
			t.Errorf("%s differs", saved)
		}
	}

	release()
	mustRun(t, study.Runner{Folder: folder}, plainDesign(), study.Extent{Games: 8})
	left, _ := filepath.Glob(filepath.Join(folder, "*.new*"))
	if rows := countRows(t, filepath.Join(folder, "games.csv")); rows != 8 || left != nil {
		t.Errorf("the next run leaves %d rows and %q", rows, left)
	}
}

func TestAnInterruptionDoesNotHideAFailedSave(t *testing.T) {
	_, folder := runInFolder(t, plainDesign(), 1)
	holdOpen(t, filepath.Join(folder, "summary.json"))
	holdOpen(t, filepath.Join(folder, "summary.new.json"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	counted := 0
	runner := study.Runner{Folder: folder, OnGame: func() {
		counted++
		if counted == 3 {
			cancel()
		}
	}}
	_, err := runWith(ctx, runner, plainDesign(), study.Extent{Games: 1000})
	gametest.WantError(t, err, "summary.json could not be saved")
	if errors.Is(err, context.Canceled) || fault.KindOf(err) != fault.Storage {
		t.Errorf("%v is of the kind %s", err, fault.KindOf(err))
	}
}

// managed is a study of four games that a manager has finished.
type managed struct {
	*study.Manager
	t           *testing.T
	id, results string
}

func managerOf(t *testing.T, folder string, executor match.Executor) *study.Manager {
	t.Helper()
	m := &study.Manager{Games: games, Folder: folder, Executor: executor, Report: page}
	t.Cleanup(m.Close)
	return m
}

func newManaged(t *testing.T) managed {
	t.Helper()
	m := managerOf(t, t.TempDir(), match.Local(1))
	entry, err := m.Start(plainDesign(), study.Extent{Games: 4})
	must(t, err)
	waitUntilStopped(t, m, entry.ID)
	return managed{m, t, entry.ID, filepath.Join(m.Folder, entry.ID, "results")}
}

func (m managed) extend(games int) study.Entry {
	m.t.Helper()
	_, err := m.Extend(m.id, study.Extent{Games: games})
	must(m.t, err)
	return waitUntilStopped(m.t, m.Manager, m.id)
}

func (m managed) rows() int {
	m.t.Helper()
	path, err := m.File(m.t.Context(), m.id, "games.csv")
	must(m.t, err)
	return countRows(m.t, path)
}

func TestThePageGetsTheNewFileWhileTheOldOneIsOpen(t *testing.T) {
	m := newManaged(t)
	holdOpen(t, filepath.Join(m.results, "games.csv"))
	got := m.extend(8)
	if !got.Finished || !strings.Contains(got.Failure, "games.new.csv") || m.rows() != 8 {
		t.Errorf("got %+v, with %d rows", got, m.rows())
	}
}

func TestAStudyWhoseFilesCannotBeSavedIsNotFinished(t *testing.T) {
	m := newManaged(t)
	release := holdOpen(t, filepath.Join(m.results, "games.csv"))
	holdOpen(t, filepath.Join(m.results, "games.new.csv"))
	if got := m.extend(8); got.Finished || !strings.Contains(got.Failure, "games.csv could not be saved") {
		t.Errorf("got %+v", got)
	}
	release()
	rows := m.rows()
	if got, _ := m.Find(m.id); rows != 8 || !got.Finished || got.Failure != "" {
		t.Errorf("then got %+v, with %d rows", got, rows)
	}
}

func TestALastEntryThatCannotBeSavedIsReported(t *testing.T) {
	executor := gated{match.Local(1), make(chan struct{})}
	m := managerOf(t, t.TempDir(), executor)
	started, err := m.Start(plainDesign(), study.Extent{Games: 4})
	must(t, err)
	blocker := filepath.Join(m.Folder, started.ID, "study.json.new", "blocker")
	must(t, os.MkdirAll(blocker, 0o700))
	close(executor.turns)
	got := waitUntilStopped(t, m, started.ID)
	if got.Finished || got.Played != 4 || !strings.Contains(got.Failure, "state could not be saved") {
		t.Errorf("got %+v", got)
	}
	must(t, os.RemoveAll(filepath.Dir(blocker)))
	_, err = m.Resume(started.ID)
	must(t, err)
	if got := waitUntilStopped(t, m, started.ID); !got.Finished || got.Failure != "" {
		t.Errorf("then got %+v", got)
	}
}

// A backup reads a running study's checkpoint before its entry, which may by then say that the study has finished.
func TestAnEntryThatIsAheadOfItsCheckpointIsCorrected(t *testing.T) {
	m := newManaged(t)
	lines := strings.SplitAfter(string(read(t, m.results, "checkpoint.jsonl")), "\n")
	cut := strings.Join(lines[:3], "") + lines[3][:20]
	must(t, os.WriteFile(filepath.Join(m.results, "checkpoint.jsonl"), []byte(cut), 0o600))
	rows := m.rows()
	if got, _ := m.Find(m.id); rows != 2 || got.Played != 2 || got.Finished {
		t.Errorf("got %+v, with %d rows", got, rows)
	}
}

func TestADamagedCheckpointIsReportedAndCostsNoFile(t *testing.T) {
	m := newManaged(t)
	damaged := bytes.Replace(read(t, m.results, "checkpoint.jsonl"), []byte(`"index":2,`), []byte("?"), 1)
	must(t, os.WriteFile(filepath.Join(m.results, "checkpoint.jsonl"), damaged, 0o600))
	rows := m.rows()
	got, err := m.Visit(m.id)
	if err != nil || rows != 4 || got.Rebuilding || !strings.Contains(got.Failure, "line 4 is damaged") {
		t.Errorf("got %+v, %v, with %d rows", got, err, rows)
	}
}

func TestResultsThatAreCurrentAreNotWrittenAgain(t *testing.T) {
	m := newManaged(t)
	must(t, os.WriteFile(filepath.Join(m.results, "games.csv"), []byte("edited\nby hand\n"), 0o600))
	if got, err := m.Visit(m.id); err != nil || got.Rebuilding || m.rows() != 1 {
		t.Errorf("got %+v, %v, with %d rows", got, err, m.rows())
	}
	must(t, os.Remove(filepath.Join(m.results, "games.csv")))
	if rows := m.rows(); rows != 4 {
		t.Errorf("a file that was removed comes back with %d rows", rows)
	}
}

func TestAStudyWhoseFolderIsRemovedStops(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot remove files that are open")
	}
	executor := gated{match.Local(1), make(chan struct{})}
	m := managerOf(t, t.TempDir(), executor)
	started, err := m.Start(plainDesign(), study.Extent{Games: 4})
	must(t, err)
	executor.turns <- struct{}{}
	removed := filepath.Join(m.Folder, started.ID)
	must(t, os.Rename(removed, filepath.Join(t.TempDir(), "bin")))
	waitFor(t, "another study can start", func() bool {
		_, err := m.Start(plainDesign(), study.Extent{Games: 4})
		return err == nil
	})
	if folders, _ := os.ReadDir(m.Folder); len(folders) != 1 || folders[0].Name() == started.ID {
		t.Errorf("the folders are %v", folders)
	}
}

func TestAnEntryCannotStartAProgram(t *testing.T) {
	m := newManaged(t)
	entry := filepath.Join(m.Folder, m.id, "study.json")
	edited := bytes.Replace(read(t, entry, ""), []byte(`"random"`), []byte(`"exec:./absent"`), 1)
	must(t, os.WriteFile(entry, edited, 0o600))
	must(t, os.RemoveAll(m.results))
	_, err := m.Resume(m.id)
	wantRefusal(t, err, "only a built-in bot")
}

func TestAStampOfFormat1IsRead(t *testing.T) {
	m := newManaged(t)
	size := len(read(t, m.results, "checkpoint.jsonl"))
	stamp := fmt.Appendf(nil, `{"format":1,"checkpointSize":%d,"standIns":["games.csv"]}`, size)
	must(t, os.WriteFile(filepath.Join(m.results, ".saved"), stamp, 0o600))
	must(t, os.WriteFile(filepath.Join(m.results, "games.new.csv"), []byte("headings\none row\n"), 0o600))
	if rows := m.rows(); rows != 1 {
		t.Errorf("got %d rows", rows)
	}
}

func TestAStudyThatCannotBeDeletedWholeStays(t *testing.T) {
	if runtime.GOOS != "windows" {
		t.Skip("only Windows cannot remove a file that is open")
	}
	m := newManaged(t)
	release := holdOpen(t, filepath.Join(m.results, "games.csv"))
	stamp, err := m.Delete(m.id)
	must(t, err)
	gametest.WantError(t, m.EraseDeleted(stamp+1), "games.csv")
	release()
	if len(m.ListDeleted()) != 1 {
		t.Error("the study is forgotten, so nothing would erase the rest of it")
	}
	must(t, m.EraseDeleted(stamp+1))
	if folders, _ := os.ReadDir(m.Folder); len(folders) > 0 {
		t.Error("deleting left", folders)
	}
}

func FuzzResumeAStudy(f *testing.F) {
	folder := f.TempDir()
	_, _ = runWith(f.Context(), study.Runner{Folder: folder}, plainDesign(), study.Extent{Games: 2})
	saved, err := os.ReadFile(filepath.Join(folder, "checkpoint.jsonl"))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(saved)
	f.Add(bytes.Replace(saved, []byte(`"edition":1`), []byte(`"edition":-1`), 1))
	f.Fuzz(func(t *testing.T, checkpoint []byte) {
		runner := study.Runner{Folder: t.TempDir()}
		must(t, os.WriteFile(filepath.Join(runner.Folder, "checkpoint.jsonl"), checkpoint, 0o600))
		design := plainDesign().AsBegun(quax.Game{}, runner.Folder, true)
		if _, err := runWith(t.Context(), runner, design, study.Extent{Games: 2}); err != nil {
			gametest.WantBrief(t, err)
			if fault.KindOf(err) == fault.Internal {
				t.Error(err, "has no kind")
			}
		}
	})
}
