package library_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"quarrel/internal/bot"
	"quarrel/internal/game/pgn"
	"quarrel/internal/play/library"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantImport(t *testing.T, l library.Library, text string, imported, skipped int) library.Report {
	t.Helper()
	report := l.Import(t.Context(), strings.NewReader(text), pgn.Assumptions{})
	if report.Imported != imported || report.Skipped != skipped || report.Refused > 0 || report.Stopped != "" {
		t.Errorf("got %+v, want %d imported and %d skipped", report, imported, skipped)
	}
	return report
}

func exported(t *testing.T, l library.Library) string {
	t.Helper()
	var text strings.Builder
	_, err := l.Export(t.Context(), store.Filter{}, 2, &text)
	must(t, err)
	return text.String()
}

func numberedGames(n int) string {
	var text strings.Builder
	for round := range n {
		fmt.Fprintf(&text, "[Variant \"Quax\"]\n[Round \"%d\"]\n\n1. f6 e5 *\n\n", round)
	}
	return text.String()
}

func TestAnInterruptedImportIsFinishedByTheNext(t *testing.T) {
	l := newLibrary(t)
	broken := io.MultiReader(strings.NewReader(numberedGames(150)), iotest.ErrReader(errors.New("cut off")))
	first := l.Import(t.Context(), broken, pgn.Assumptions{})
	if first.Imported < 100 || first.Stopped == "" {
		t.Fatalf("got %+v", first)
	}
	wantImport(t, l, numberedGames(250), 250-first.Imported, first.Imported)
	wantImport(t, l, numberedGames(250), 0, 250)
}

func TestImportsAtOnceAddEachGameOnce(t *testing.T) {
	l := newLibrary(t)
	var imports sync.WaitGroup
	for range 4 {
		imports.Go(func() { l.Import(t.Context(), strings.NewReader(numberedGames(250)), pgn.Assumptions{}) })
	}
	imports.Wait()
	if games := strings.Count(exported(t, l), "[Event "); games != 250 {
		t.Errorf("the library has %d games", games)
	}
}

func TestGamesThatOnlyResembleEachOtherAreBothKept(t *testing.T) {
	l := newLibrary(t)
	const original = "[Variant \"Quax\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n[Date \"2020.01.01\"]\n\n1. f6 {bold} e5 *"
	wantImport(t, l, original, 1, 0)
	for old, changed := range map[string]string{
		"Ann": "Anna", "01.01": "01.02", "bold": "rash", "e5": "e4", "*": "1-0", "f6": "f6 $1",
		"} e5":   "} e5 (1... a1)",
		"[White": "[Rules \"taylor\"]\n[White", "[Date": "[Board \"2\"]\n[Date",
	} {
		wantImport(t, l, strings.Replace(original, old, changed, 1), 1, 0)
	}
	wantImport(t, l, strings.ReplaceAll(original, "\n", "\r\n"), 0, 1)
}

func TestTwinsInOneFileAreBothKeptOnce(t *testing.T) {
	l := newLibrary(t)
	one := numberedGames(1)
	wantImport(t, l, one+one, 2, 0)
	wantImport(t, l, one+one, 0, 2)
	wantImport(t, l, one+one+one, 1, 2)
}

func TestAnEditedGameIsKnownAndADeletedOneIsNot(t *testing.T) {
	l := newLibrary(t)
	id := wantImport(t, l, numberedGames(1), 1, 0).FirstID
	record, stored, err := l.Open(t.Context(), id)
	must(t, err)
	record.Moves[0].Comment = "a {strong}\n  start " + strings.Repeat("and a long remark ", 20)
	must(t, l.Replace(t.Context(), id, stored.Saves, record))
	if known := wantImport(t, l, numberedGames(1), 0, 1).FirstSkippedID; known != id {
		t.Errorf("it is known as %q", known)
	}
	wantImport(t, l, exported(t, l), 0, 1)
	_, err = l.Store.Delete(t.Context(), store.Filter{})
	must(t, err)
	wantImport(t, l, numberedGames(1), 1, 0)
}

func TestALibraryKnowsTheExportOfItsPlayedGames(t *testing.T) {
	l := newLibrary(t)
	tables := live.NewManager(l.Games, bot.Roster{}, bot.NewPool(1), l.Store)
	defer tables.Close()
	clock := &gameplay.TimeControl{InitialMS: 300_000, IncrementMS: 2500}
	for _, setup := range []gameplay.Setup{{Game: "quax"}, {Game: "quax"}, {Game: "war", Rules: "mesa", Clock: clock}} {
		table, err := tables.Open(t.Context(), setup)
		must(t, err)
		// This takes a fingerprint, which the resignation outdates.
		l.Import(t.Context(), strings.NewReader(""), pgn.Assumptions{})
		must(t, table.Do(t.Context(), gameplay.Command{By: gameplay.Host, Action: gameplay.Resign{}}))
	}
	text := exported(t, l)
	const control = "[TimeControl \"300+2.5\"]\n"
	if strings.Count(text, "TimeControl") != 1 || !strings.Contains(text, control) {
		t.Errorf("got %s", text)
	}
	wantImport(t, l, text, 0, 3)
	wantImport(t, l, strings.Replace(text, control, "", 1), 0, 3)
}

func TestSearchFindsNamesCommentsAndTheGame(t *testing.T) {
	l := newLibrary(t)
	wantImport(t, l, "[Variant \"Quax\"]\n[White \"Jose\u0301\"]\n[Black \"Søren\"]\n\n"+
		"{Prologue} 1. f6 e5 ({Rather} 1... a1 {a Ladder, naïve}) *\n\n"+
		"[Variant \"War\"]\n[White \"Jos\u00e9\"]\n[Black \"Łukasz\"]\n\n*", 2, 0)
	for search, want := range map[string]int{
		"Jos\u00e9": 2, "Jose\u0301": 2, "JOSE": 2, "soren": 1, "SØREN": 1, "lukasz": 1, "quax": 1, "War jose": 1,
		"prologue": 1, "rather": 1, "ladder naive soren": 1, "ladder war": 0, "comment": 0, "variations": 0,
	} {
		found, _, err := l.Store.List(t.Context(), store.Filter{Search: search}, "", 10)
		if err != nil || len(found) != want {
			t.Errorf("%q found %d games, %v", search, len(found), err)
		}
	}
}
