package library_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/library"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

func newLibrary(t *testing.T) library.Library {
	return library.Library{Games: game.Catalog{war.Game{}, quax.Game{}}, Store: storetest.Open(t, t.TempDir())}
}

func TestWhatIsImportedIsExportedWhole(t *testing.T) {
	sample, _ := os.ReadFile("../../game/pgn/testdata/format1.pgn")
	l := newLibrary(t)
	file := strings.Repeat(string(sample)+"[Variant Quax] a1 a1 *\n", 150)
	report := l.Import(t.Context(), strings.NewReader(file), pgn.Assumptions{})
	if report.Imported != 300 || report.Stopped != "" {
		t.Fatalf("got %+v", report)
	}
	if report.Refused != 150 || len(report.Faults) != library.MaxFaults {
		t.Errorf("%d were refused, and %d explained", report.Refused, len(report.Faults))
	}
	var exported strings.Builder
	for _, id := range []string{"quax", "war"} {
		if _, err := l.Export(t.Context(), store.Filter{Game: id}, 1, &exported); err != nil {
			t.Fatal(err)
		}
	}
	first, second, _ := strings.Cut(string(sample), "0-1\n\n")
	if exported.String() != strings.Repeat(first+"0-1\n\n", 150)+strings.Repeat(second, 150) {
		t.Errorf("got:\n%.2000s", exported.String())
	}
}

func TestTheSuggestedLevelFollowsTheRecord(t *testing.T) {
	l := newLibrary(t)
	for _, step := range []struct {
		level, want int
		score       store.Score
	}{
		{1, 1, store.Lost}, {1, 1, store.Won}, {1, 2, store.Won}, {4, 5, store.Won}, {5, 5, store.Drawn},
		{5, 5, store.Lost}, {5, 5, store.Lost}, {5, 4, store.Lost}, {10, 10, store.Won},
	} {
		played := store.Game{ID: store.NewID(), Ref: game.Ref{Game: "quax"}, Score: step.score}
		played.Opponent = fmt.Sprint("level:", step.level)
		err := l.Store.Add(t.Context(), played)
		standings, _ := l.Standings(t.Context())
		if err != nil || standings[1].Suggested != step.want || standings[0].Suggested != 1 {
			t.Fatalf("after %+v: got %+v, %v", step, standings, err)
		}
	}
	if standings, _ := l.Standings(t.Context()); standings[1].Levels[4] != (store.Tally{Drawn: 1, Lost: 3}) {
		t.Errorf("got %+v", standings[1])
	}
}
