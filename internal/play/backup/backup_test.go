package backup_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/pgn"
	"quarrel/internal/games/quax"
	"quarrel/internal/play/backup"
	"quarrel/internal/play/library"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

var games = game.Catalog{quax.Game{}}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path, text string) {
	t.Helper()
	must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
}

// dataFolder makes a folder with a game and a study's file, and leaves its database open.
func dataFolder(t testing.TB) library.Library {
	t.Helper()
	folder := t.TempDir()
	l := library.Library{Games: games, Store: storetest.Open(t, folder)}
	l.Import(t.Context(), strings.NewReader("f6 e5 {"+strings.Repeat("long ", 3000)+"}"), pgn.Assumptions{})
	write(t, filepath.Join(folder, "studies", "a", "study.json"), "{}")
	return l
}

func backUp(t testing.TB, folder, path string) (backup.Manifest, error) {
	t.Helper()
	source, err := backup.Open(t.Context(), games, folder)
	must(t, err)
	defer source.Close()
	return source.WriteFile(t.Context(), path)
}

func TestABackupDuringWritesHoldsWholeTransactions(t *testing.T) {
	l := dataFolder(t)
	done := make(chan struct{})
	var writing sync.WaitGroup
	writing.Go(func() {
		for round := 0; ; round++ {
			select {
			case <-done:
				return
			default:
				pair := strings.Repeat(fmt.Sprintf("[Variant \"Quax\"]\n[Round \"%d\"]\n\na1 *\n\n", round), 2)
				l.Import(t.Context(), strings.NewReader(pair), pgn.Assumptions{})
			}
		}
	})
	defer writing.Wait()
	defer close(done)
	path := filepath.Join(t.TempDir(), "games.backup")
	for range 5 {
		_, err := backUp(t, l.Store.Folder(), path)
		must(t, err)
		restored := t.TempDir()
		_, err = backup.Restore(t.Context(), path, restored)
		must(t, err)
		found, _, err := storetest.Open(t, restored).List(t.Context(), store.Filter{}, "", 1e6)
		if err != nil || len(found)%2 != 1 {
			t.Fatalf("got %d games, %v", len(found), err)
		}
	}
}

func TestABackupInTheDataFolderLeavesItselfOutAndFollowsALink(t *testing.T) {
	folder := dataFolder(t).Store.Folder()
	elsewhere := filepath.Join(t.TempDir(), "studies")
	must(t, os.Rename(filepath.Join(folder, "studies"), elsewhere))
	if os.Symlink(elsewhere, filepath.Join(folder, "studies")) != nil {
		t.Skip("this system makes no links")
	}
	for range 2 {
		manifest, err := backUp(t, folder, filepath.Join(folder, "games.backup"))
		if err != nil || manifest.Games != 1 || manifest.Files != 1 || manifest.Lost != nil {
			t.Errorf("got %+v, %v", manifest, err)
		}
	}
}

func TestABackupReplacesNothingThatItLacks(t *testing.T) {
	l := dataFolder(t)
	folder := l.Store.Folder()
	must(t, l.Store.Close())
	database := filepath.Join(folder, store.FileName)
	_, err := backUp(t, folder, database)
	gametest.WantError(t, err, "not a backup")

	path := filepath.Join(t.TempDir(), "games.backup")
	_, err = backUp(t, folder, path)
	must(t, err)
	// This is damage that SQLite cannot notice.
	data, _ := os.ReadFile(database)
	write(t, database, strings.ReplaceAll(string(data), "long long", "\x00\x00\x00\x00\x00\x00\x00\x00\x00"))
	_, err = backUp(t, folder, path)
	gametest.WantError(t, err, "left as it is")
	manifest, err := backUp(t, folder, path+"2")
	if err != nil || manifest.Games != 0 || len(manifest.Lost) != 1 {
		t.Errorf("got %+v, %v", manifest, err)
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 2 {
		t.Errorf("the folder holds %v", left)
	}
}

func archiveOf(namesAndTexts ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(namesAndTexts); i += 2 {
		entry, _ := archive.Create(namesAndTexts[i])
		_, _ = entry.Write([]byte(namesAndTexts[i+1]))
	}
	_ = archive.Close()
	return data.String()
}

func TestABadBackupIsRefusedAndLeavesNothing(t *testing.T) {
	sample, err := os.ReadFile("testdata/format1.backup")
	must(t, err)
	flipped := bytes.Clone(sample)
	flipped[500] ^= 1
	const manifest, format1 = "quarrel-backup.json", `{"quarrelBackup":1}`
	for content, phrase := range map[string]string{
		"1. f6 e5 *":                     "quarrel import",
		string(sample[:len(sample)-100]): "cut short",
		string(flipped):                  "is damaged",
		archiveOf("notes.txt", ""):       "not a backup",
		archiveOf(manifest, format1):     "no database",

		archiveOf(manifest, `{"quarrelBackup":2}`):                   "newer Quarrel",
		archiveOf(manifest, format1, "quarrel.db", "notes"):          "database is refused",
		archiveOf(manifest, format1, "quarrel.db", "", "../out", ""): "outside the data folder",
	} {
		path := filepath.Join(t.TempDir(), "games.backup")
		write(t, path, content)
		folder := t.TempDir()
		_, err := backup.Restore(t.Context(), path, folder)
		gametest.WantError(t, err, phrase)
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%s left %v", phrase, left)
		}
	}
}

func TestARestoreNeedsAnEmptyFolder(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, ".DS_Store"), "")
	write(t, filepath.Join(folder, ".restoring", store.FileName), "left by a kill")
	manifest, err := backup.Restore(t.Context(), "testdata/format1.backup", folder)
	if err != nil || manifest.Games != 4 {
		t.Fatalf("got %+v, %v", manifest, err)
	}
	found, _, err := storetest.Open(t, folder).List(t.Context(), store.Filter{}, "", 10)
	studies, _ := filepath.Glob(filepath.Join(folder, "studies", "*", "results", "checkpoint.jsonl"))
	if err != nil || len(found) != 4 || len(studies) != 1 {
		t.Errorf("got %d games and the studies %v, %v", len(found), studies, err)
	}
	_, err = backup.Restore(t.Context(), "testdata/format1.backup", folder)
	gametest.WantError(t, err, "not empty")
}
