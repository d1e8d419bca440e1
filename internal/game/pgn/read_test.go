package pgn_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/pgn"
)

// movetexts gives each game's moves, notes and result on one line, with " | " between games.
func movetexts(games []pgn.Game) string {
	return strings.Join(game.Map(games, func(g pgn.Game) string {
		_, moves, _ := strings.Cut(writtenAs(1, g), "\n\n")
		return strings.Join(strings.Fields(moves), " ")
	}), " | ")
}

func wantGames(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		games, err := readAll(c[0])
		if got := movetexts(games); err != nil || got != c[1] {
			t.Errorf("%q\n gave %s, and %v\n want %s", c[0], got, err, c[1])
		}
	}
}

func wantRefused(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		games, err := readAll(c[0])
		if err == nil || !strings.Contains(err.Error(), c[1]) || len(games) > 0 {
			t.Errorf("%q gave %s and %v, want %q", c[0], movetexts(games), err, c[1])
		}
	}
}

func wantWarning(t *testing.T, g pgn.Game, phrases ...string) {
	t.Helper()
	if len(g.Warnings) != 1 {
		t.Fatalf("got the warnings %v, want one with %q", g.Warnings, phrases)
	}
	gametest.WantError(t, g.Warnings[0], phrases...)
}

func readWith(t *testing.T, assumed pgn.Assumptions, text string) pgn.Game {
	t.Helper()
	for g, err := range (pgn.Reader{Games: reader.Games, Assumptions: assumed}).Read(strings.NewReader(text)) {
		if err != nil {
			t.Fatal(err)
		}
		return g
	}
	panic("a reader always yields")
}

func TestTheWaysInWhichAGameEnds(t *testing.T) {
	wantGames(t, [][2]string{
		{"a1 b2, c3 White resigns\n\nf6 g7", "1. a1 b2 2. c3 0-1 | 1. f6 g7 *"},
		{"a1 b2\nBlack resigned.\nf6 g7", "1. a1 b2 1-0 | 1. f6 g7 *"},
		{"a1 b2 Ann resigns\n\nf6 g7", "1. a1 b2 {Ann resigns} * | 1. f6 g7 *"},
		{"1. f6 e5*\n1. a1 b2", "1. f6 e5 * | 1. a1 b2 *"},
		{"1. f6 e5*\n\na1 b2", "1. f6 e5 * | 1. a1 b2 *"},
		{"1. f6 e5\n\n1. a1 b2", "1. f6 e5 * | 1. a1 b2 *"},
		{"1) f6 e5 2) g7\n1) a1 b2", "1. f6 e5 2. g7 * | 1. a1 b2 *"},
		{"f6 1-0\n1. a1 b2 2. c3\n1. d4", "1. f6 1-0 | 1. a1 b2 2. c3 * | 1. d4 *"},
		{"1. f6 e5* 1. a1 b2* {done}", "1. f6 e5 * | 1. a1 b2 {done} *"},
		{"1. f6 e5 1. a1 b2", "1. f6 e5 * | 1. a1 b2 *"},
		{"a1 b2 c3\n1. f6 g7", "1. a1 b2 2. c3 * | 1. f6 g7 *"},
		{"1) a1 b2 2) c3\n1. f6 g7", "1. a1 b2 2. c3 * | 1. f6 g7 *"},
		{"[Event \"x\"]\n1. f6 e5 2. g7\n\n1. a1 b2", "1. f6 e5 2. g7 * | 1. a1 b2 *"},
		{"1. f6 e5 g7 1-0\n2. a1 b2 c3 0-1", "1. f6 e5 2. g7 1-0 | 1. a1 b2 2. c3 0-1"},
		{"1... f6 2. e5 White resigns\n1... a1", "1. f6 e5 0-1 | 1. a1 *"},
		{"e1e5 g9g8 draw agreed\n\nf6 g7", "1. e1e5 g9g8 1/2-1/2 | 1. f6 g7 *"},
		{"1. f6 e5 2. g7 d4 as in game 1.\n3. a1", "1. f6 e5 2. g7 d4 3. a1 *"},
		{"*1. f6 e5*\n*2. g7*", "1. f6 e5 2. g7 *"},
		{"1. f6 swap 2. c3 d4 3. resign", "1. f6 swap 2. c3 d4 0-1"},
		{"1. f6 e5 2. resigns", "1. f6 e5 1-0"},
		{"1. f6 e5 resigns 0-1", "1. f6 e5 0-1"},
		{"1. f6 [White resigns] *", "1. f6 0-1"},
		{"1. f6 e5 White wins on time", "1. f6 e5 {White wins on time} 1-0"},
		{"1. f6 e5\nThis wins\n2. g7", "1. f6 e5 {This wins} 2. g7 *"},
		{"White resigns\n1. f6 e5", "1. f6 e5 *"},
		{"1. f6 e5 1:0", "1. f6 e5 1-0"},
		{"1. f6 e5 0 – 1", "1. f6 e5 0-1"},
		{"1. e1e5 ½:½", "1. e1e5 1/2-1/2"},
		{"[Result \"0:1\"] f6", "1. f6 0-1"},
		{"1. f6 1:05 e5 0:12", "1. f6 e5 *"},
	})
	wantRefused(t, [][2]string{
		{"1. f6 e5 White wins\n2. g7 d4", `line 1: the moves go on after "White wins"`},
		{"1. f6 e5*\n2. g7 d4", `line 1: the moves go on after "*"`},
		{"1. f6 1:0 1... e5", `line 1: the moves go on after "1:0"`},
		{"f6 e5* a1 b2", `move 2, "e5*": not a move`},
		{"1. f6 e5\n1. a1 b2 2. c3", "line 2: the move numbers start from 1 again"},
		{"7x7\n\n1. a1 b2", `"7x7": not a move`},
		{"1. f6 White resigns 1-0", `the moves end with 1-0, but the moves end with "White resigns"`},
	})
	if got := readOne(t, "1. f6 swap 2. resign").Outcome; got != game.Win(game.Black, "White resigned") {
		t.Errorf("got %v", got)
	}
}

func TestNoMoveGoesToTheWrongSide(t *testing.T) {
	const missing = "a move is missing or extra before the number "
	wantRefused(t, [][2]string{
		{"1. f6 0000 2. g7 e5", `move 2, "0000": this is a null move`},
		{"f6 Z0 g7", `move 2, "Z0": this is a null move`},
		{"1. f6 e5\n2.0000 g7", `line 2: move 3, "0000"`},
		{"f6 e5\n0000", "null move"},
		{"1. f6 e5 2. g7\n3. a1 a2", "line 2: " + missing + `"3."`},
		{"1) f6 e5 2) g7 3) a1", missing + `"3)"`},
		{"1 f6 e5\n2 g7\n3 a1 a2", missing + `"3"`},
		{"1. f6 e5 d4 2. g7", missing + `"2."`},
		{"1. f6 2. g7 e5", missing + `"2."`},
		{"1. f6 2. e5 4. g7", missing},
		{"1. f6 1... e5 2... g7", missing + `"2..."`},
		{"1. f6 e5 2. g7 3. resign", missing + `"3."`},
		{"1. f6 e5 (1... a1 2. a2 3. a3)", missing + `"3."`},
		{"1. f6 swap 2. c3 3. d4 e5", missing + `"3."`},
	})
	for _, text := range []string{
		"1. f6 swap 2. e5 g7 3. d4", "1. f6 swap e5 2. g7 d4", "1. f6 2. swap 3. e5 4. g7 5. d4",
		"1. f6 1. swap 2. e5 2. g7 3. d4", "1. f6 1. ... swap 2. e5 g7 d4", "1... f6 2. swap e5 3. g7 d4",
		"1. f6 swap e5 4. g7 d4", "1. f6 12 swap 3 2. e5 7 g7 3. d4", "1. f6\n1. swap\n1. e5\n1. g7\n1. d4",
	} {
		if g := readOne(t, text); len(g.Moves) != 5 || len(g.Warnings) > 0 {
			t.Errorf("%q gave %d moves and %v", text, len(g.Moves), g.Warnings)
		}
	}
	wantWarning(t, readOne(t, "1. f6 e5 2. g7 d4\n4. a1"), "game 1, line 2: the move numbers go from 2 to 4")
	wantWarning(t, readOne(t, "1. f6 swap\n1. e5 g7"), "line 2: each line is numbered 1")
	wantWarning(t, readOne(t, "5. f6 e5 6. g7"), "line 1: the move numbers start at 5")
	if g := readOne(t, "[FEN \"3/1b1/3 2/2 w -\"]\n5. a1"); len(g.Warnings) > 0 {
		t.Errorf("a game from a position gave %v", g.Warnings)
	}
}

func TestTwoListsAreNeverJoinedInSilence(t *testing.T) {
	const unclear = "this may be a new game"
	wantRefused(t, [][2]string{
		{"a1 b2, c3 and White gave up\n\nf6 g7", "line 3: " + unclear},
		{"a1 b2, c3 (White resigns)\n\nf6 g7", "line 3: " + unclear},
		{"a1 b2 c3\n\nOur second game\nf6 g7", "line 4: " + unclear},
		{"1. a1 b2 2. c3\nThat was quick\n\nf6 g7", "line 4: " + unclear},
	})
	for _, text := range []string{"a1 b2\n\nf6 g7", "a1 b2\nOur second game\nf6 g7", "a1 b2 and so on\n\tf6 g7"} {
		wantWarning(t, readOne(t, text), "the moves go on after a gap")
	}
	for _, text := range []string{
		"1. a1 b2\n\nNow it gets hard\n\n2. f6 g7", "1. a1 (a bold start)\n\nb2 2. f6 g7", "a1 (a bold start) b2 f6 g7",
		"Our game\n\na1 b2\nf6 g7\n\nThanks for it", "[Event \"x\"]\n\na1 b2\n\nf6 g7",
	} {
		if g := readOne(t, text); len(g.Moves) != 4 || len(g.Warnings) > 0 {
			t.Errorf("%q gave %d moves and %v", text, len(g.Moves), g.Warnings)
		}
	}
}

func TestRemarksAreKeptAsComments(t *testing.T) {
	wantGames(t, [][2]string{
		{"1. f6 ;-) e5\ng7", "1. f6 {-) e5} g7 *"},
		{"1. f6 e5 ;(g7 is safer)\n2. d4", "1. f6 e5 {(g7 is safer)} 2. d4 *"},
		{"1. f6 e5;(g7)\n2. d4", "1. f6 e5 {(g7)} 2. d4 *"},
		{"f6 e5 ; g7\nd4", "1. f6 e5 {g7} 2. d4 *"},
		{"f6 ; e5 ; g7", "1. f6 e5 2. g7 *"},
		{"1;f6;e5\n2;g7;", "1. f6 e5 2. g7 *"},
		{"; f6 e5\n[Variant \"Quax\"]\n\n1. a1 *", "{f6 e5} 1. a1 *"},
		{"[Variant Quax] a1 *\n\n; f6 e5\n[Variant Quax] b2", "1. a1 * | {f6 e5} 1. b2 *"},
		{"1. f6 1-0\n{on time}\n[Variant Quax] b2", "1. f6 {on time} 1-0 | 1. b2 *"},
		{"1. f6 1-0\n\n{on\ntime}\n\n[Variant Quax] b2", "1. f6 {on time} 1-0 | 1. b2 *"},
		{"1. f6 1-0\n\n; on time", "1. f6 {on time} 1-0"},
		{"1. f6 1-0 (on time)\n{next} 1. b2", "1. f6 {on time} 1-0 | {next} 1. b2 *"},
		{"1. f6 e5 (a mistake) 2. g7", "1. f6 e5 {a mistake} 2. g7 *"},
		{"1. f6 e5 (well, g7\nis safer (really)) 2. d4", "1. f6 e5 {well, g7 is safer (really)} 2. d4 *"},
		{"1. f6 e5 (1... g7 (too slow)) 2. d4", "1. f6 e5 (1... g7 {too slow}) 2. d4 *"},
		{"f6 {see\n[Event \"A\"]\n[Round \"2\"]\n\n1. a1} e5", `1. f6 {see [Event "A"] [Round "2"] 1. a1} e5 *`},
		{"1. f6 +- e5 ± 2. g7!∓ d4-+ 3. a1 $1 +/= a2 =", "1. f6 $18 e5 $16 2. g7 $1 $17 d4 $19 3. a1 $1 $14 a2 $10 *"},
		{"1. g1g2+ +- e11e10+-", "1. g1g2+ $18 e11e10 $18 *"},
		{"Our game    f6 e5, g7 d4", "1. f6 e5 2. g7 d4 *"},
		{"1. f6 *\n\n% Cannot be read: the game x, \"a1 b2\" {\n", "1. f6 *"},
	})
	wantRefused(t, [][2]string{
		{"Our game f6 e5, g7 d4", "an octagon such as f6"},
		{"Our game f6 e5, g7 d4", "put a title on a line of its own, and a remark in braces (read as standard Quax)"},
		{"1. g1g2+=", "not a move"},
	})
}

func TestAnUnclosedCommentDoesNotRunToTheNextGamesBrace(t *testing.T) {
	games, err := readAll("[Variant \"Quax\"]\n1. f6 {oh\n\n[Variant \"Quax\"]\n1. a1 {fine} b2 *")
	gametest.WantError(t, err, "game 1, line 2: a comment opens")
	if got := movetexts(games); got != "1. a1 {fine} b2 *" {
		t.Errorf("got %s", got)
	}
}

func TestAVariationWithANullMoveBecomesAComment(t *testing.T) {
	for _, null := range []string{"--", "0000", "Z0"} {
		g := readOne(t, "1. f6 e5 (1... "+null+"\n2. g7) 2. a1")
		wantWarning(t, g, "line 1: a variation has a null move")
		want := "1. f6 e5 {Variation with a null move: 1... " + null + " 2. g7} 2. a1 *"
		if got := movetexts([]pgn.Game{g}); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestTagsKeepTheirValues(t *testing.T) {
	for tags, want := range map[string]string{
		`[Site "D:\new\club\"]`:                       `D:\new\club\`,
		`[Site "D:\new"]`:                             `D:\new`,
		`[Site "\\server\games\"] [Event "x"]`:        `\\server\games\`,
		`[Site "D:\\new \"club\""]`:                   `D:\new "club"`,
		`[Site "the "Crown" inn"]`:                    `the "Crown" inn`,
		`[Site "a\nb"] [QuarrelFormat "1"]`:           "a\nb",
		"[Site \"The Crown,\n   Leeds\"]":             "The Crown, Leeds",
		"[Site\n\"Leeds\"\n]":                         "Leeds",
		"[Site \"Leeds]\n[Event \"x\"]":               "Leeds",
		"[Event \"x\"]\n[Site \"a\"]\n[Site \"b\"]":   "a, b",
		`[Site_3of3 "c"] [Site "a"] [Site_2of3 " b"]`: "a bc",
	} {
		g := readOne(t, tags+"\n\n1. f6 e5 *")
		if got := g.Tag("Site"); got != want || len(g.Moves) != 2 {
			t.Errorf("%s gave %q and %d moves", tags, got, len(g.Moves))
		}
	}
	const annotated = "[Annotator \"Ann\"]\n\n[Annotator \"Bo\"]\n[Variant \"Quax\"]\n[FEN \"startpos\"]\n\n1. f6 *"
	if got := readOne(t, annotated).Tag("Annotator"); got != "Ann, Bo" {
		t.Errorf("got %q", got)
	}
	wantGames(t, [][2]string{
		{"[FEN \"startpos\"]\n\n1. f6 e5", "1. f6 e5 *"},
		{"[Event \"a\"]\n[Variant \"War\"]\n[Event \"b\"]\n[Variant \"Quax\"]\nf6", "* | 1. f6 *"},
	})
	wantRefused(t, [][2]string{
		{"[Event \"x\"]\n[White \"a\"]\n[White \"b\"]\nf6", `line 3: the White tag is given twice, as "a" and as "b"`},
		{`[Site "a"] [Site_2of3 "b"] f6`, `"Site_3of3" is missing`},
		{`[Site_2of2 "b"] f6`, `"Site" is missing`},
		{"[Event \"a\nb\"]\nf6 f6", "line 3"},
		{"[FEN \"3/3\"]\nf6 e5", "stones"},
	})
}

const blackWinsOn3 = "[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n\n1. a1 b1 2. a2 b2 3. a3 1-0"

func TestAResultThatTheBoardContradictsIsNamed(t *testing.T) {
	g := readWith(t, pgn.Assumptions{Size: 3}, blackWinsOn3)
	wantWarning(t, g, "line 3: the Result tag says 1-0, but Black wins on the board", "--by-seat")
	if g.Outcome.Result != game.BlackWon || g.Players != [2]string{"Bo", "Ann"} {
		t.Errorf("got %v, %q", g.Outcome, g.Players)
	}
}

func TestARecordMayBeReadBySeat(t *testing.T) {
	for text, winner := range map[string]game.Result{
		blackWinsOn3:                         game.BlackWon,
		`[White "Ann"] a1 b1 1-0`:            game.BlackWon,
		`[White "Ann"] a1 swap b1 1-0`:       game.WhiteWon,
		`[White "Ann"] a1 b1 White resigns`:  game.BlackWon,
		`[Black "Ann"] [QuarrelFormat 1] a1`: game.Ongoing,
	} {
		g := readWith(t, pgn.Assumptions{Size: 3, BySeat: true}, text)
		if g.Outcome.Result != winner || g.Players[game.First] != "Ann" || len(g.Warnings) > 0 {
			t.Errorf("%q gave %v, %q, %v", text, g.Outcome, g.Players, g.Warnings)
		}
	}
}

func TestAListMayBeOfAnySize(t *testing.T) {
	const wonOn7 = "a1 b1 a2 b2 a3 b3 a4 b4 a5 b5 a6 b6 a7"
	unsized := readOne(t, wonOn7)
	wantWarning(t, unsized, "on a board of 7×7, these moves end with a win for Black", "--size 7")
	if fitting, current := unsized.Sizes(); fitting[0] != 7 || current != 11 {
		t.Errorf("it fits %v, and was read on %d", fitting, current)
	}
	sized := readWith(t, pgn.Assumptions{Size: 7}, `[Rules "taylor"] `+wonOn7)
	if sized.Outcome.Result != game.BlackWon || sized.Final.Rules().Name() != "Taylor" || len(sized.Warnings) > 0 {
		t.Errorf("got %v under %s, with %v", sized.Outcome, sized.Final.Rules().Name(), sized.Warnings)
	}
	if g := readWith(t, pgn.Assumptions{Size: 11}, wonOn7); g.Outcome.Over() || len(g.Warnings) > 0 {
		t.Errorf("got %v, with %v", g.Outcome, g.Warnings)
	}
	for _, tag := range []string{`[Size "7"]`, `[BoardSize "7x7"]`} {
		if g := readWith(t, pgn.Assumptions{Size: 9}, tag+wonOn7); g.Outcome.Result != game.BlackWon || g.Unsized {
			t.Errorf("%s gave %v", tag, g.Outcome)
		}
	}
	wantRefused(t, [][2]string{
		{"f6 m13", "the moves fit a board of 13×13"},
		{`[Size "7x9"] f6`, "the Size tag: the board must be square"},
		{`[Size "99"] f6`, "the Size tag: size must be from 3"},
	})
	if g := readWith(t, pgn.Assumptions{Size: 7}, written(readOne(t, "k11"))); g.Unsized {
		t.Error("a record of ours has its size")
	}
}

func TestAHugeGameIsRefusedBeforeItsEnd(t *testing.T) {
	for _, piece := range []string{"f6 ", "{a comment}\n", "{an unclosed one\n"} {
		start := strings.NewReader(strings.Repeat(piece, 2*pgn.MaxSize/len(piece)))
		for _, err := range reader.Read(io.MultiReader(start, iotest.ErrReader(errors.New("read to the end")))) {
			gametest.WantError(t, err, "game 1", "limit of 1024 KB")
			break
		}
		if start.Len() == 0 {
			t.Errorf("all of %q was read", piece)
		}
	}
}
