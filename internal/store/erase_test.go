package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

func folderHolds(folder, text string) bool {
	paths, _ := filepath.Glob(filepath.Join(folder, "*"))
	for _, path := range paths {
		if data, _ := os.ReadFile(path); strings.Contains(strings.ToLower(string(data)), text) {
			return true
		}
	}
	return false
}

func TestADeletedGameLeavesTheFileAfterItsTime(t *testing.T) {
	for name, restarts := range map[string]bool{"at the next start": true, "while it runs": false} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { checkErasure(t, restarts) })
		})
	}
}

func checkErasure(t *testing.T, restarts bool) {
	folder := t.TempDir()
	s := storetest.Open(t, folder)
	games := someGames(200)
	games[7].Kind = store.Imported
	games[7].Players[0] = "Secret name"
	games[7].Ref.RuleText = "secret rules"
	games[7].Details = `{"intro":"` + strings.Repeat("secret comment ", 1000) + `"}`
	must(t, s.Add(t.Context(), games...))
	must(t, s.SaveReview(t.Context(), []byte("key"), []byte("secret moves")))
	deletion, err := s.Delete(t.Context(), store.Filter{ID: "7"})
	must(t, err)
	mine := store.RuleSet{Game: "war", Name: "Mine", Text: "secret design"}
	must(t, s.SaveRuleSet(t.Context(), mine, store.Replaced{}))
	_, err = s.DeleteRuleSet(t.Context(), "war", "mine")
	must(t, err)

	wait := func(d time.Duration) {
		if restarts {
			must(t, s.Close())
			defer func() { s = storetest.Open(t, folder) }()
		}
		time.Sleep(d)
	}
	wait(store.KeptWhenDeleted - time.Hour)
	if !folderHolds(folder, "secret name") || !folderHolds(folder, "secret design") {
		t.Fatal("the game was erased early")
	}
	wait(2*time.Hour + time.Minute)
	if folderHolds(folder, "secret") || s.Restore(t.Context(), deletion.Stamp) == nil {
		t.Error("the game is still in the file")
	}
	if left := len(readAll(t, s)); left != 199 {
		t.Errorf("%d games are left", left)
	}
}

func TestNobodyRewritesTheFileWhileASiteServesIt(t *testing.T) {
	folder := t.TempDir()
	site := storetest.Open(t, folder)
	lock, err := site.LockForSite()
	must(t, err)
	must(t, site.SetSetting(t.Context(), "erase pending", "yes"))
	for _, want := range []string{"yes", ""} {
		if pending, _ := storetest.Open(t, folder).Setting(t.Context(), "erase pending"); pending != want {
			t.Errorf("the rewrite is pending: %q, want %q", pending, want)
		}
		must(t, lock.Close())
	}
}
