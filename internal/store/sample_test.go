package store_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

func TestADatabaseOfEachFormatOpensWhole(t *testing.T) {
	// Format 5 added the rule sets' origins, and format 6 practice.
	for format, origin := range map[string]string{"format4": "", "format5": "Taylor", "format6": "Taylor"} {
		t.Run(format, func(t *testing.T) { openSample(t, format, origin) })
	}
}

func openSample(t *testing.T, format, origin string) {
	t.Helper()
	sample, err := os.ReadFile("testdata/" + format + ".db")
	must(t, err)
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, store.FileName), sample, 0o600))
	// This clock stands in the year 2000, so the sample's deletions never expire.
	synctest.Test(t, func(t *testing.T) {
		s := storetest.Open(t, folder)
		if format == "format6" {
			wantPractice(t, s)
		}
		found, _, err := s.List(t.Context(), store.Filter{Search: "zoe cafe"}, "", 10)
		if err != nil || len(found) != 1 {
			t.Errorf("the search found %v, %v", found, err)
		}
		games, _ := s.DeletedGames(t.Context(), math.MaxInt64, 10)
		ruleSets, _ := s.DeletedRuleSets(t.Context(), math.MaxInt64, 10)
		if len(games) != 1 || len(ruleSets) != 1 {
			t.Fatalf("deleted are %v and %v", games, ruleSets)
		}
		must(t, s.Restore(t.Context(), games[0].Stamp))
		must(t, s.RestoreRuleSet(t.Context(), ruleSets[0].Stamp))
		sets, err := s.RuleSets(t.Context())
		if err != nil || len(sets) != 2 || len(readAll(t, s)) != 3 {
			t.Errorf("got %v and %d games, %v", sets, len(readAll(t, s)), err)
		}
		for _, set := range sets {
			if set.Origin != origin {
				t.Errorf("%s was made from %q", set.Name, set.Origin)
			}
		}
	})
}

func wantPractice(t *testing.T, s *store.Store) {
	t.Helper()
	tries, _ := s.FirstTries(t.Context(), "quax")
	if len(tries) != 1 || tries[0].Puzzle != "0a1b2c3d" || tries[0].Rating != 900 || tries[0].Solved {
		t.Errorf("the first tries are %+v", tries)
	}
	due, _ := s.Repetitions(t.Context(), "quax")
	if len(due) != 2 || due[0].Step != 2 || due[0].Due.Year() != 2026 || due[1].Mistake == "" {
		t.Errorf("the repetitions are %+v", due)
	}
	if tasks, _ := s.TasksDone(t.Context(), "quax"); len(tasks) != 1 || tasks[0] != "links.1" {
		t.Errorf("the tasks are %+v", tasks)
	}
}
