package pgn_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/pgn"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/randomrules"
)

var update = flag.Bool("update", false, "rewrite the records that other programs' parsers are tested on")

var standardTag = regexp.MustCompile(`^\[\w+ "([^"\\]|\\["\\])*"\]$`)

// wantStandard checks what PGN asks of every line.
func wantStandard(t *testing.T, text string) {
	t.Helper()
	for line := range strings.Lines(text) {
		content := strings.TrimSuffix(line, "\n")
		badTag := strings.HasPrefix(line, "[") && !standardTag.MatchString(content)
		if len(line) > 255 || badTag || line[0] == '%' || strings.ContainsFunc(content, unicode.IsControl) {
			t.Fatalf("this line of %d bytes is not standard: %q", len(line), line)
		}
	}
}

func TestFormat2ReadsAndIsWrittenAlike(t *testing.T) {
	sample, err := os.ReadFile("testdata/format2.pgn")
	if err != nil {
		t.Fatal(err)
	}
	wantStandard(t, string(sample))
	games, err := readAll(string(sample))
	if got := written(games...); err != nil || got != string(sample) || len(games) != 3 {
		t.Fatalf("got %v and:\n%s", err, got)
	}
	if name := games[0].Final.Rules().Name(); name != "Small | quick" {
		t.Errorf("the rules are named %q", name)
	}
	link := "https://example.org/" + strings.Repeat("games/", 30)
	if g := games[1]; g.Final.Rules().Name() != "Skirmish" || g.Moves[1].Comment != link {
		t.Errorf("got %s and %q", g.Final.Rules().Name(), g.Moves[1].Comment)
	}
}

func TestAMoveAfterACommentHasItsNumber(t *testing.T) {
	if got := written(readOne(t, "f6 {so} e5 g7 $1 d4")); !strings.Contains(got, "1. f6 {so} 1... e5 2. g7 $1 d4 *") {
		t.Errorf("got %s", got)
	}
}

var awkwardTexts = []string{
	`Ann "the Wall" \ Lee\`,
	`D:\new\club "] [Event "x"]`,
	"two\nlines\r\n\n[Event \"x\"]\n% and\tmore",
	"Zoë \x1b[2J\u009b\x00\u2028 😀 ; {braces} (1-0) * |",
	strings.Repeat("四角と八角の盤", 30),
	strings.Repeat(`"\`, 150),
	strings.Repeat(`[Event "x"] % 1-0 `, 20),
}

// awkwardGames has each awkward text in every place, under rules of many lengths.
func awkwardGames(t *testing.T) (games []pgn.Game) {
	for i, text := range awkwardTexts {
		small, _ := game.VariedRules(quax.Game{}, "taylor", map[string]float64{"size": 8})
		random := gametest.Rules(t, war.Game{}, randomrules.File(uint64(i)))
		rules := []game.Rules{small, random, gametest.Standard(t, war.Game{})}[i%3]
		states := gametest.RandomGame(t, rules, uint64(i), 30)
		// A game that starts in the middle has a long position.
		start := states[len(states)/2]
		start, _ = rules.SetUp(start.Position())
		moves := pgn.Plain(start.Moves()[:1])
		if i%3 == 0 {
			// These are also moves of chess, which a chess program can read in full.
			start, moves = rules.Start(), pgn.Plain([]string{"e4", "e5", "d4"})
		}
		moves[0].Comment, moves[0].Glyphs = text, []int{1, 16}
		moves[0].Variations = [][]pgn.Move{{{Move: moves[0].Move, Preface: text}}}
		notes := pgn.Notes{Intro: text, Moves: moves, Tags: []pgn.Tag{
			{Name: "Round", Value: fmt.Sprint(i + 1)}, {Name: "Event", Value: text}, {Name: "Annotator", Value: text},
		}}
		g, err := pgn.New(start, notes, [2]string{text, "Bo"}, game.Win(game.Colors[i%2], text))
		if err != nil {
			t.Fatal(err)
		}
		games = append(games, g)
	}
	return games
}

func TestAwkwardTextIsWrittenAsStandardPGNAndReadsBack(t *testing.T) {
	for i, g := range awkwardGames(t) {
		wantStandard(t, written(g))
		again := readOne(t, written(g))
		if written(again) != written(g) || again.Final.Rules().Text() != g.Final.Rules().Text() {
			t.Errorf("%s\nbecame\n%s", written(g), written(again))
		}
		text := awkwardTexts[i]
		// Only control characters, braces and runs of spaces may change.
		if !strings.ContainsAny(text, "\n{") && !strings.HasSuffix(text, " ") {
			for _, got := range []string{again.Intro, again.Players[0], again.Tag("Event"), again.Outcome.Reason} {
				if got != text {
					t.Errorf("%q became %q", text, got)
				}
			}
		}
	}
}

// web/src/library/parsers.test.ts gives this file to two parsers of chess programs.
func TestTheRecordsForOtherParsersAreCurrent(t *testing.T) {
	const path = "testdata/awkward.pgn"
	want := written(awkwardGames(t)...)
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is stale (%v): run this test with -update", path, err)
	}
}
