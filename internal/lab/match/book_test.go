package match_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
)

const smallPosition = "3/1b1/3 2/2 w open"

func bookReader(t testing.TB) match.BookReader {
	return match.BookReader{Rules: quaxtest.Rules(t, "size = 3"), Plies: -1, MaxPlies: 6}
}

func TestEveryWayToWriteABookGivesTheSameOpenings(t *testing.T) {
	moves := match.Book{{Moves: []string{"b2", "swap"}}, {Moves: []string{"a1"}}}
	positions := match.Book{{Start: smallPosition}, {Start: smallPosition, Moves: []string{"a1"}}}
	for text, want := range map[string]match.Book{
		"b2 swap\na1":                                                                        moves,
		"# Mine\n\n  B2\tSWAP # even\nA1 \n\n":                                               moves,
		"position startpos moves b2 swap\nmoves a1":                                          moves,
		"# Mine\n1. b2\n1... swap\n1.a1":                                                     moves,
		"1. b2 swap\n1. a1":                                                                  moves,
		"[Event \"x\"]\n\n1. b2 {even} swap (a3) *\n\n1. a1 *":                               moves,
		"3/3/3 2/2 b open moves b2 swap\n\"startpos moves a1\"":                              moves,
		"'" + smallPosition + "'\nfen " + smallPosition + " moves a1":                        positions,
		"[FEN \"" + smallPosition + "\"]\n\n*\n\n[FEN \"" + smallPosition + "\"]\n\n1. a1 *": positions,
	} {
		if got, err := bookReader(t).Read(t.Context(), text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestABadOpeningIsNamedWithItsLine(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector makes a million lines slow")
	}
	const standard = "[Variant \"Quax\"]\n[QuarrelFormat \"2\"]\n\n1. a1 *"
	for text, want := range map[string][]string{
		"a1\n\n# Next\na1 a1":                             {"line 4", `move 2, "a1"`},
		"a1\n3/3 2/2 b open":                              {"line 2", "bad position"},
		"b2/b2/b2 2/2 w -":                                {"line 1", "the game is over"},
		"a1\na1 b1 a2 b2 a3":                              {"line 2", "--opening-plies"},
		"a1 a2 b1 b2 c1 a3":                               {"line 1", "--max-plies"},
		"1. a1 *\n\n1. a1 b1\n2. z9 *":                    {"line 4", "z9"},
		"1. a1 *\n\n1. a1 b1 2. a2 b2 3. a3":              {"line 3", "these moves end the game"},
		"1. a1 *\n\n" + standard:                          {"line 3", "other rules (Standard)"},
		"[Variant \"War\"]\n\n1. e1e5 *":                  {"line 1", "War"},
		"# Nothing yet\n":                                 {"no openings"},
		strings.Repeat("startpos\n", match.MaxOpenings+1): {"limit of 1000000"},
	} {
		_, err := bookReader(t).Read(t.Context(), text)
		gametest.WantError(t, err, want...)
	}
}

func TestWholeGamesServeAsOpeningsWhenTheyAreCut(t *testing.T) {
	reader := bookReader(t)
	reader.Plies = 2
	got, err := reader.Read(t.Context(), "1. a1 b1 2. a2 b2 3. a3 0-1")
	if want := (match.Book{{Moves: []string{"a1", "b1"}}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOpeningsServeAVariantOfTheirRules(t *testing.T) {
	variant := gametest.Rules(t, war.Game{}, "game = 'war'\nbase = 'standard'\nend = { quiet_plies = 50 }")
	reader := match.BookReader{Rules: variant, Plies: -1, MaxPlies: 100}
	got, err := reader.Read(t.Context(), "[Variant \"War\"]\n[QuarrelFormat \"2\"]\n\n1. e3e4 *")
	if want := (match.Book{{Moves: []string{"e3e4"}}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEveryPairingPlaysTheBookInOrderAndThenAgain(t *testing.T) {
	m := smallMatch(t, 6, "random", "classic", "level:1")
	m.Book = match.Book{{Moves: []string{"c3"}}, {Start: smallPosition}}
	results, report := play(t, match.Runner{Executor: match.Local(3)}, m)
	for i, result := range results {
		if want := m.Book[i/6%2]; result.Start != want.Start || !slices.Equal(result.Opening, want.Moves) {
			t.Errorf("game %d: %+v", i+1, result.Job)
		}
	}
	if len(results) != 18 || !strings.Contains(strings.Join(report.Warnings, ""), "only 2 openings") {
		t.Errorf("%d games, and %q", len(results), report.Warnings)
	}
}

func TestTheSameMovesFromOtherPositionsAreNoRepeat(t *testing.T) {
	a := match.Result{Moves: []string{"a1"}, Outcome: game.TooLong(1)}
	b := a
	b.Start = smallPosition
	if a.Fingerprint() == b.Fingerprint() {
		t.Error("the games count as one")
	}
}

func FuzzBook(f *testing.F) {
	f.Add("b2 swap # even\n'" + smallPosition + " moves a1'\nposition startpos")
	f.Add("[FEN \"" + smallPosition + "\"]\n\n1. a1 *\n\n1. b2")
	reader := bookReader(f)
	f.Fuzz(func(t *testing.T, text string) {
		book, err := reader.Read(t.Context(), text)
		if (err == nil) != (len(book) > 0) {
			t.Fatalf("%v, %v", book, err)
		}
		for _, opening := range book {
			job := match.Job{Start: opening.Start, Opening: opening.Moves}
			if state, err := (match.Result{Job: job}).Replay(reader.Rules); err != nil || state.Outcome().Over() {
				t.Fatalf("%v cannot be played on from: %v", opening, err)
			}
		}
	})
}
