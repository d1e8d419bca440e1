package store_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func someGames(n int) (games []store.Game) {
	for i := range n {
		games = append(games, store.Game{
			ID: fmt.Sprint(i), Kind: store.AgainstBot, Ref: game.Ref{Game: []string{"war", "quax"}[i%2]},
			Players: [2]string{"You", fmt.Sprint("Straße 100%_", i%10)}, Outcome: game.Unfinished,
		})
	}
	return games
}

func TestAFileThatIsRefusedStaysAsItWas(t *testing.T) {
	edit := func(statement string) func(string, []byte) error {
		return func(path string, _ []byte) error {
			db, _ := sql.Open("sqlite", path)
			_, err := db.Exec(statement)
			return errors.Join(err, db.Close())
		}
	}
	rewrite := func(change func([]byte) []byte) func(string, []byte) error {
		return func(path string, data []byte) error { return os.WriteFile(path, change(data), 0o600) }
	}
	for name, test := range map[string]struct {
		spoil  func(path string, data []byte) error
		phrase string
	}{
		"newer":   {edit("PRAGMA user_version = 99"), "needs a newer Quarrel"},
		"foreign": {edit("PRAGMA application_id = 0; PRAGMA journal_mode = DELETE"), "another program's"},
		"text":    {rewrite(func([]byte) []byte { return []byte("my notes") }), "damaged"},
		"cut":     {rewrite(func(data []byte) []byte { return data[:len(data)/2] }), "damaged"},
		"holed":   {rewrite(func(data []byte) []byte { clear(data[len(data)-8192:]); return data }), "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			path, s := filepath.Join(folder, store.FileName), storetest.Open(t, folder)
			must(t, errors.Join(s.Add(t.Context(), someGames(300)...), s.Close()))
			data, _ := os.ReadFile(path)
			must(t, test.spoil(path, data))
			before, _ := os.ReadFile(path)
			_, err := store.Open(folder)
			gametest.WantError(t, err, path, test.phrase, "left as it is")
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file has changed")
			}
		})
	}
}

func TestManyCopiesStartAtOnceInAFolderOfAnyName(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my games #1 100% é&mode=ro")
	var copies sync.WaitGroup
	for _, g := range someGames(8) {
		copies.Go(func() {
			s, err := store.Open(folder)
			if err == nil {
				err = errors.Join(s.Add(t.Context(), g), s.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	copies.Wait()
	_, err := os.Stat(filepath.Join(folder, store.FileName))
	games, _, _ := storetest.Open(t, folder).List(t.Context(), store.Filter{}, "", 10)
	if len(games) != 8 || err != nil {
		t.Errorf("got %d games, %v", len(games), err)
	}
}

func TestPagesFiltersAndDeletion(t *testing.T) {
	s := storetest.Open(t, t.TempDir())
	must(t, s.Add(t.Context(), someGames(25)...))
	want := func(filter store.Filter, ids string) {
		t.Helper()
		var got []string
		for cursor := ""; ; {
			games, next, err := s.List(t.Context(), filter, cursor, 2)
			must(t, err)
			for _, g := range games {
				got = append(got, g.ID)
			}
			if next == "" {
				break
			}
			cursor = next
		}
		if fmt.Sprint(got) != ids {
			t.Errorf("%+v gave %s, want %s", filter, got, ids)
		}
	}
	threes := store.Filter{Search: " STRASSE you %_3"}
	want(threes, "[23 13 3]")
	want(store.Filter{Search: "%_3", Game: "war"}, "[]")
	want(store.Filter{Search: "' OR 1=1 --"}, "[]")
	want(store.Filter{Kind: store.Imported}, "[]")

	g, err := s.Load(t.Context(), "3")
	must(t, err)
	g.Outcome, g.Score = game.Win(game.Black, ""), store.Lost
	must(t, s.Save(t.Context(), g))
	if err := s.Save(t.Context(), g); !errors.Is(err, store.ErrConflict) {
		t.Errorf("a stale save gave %v", err)
	}
	want(store.Filter{Score: "lost"}, "[3]")
	want(store.Filter{Result: "black"}, "[3]")

	one, err := s.Delete(t.Context(), store.Filter{ID: "13"})
	must(t, err)
	rest, err := s.Delete(t.Context(), threes)
	must(t, err)
	want(threes, "[]")
	must(t, s.Restore(t.Context(), rest.Stamp))
	want(threes, "[3 23]")
	if one.Games != 1 || rest.Games != 2 {
		t.Errorf("deleted %+v and %+v", one, rest)
	}
	gametest.WantError(t, s.Restore(t.Context(), rest.Stamp), "cannot be undone")
}

func TestAGameAndItsRematchAreSavedTogetherOrNotAtAll(t *testing.T) {
	s := storetest.Open(t, t.TempDir())
	games := someGames(3)
	must(t, s.Add(t.Context(), games[0]))
	must(t, s.Save(t.Context(), games[0], games[1]))
	if err := s.Save(t.Context(), games[0], games[2]); !errors.Is(err, store.ErrConflict) {
		t.Errorf("a stale save gave %v", err)
	}
	games[0].Saves++
	if err := s.Save(t.Context(), games[0], games[1]); err == nil {
		t.Error("a game was added twice")
	}
	stored, _, err := s.List(t.Context(), store.Filter{}, "", 10)
	must(t, err)
	saves, err := s.Saves(t.Context(), games[0].ID)
	must(t, err)
	if len(stored) != 2 || saves != 1 {
		t.Errorf("got %d games, and %d saves of the first", len(stored), saves)
	}
}
