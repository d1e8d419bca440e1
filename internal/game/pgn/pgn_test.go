package pgn_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/pgn"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
)

var reader = pgn.Reader{Games: game.Catalog{war.Game{}, quax.Game{}}}

func mainLine(g pgn.Game) []string {
	return game.Map(g.Moves, func(m pgn.Move) string { return m.Move })
}

func readAll(text string) (games []pgn.Game, err error) {
	for g, fault := range reader.Read(strings.NewReader(text)) {
		err = errors.Join(err, fault)
		if fault == nil {
			games = append(games, g)
		}
	}
	return games, err
}

func readOne(t *testing.T, text string) pgn.Game {
	t.Helper()
	games, err := readAll(text)
	if err != nil || len(games) != 1 {
		t.Fatalf("got %d games and %v from:\n%s", len(games), err, text)
	}
	return games[0]
}

func written(games ...pgn.Game) string { return writtenAs(pgn.Format, games...) }

func writtenAs(format int, games ...pgn.Game) string {
	var text strings.Builder
	for _, g := range games {
		_ = g.WriteFormat(&text, format)
	}
	return text.String()
}

func TestFormat1ReadsAndIsWrittenAlike(t *testing.T) {
	sample, err := os.ReadFile("testdata/format1.pgn")
	if err != nil {
		t.Fatal(err)
	}
	games, err := readAll(string(sample))
	if got := writtenAs(1, games...); err != nil || got != string(sample) {
		t.Fatalf("got %v and:\n%s", err, got)
	}
	swapped := games[0]
	players := [2]string{`Ann "the Wall" \ Lee`, "<b>Bo</b>"}
	if swapped.Players != players || swapped.Outcome != game.Win(game.Black, "White resigned") {
		t.Errorf("got %q, %v", swapped.Players, swapped.Outcome)
	}
	want := pgn.Move{Move: "swap", Glyphs: []int{1}, Comment: "of course", Variations: [][]pgn.Move{{
		{Move: "b2", Preface: "or else"},
		{Move: "b3", Variations: [][]pgn.Move{{{Move: "c2", Comment: "deep"}}}},
		{Move: "c2"},
	}}}
	if !reflect.DeepEqual(swapped.Moves[1], want) || swapped.Intro != "A short one." {
		t.Errorf("got %+v", swapped.Notes)
	}
}

func TestAListReadsAlikeHoweverItIsTyped(t *testing.T) {
	const clean = "f6 swap e5 k10 j11k10"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		clean,
		wide,
		"\ufeff" + clean,
		strings.ToUpper(clean),
		"f6\u00a0swap\r\ne5\u00a0k10\r\nj11k10\r\n",
		"f6\rswap\re5\rk10\rj11k10",
		"f6, swap, e5, k10, j11–k10.",
		"f6; swap; e5; k10; R-J11",
		"f6,swap,e5,k10,j11k10",
		"1. f6 swap 2. e5 k10 3. j11k10 *",
		"1.f6 1...swap 2.e5 2…k10 3.j11k10",
		"1) f6 2) swap 3) e5 4) k10 5) j11k10",
		"7 f6 swap\n9 e5 k10\n1: j11k10",
		"f6! swap?! e5 $3 k10 {fine\n(really)} j11k10 ; a stone on f7 is better",
		"Ann v Bo (1-0), 2026-12-25\n\n" + clean + "\n\nBlack should have played f7 here :)\nThanks",
		"11x11 Quax\n" + clean + " and White is lost",
		"2nd game\n1. f6 swap\nNow it gets hard\n2. e5 k10\n3. j11k10 resigns",
		"Our game went 1. " + clean,
		"Moves: " + clean,
		"Black: f6\nWhite: swap\nWhite: e5\nBlack k10\nW j11k10",
		"| # | Black | White |\n|---|---|---|\n| 1 | f6 | swap |\n| 2 | e5 | k10 |\n| 3 | j11k10 | |",
		"* f6\n* swap\n- e5\n• k10\n> **j11k10**",
		"[code]" + clean + "[/code]",
		"```\n" + clean + "\n```",
		"f6 (0:05) swap (0:12) e5 k10 j11k10 :)",
		"1. " + clean + " [White resigns]\n;-)",
		"f6 {see\n[Round 2]\n} swap e5 k10 j11k10",
		"My best\n[variant “Quax”]\n[Result *]\n\n" + clean + " *\nThe end of f6.",
	} {
		if got := strings.Join(mainLine(readOne(t, text)), " "); got != "f6 swap e5 k10 j10k11" {
			t.Errorf("%q gave %s", text, got)
		}
	}
	got := mainLine(readOne(t, "1. G1G2+ e11-e10 2. g1g2– g9g8 3. g1g2 + g8g7 4. e1xe5!"))
	if fmt.Sprint(got) != "[g1g2+ e11e10 g1g2- g9g8 g1g2+ g8g7 e1e5]" {
		t.Errorf("got %s", got)
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	tooDeep := strings.Repeat(" (f6", pgn.MaxNesting+1) + strings.Repeat(")", pgn.MaxNesting+1)
	for text, phrase := range map[string]string{
		"":                                    "no game was found",
		"Dear diary, nothing today.":          "no game was found",
		"PK\x03\x04\x00\x00zip":               "not plain text",
		"f6 e5\nf6":                           `game 1, line 2: move 3, "f6": f6 already holds`,
		"e1e5 g9g8\ne5e6 e3e9":                `line 2: move 4, "e3e9": it is White's turn`,
		"e1e9":                                "Bomber moves",
		"f6 swpa":                             `"swpa": not a move`,
		"f6 e5\n2. swpa d4":                   `"swpa": not a move`,
		"f6 e5\nswpa d4 d5":                   `"swpa": not a move`,
		"f6\nswpa\ne5":                        `line 2: "swpa" stands among the moves`,
		"f6 e5\nthen came d4 here\nd5":        `line 2: "d4" stands among the moves`,
		"f6 e5\ndd4":                          `"dd4": not a move`,
		"f6 e5 d4x and so on":                 `"d4x": not a move`,
		"f6 e5\nf7 was better":                "start of a remark",
		"1. f6 e5\nf7, g7 were both better":   "start of a remark",
		"Black opens with f6\n1... e5":        "may be the first move",
		"1. f6 -- 2. e5":                      `"--": this is a null move`,
		"f6 " + strings.Repeat("()", 200_000): "more words than the limit",
		"f6 (e5 e5) d4":                       `move 2, "e5"`,
		"f6 (e5\nd4":                          "line 1: a variation opens",
		"f6 e5)":                              "closes no variation",
		"(e5) f6":                             "must follow",
		"f6\n{oh\nno":                         "line 2: a comment opens",
		"[Event \"x\"]\n*":                    "could be War or Quax",
		"[Variant \"Quacks\"]":                `line 1: the Variant tag: unknown game "Quacks"`,
		"[Variant War\ne1e5":                  "must be written as",
		"[QuarrelFormat \"3\"]":               "newer Quarrel",
		"[Result \"1-0\"] f6 0-1":             "but the moves end with 0-1",
		"[Variant War][FEN \"3/3\"]":          "the FEN tag: bad position",
		"[Variant War][Rules \"x\"]":          "unknown War rule set",
		"f6" + tooDeep:                        "limit of 100",
		strings.Repeat("f6 {long enough}\n", 100_000): "limit of 1024 KB",
		strings.Repeat("f6 ", pgn.MaxSize):            "limit of 1024 KB",
	} {
		games, err := readAll(text)
		if err == nil || !strings.Contains(err.Error(), phrase) || len(games) > 0 {
			t.Errorf("%.50q gave %d games and %v, want %q", text, len(games), err, phrase)
		}
	}
}

func TestABadGameSparesTheOthers(t *testing.T) {
	games, err := readAll(`[Variant "Quax"]
f6 f6 e5 1-0
[Variant "War"]
e1e5 {never closed
[Variant "Quax"]

[Variant "Quax"]
a1 (b2 *
[Variant "War"] e1e5 0-1 [Variant "Quax"] c3 1-0
d4 *`)
	gametest.WantError(t, err, "game 1, line 2", "game 2, line 4", "game 4, line 8")
	if got := fmt.Sprint(game.Map(games, mainLine)); got != "[[] [e1e5] [c3] [d4]]" {
		t.Errorf("got %s", got)
	}
}

func TestACollectionMayBeJoinedFromFilesOfTwoEncodings(t *testing.T) {
	games, err := readAll("[Black \"José\"] f6 *\n[Black \"Zoë and Jos\xe9\"]\nf6 *\n[Black \"Jos\xe9\"] f6 *")
	gametest.WantError(t, err, "game 2, line 2", "mixes UTF-8 with another encoding")
	if got := game.Map(games, func(g pgn.Game) string { return g.Players[0] }); fmt.Sprint(got) != "[José José]" {
		t.Errorf("got %s", got)
	}
}

func TestWhereOneListEndsAndTheNextBegins(t *testing.T) {
	for text, want := range map[string]string{
		"1. f6 e5 2. d4\n\n1. a1 b2":                        "[3 none 2 none]",
		"1. f6\n1. e5\n1. d4":                               "[3 none]",
		"Game 1: f6 e5 1-0\nGame 2: a1 b2 c3 0-1":           "[2 white 3 black]",
		"f6 e5\nResult: 1-0\n\nf6\nBlack wins 0-1":          "[2 white 1 black]",
		"f6 *\n" + strings.Repeat("x", 3<<20) + "\n*\na1 *": "[1 none 1 none]",
	} {
		games, _ := readAll(text)
		got := game.Map(games, func(g pgn.Game) string { return fmt.Sprint(len(g.Moves), " ", g.Outcome.Result) })
		if fmt.Sprint(got) != want {
			t.Errorf("%.60q gave %s", text, got)
		}
	}
	if got := readOne(t, "f6 1-0 {on time}").Moves[0].Comment; got != "on time" {
		t.Errorf("the comment after the result became %q", got)
	}
}

func TestNothingIsMadeThatCouldNotBeRead(t *testing.T) {
	start := gametest.Standard(t, quax.Game{}).Start()
	_, err := pgn.New(start, pgn.Notes{Intro: strings.Repeat("x", pgn.MaxSize)}, [2]string{}, game.Unfinished)
	gametest.WantError(t, err, "limit of 1024 KB")
	var text strings.Builder
	text.WriteString("[Variant Quax]")
	for i := range pgn.MaxTags {
		fmt.Fprintf(&text, `[Tag%d "x"]`, i)
	}
	if again := readOne(t, written(readOne(t, text.String()))); len(again.Tags) != pgn.MaxTags {
		t.Errorf("got %d tags", len(again.Tags))
	}
}

func TestADefaultAppliesOnlyToRecordsWithoutRulesOfTheirOwn(t *testing.T) {
	skirmish, _ := game.BuiltInRules(war.Game{}, "skirmish")
	var names []string
	withDefault := pgn.Reader{Games: reader.Games, Assumptions: pgn.Assumptions{Default: skirmish.Start()}}
	for g, err := range withDefault.Read(strings.NewReader("b1b4 *\n[Variant War][QuarrelFormat 1] e1e5")) {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, g.Final.Rules().Name())
	}
	if fmt.Sprint(names) != "[Skirmish Standard]" {
		t.Errorf("got %s", names)
	}
}

func TestAnyGameUnderAnyRulesReadsBack(t *testing.T) {
	for seed := range uint64(20) {
		var rules game.Rules = wartest.RandomRules(t, seed)
		if seed%2 == 0 {
			rules, _ = game.VariedRules(quax.Game{}, "taylor", map[string]float64{"size": float64(3 + seed%13)})
		}
		states := gametest.RandomGame(t, rules, seed, 200)
		start, moves := game.History(states[len(states)-1])
		notes := pgn.Notes{
			Moves: pgn.Plain(moves),
			Intro: "}\n[Event \"x\"]\n{",
			Tags:  []pgn.Tag{{Name: "Note", Value: "a\"] \\n\n; {"}},
		}
		g, err := pgn.New(start, notes, [2]string{"x'] f7", "[“AI”] {"}, game.Unfinished)
		if err != nil {
			t.Fatal(err)
		}
		for format, note := range map[int]string{1: g.Tag("Note"), 2: `a"] \n ; {`} {
			text := writtenAs(format, g)
			again := readOne(t, text)
			samePosition := again.Final.Position() == g.Final.Position()
			if writtenAs(format, again) != text || !samePosition || again.Tag("Note") != note {
				t.Fatalf("%s\nbecame\n%s", text, writtenAs(format, again))
			}
		}
	}
}

func TestWhateverIsReadCanBeWrittenAndReadAgain(t *testing.T) {
	pieces := []string{
		"f6", "e5", "swap", "e1e5", "g9g8", "1.", "2", "(", ")", "{", "}", ";", "\n", "\n", "*", "1-0", "$1", "?",
		"Black", "so", "[", `[Variant "Quax"]`, `[A "`, "é", "--", "White resigns", "±", "%", `"]`, "1:0", "\x1b",
	}
	rapid.Check(t, func(t *rapid.T) {
		games, _ := readAll(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "words"), " "))
		again, err := readAll(written(games...))
		if len(games) > 0 && (err != nil || written(again...) != written(games...)) {
			t.Fatalf("%s\nbecame %v and\n%s", written(games...), err, written(again...))
		}
	})
}
