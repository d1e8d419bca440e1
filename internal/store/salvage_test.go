package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

const pageSize = 4096

func readAll(t *testing.T, s *store.Store) map[string]store.Game {
	t.Helper()
	games := map[string]store.Game{}
	for g, err := range s.Each(t.Context(), store.Filter{}) {
		must(t, err)
		games[g.ID] = g
	}
	return games
}

func TestWhicheverPageIsDamagedEachGameIsSavedOrNamed(t *testing.T) {
	folder := t.TempDir()
	s := storetest.Open(t, folder)
	games := someGames(150)
	for i := range games {
		games[i].ID = fmt.Sprintf("id%04d", i)
		games[i].Opponent = []string{"", "level:3"}[i%2]
		games[i].Details = strings.Repeat("x", 300)
	}
	must(t, s.Add(t.Context(), games...))
	must(t, s.SaveRuleSet(t.Context(), store.RuleSet{Game: "war", Name: "Mine"}, store.Replaced{}))
	want := readAll(t, s)
	must(t, s.Close())
	sound, _ := os.ReadFile(filepath.Join(folder, store.FileName))

	random := rand.NewChaCha8([32]byte{})
	var totalLosses, partialLosses int
	// The first page says what the file is, and a few more say where its tables are. Nothing can be read without those.
	schemaPages := 0
	for page := 1; page < len(sound)/pageSize; page++ {
		damaged := slices.Clone(sound)
		hole := damaged[page*pageSize : (page+1)*pageSize]
		holdsSchema := bytes.Contains(hole, []byte("CREATE TABLE"))
		clear(hole)
		if page%2 == 0 {
			_, _ = random.Read(hole)
		}
		path := filepath.Join(t.TempDir(), store.FileName)
		must(t, os.WriteFile(path, damaged, 0o600))
		r, err := store.OpenReader(t.Context(), filepath.Dir(path))
		if err != nil && holdsSchema {
			gametest.WantError(t, err, "restore a backup")
			schemaPages++
			continue
		}
		must(t, err)
		got := readAll(t, r.Store)
		lost := strings.Join(r.Lost, "\n")
		for id, g := range want {
			saved, found := got[id]
			if found == strings.Contains(lost, id) || found && fmt.Sprint(saved) != fmt.Sprint(g) {
				t.Fatalf("with page %d damaged, %+v became %+v, and these were named:\n%s", page, g, saved, lost)
			}
		}
		sets, err := r.RuleSets(t.Context())
		if err != nil || (len(sets) == 1) == strings.Contains(lost, `rule set "mine for war"`) {
			t.Errorf("with page %d damaged, the rule sets are %v, %v", page, sets, err)
		}
		switch missing := len(want) - len(got); {
		case missing == len(want):
			totalLosses++
		case missing > pageSize/300:
			t.Errorf("page %d cannot have held %d games", page, missing)
		case missing > 0:
			partialLosses++
		}
		must(t, r.Close())
		if after, _ := os.ReadFile(path); !bytes.Equal(after, damaged) {
			t.Errorf("with page %d damaged, the file was changed", page)
		}
	}
	// Only the root of the games' contents leads to all of them.
	if totalLosses != 1 || partialLosses < 10 || schemaPages > 3 {
		t.Errorf("%d pages cost all games, %d cost some, and %d the file", totalLosses, partialLosses, schemaPages)
	}
}

func TestAFileThatWasCutShortGivesItsFirstGames(t *testing.T) {
	folder := t.TempDir()
	s := storetest.Open(t, folder)
	must(t, errors.Join(s.Add(t.Context(), someGames(1000)...), s.Close()))
	path := filepath.Join(folder, store.FileName)
	info, _ := os.Stat(path)
	must(t, os.Truncate(path, info.Size()*2/3))
	r, err := store.OpenReader(t.Context(), folder)
	must(t, err)
	defer r.Close()
	if got := readAll(t, r.Store); !r.Damaged || len(got) < 300 || len(r.Lost) == 0 {
		t.Errorf("got %d games, and lost %q", len(got), r.Lost)
	}
}

func TestAnEmptyFileBesideAFullLogIsRefused(t *testing.T) {
	running := t.TempDir()
	must(t, storetest.Open(t, running).Add(t.Context(), someGames(3)...))
	log, err := os.ReadFile(filepath.Join(running, store.FileName+"-wal"))
	must(t, err)
	for _, exists := range []bool{true, false} {
		folder := t.TempDir()
		path := filepath.Join(folder, store.FileName)
		must(t, os.WriteFile(path+"-wal", log, 0o600))
		if exists {
			must(t, os.WriteFile(path, nil, 0o600))
		}
		_, err := store.Open(folder)
		gametest.WantError(t, err, "holds changes")
		_, err = store.OpenReader(t.Context(), folder)
		gametest.WantError(t, err, "holds changes")
		if kept, _ := os.ReadFile(path + "-wal"); !bytes.Equal(kept, log) {
			t.Error("the log is gone")
		}
	}
}
