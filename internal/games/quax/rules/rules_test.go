package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/games/quax/rules"
)

func wantResult(t *testing.T, s game.State, moves string, want game.Result) {
	t.Helper()
	s = gametest.Play(t, s, moves)
	if s.Outcome().Result != want {
		t.Errorf("after %s got %s, want %s, in\n%s", moves, s.Outcome().Result, want, s.Diagram())
	}
}

func refuses(t *testing.T, s game.State, move, reason string) {
	t.Helper()
	_, err := s.Play(move)
	gametest.WantError(t, err, reason)
}

func TestBlackJoinsTheRanksAndWhiteTheFiles(t *testing.T) {
	s := quaxtest.Position(t, "", `
		. b .
		w . w
		. b .`)
	wantResult(t, s, "b2", game.BlackWon)
	wantResult(t, s, "a1 b2", game.WhiteWon)
	wantResult(t, s, "a1 a3 c1", game.Ongoing)
}

func TestDiagonalStonesNeedTheirOwnTile(t *testing.T) {
	s := quaxtest.Position(t, "", `
		b . .
		. b .
		. b .`)
	wantResult(t, s, "a3b2", game.BlackWon)
	wantResult(t, s, "c1 a3b2 c2", game.Ongoing)
	refuses(t, gametest.Play(t, s, "c1 a3b2"), "a2b3", "already holds White's tile")
	refuses(t, s, "b2", "already holds Black's stone")
}

func TestATileMayComeBeforeItsStones(t *testing.T) {
	wantResult(t, quaxtest.Position(t, "", `
		. . .
		. b .
		. b .`), "b2c3 a1 c3", game.BlackWon)
}

func TestTaylorsTileNeedsTwoOwnStones(t *testing.T) {
	s := quaxtest.Position(t, quaxtest.Taylor, `
		b . w
		. b .
		. b w`)
	wantResult(t, s, "a3b2", game.BlackWon)
	refuses(t, s, "b2c3", "needs two of your stones")
	refuses(t, gametest.Play(t, s, "a1"), "a3b2", "needs two of your stones")
}

func TestTheSwapExchangesSeatsAndLeavesTheBoard(t *testing.T) {
	start := quaxtest.Rules(t, "size = 4").Start()
	s := gametest.Play(t, start, "b3 swap")
	if s.Turn() != game.White || game.SeatToMove(s) != game.First {
		t.Errorf("%s and seat %d are to move", s.Turn(), game.SeatToMove(s))
	}
	if got := gametest.Play(t, s, "c2 b3c4").Position(); got != "4/1b2/2w1/4 1b1/3/3 w swapped" {
		t.Errorf("got %s", got)
	}
	refuses(t, s, "swap", "already swapped")
	refuses(t, start, "swap", "only White")
	refuses(t, gametest.Play(t, start, "a1 b1 c1"), "swap", "first turn")
}

func TestWithoutThePieRule(t *testing.T) {
	s := gametest.Play(t, quaxtest.Rules(t, "size = 3\npie_rule = false").Start(), "b2")
	refuses(t, s, "swap", "no pie rule")
	if s.Position() != "3/1b1/3 2/2 w -" {
		t.Errorf("got %s", s.Position())
	}
	_, err := s.Rules().SetUp("3/1b1/3 2/2 w open")
	gametest.WantError(t, err, "pie rule: these rules have none")
}

func TestSpellingsOfATile(t *testing.T) {
	start := quaxtest.Rules(t, "").Start()
	for _, spelling := range []string{"j10k11", "k11j10", "j11k10", "k10-j11", "J10-K11", "R-J11", "r-j11"} {
		if got := gametest.Play(t, start, spelling).Last().Move; got != "j10k11" {
			t.Errorf("%s is read as %s", spelling, got)
		}
	}
	for moves, want := range map[string]string{
		"f6 a1 g5 a2 R-F6":             "f6g5",
		"f6 a1 g5 a2 f5 a3 g6 a4 f6g5": "f5g6",
		"a1 f6 a2 g5 f6g5":             "f5g6",
	} {
		if got := gametest.Play(t, start, moves).Last().Move; got != want {
			t.Errorf("%s ends in %s, want %s", moves, got, want)
		}
	}
	for move, reason := range map[string]string{
		"f6f7": "not diagonal neighbors", "R-K5": "no rhombus", "R-A1": "no rhombus",
		"l1": "off the board", "f6g7h8": "not a move", "6f": "not a move",
	} {
		refuses(t, start, move, reason)
	}
}

func TestMalformedPositionsAndRules(t *testing.T) {
	for position, want := range map[string]string{
		"3/3/3 2/2 b":          "needs 4 fields",
		"2/2 1 b -":            "from 3 to 15",
		"3/4/3 2/2 b -":        "rank 2 has 4 cells",
		"3/3/3 3/3 b -":        "tiles: they must be 2×2",
		"3/1x1/3 2/2 b -":      "rank 2: 'x' is neither",
		"3/3/3 2/2 b swaped":   `did you mean "swapped"`,
		"3/3/3 2/2 black open": "side to move",
	} {
		_, err := quaxtest.Rules(t, "").SetUp(position)
		gametest.WantError(t, err, want)
	}
	for body, want := range map[string]string{
		"size = 16": "line 2: size: must be from 3 to 15", "pierule = true": `did you mean "pie_rule"`,
		"tiles = 'between_stones'": `did you mean "between-stones"`,
	} {
		_, err := quaxtest.Rules(t, "").Game().ParseRules("game = 'quax'\n" + body)
		gametest.WantError(t, err, want)
	}
}

func TestAFullBoardHasExactlyOneWinner(t *testing.T) {
	for size := rules.MinSize; size <= rules.MaxSize; size++ {
		p := quaxtest.Rules(t, fmt.Sprint("size = ", size)).Set.Start()
		gametest.Check(t, func(rt *rapid.T) {
			random := rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0))
			var stones, tiles rules.Set
			for point := range p.Octagons.All() {
				if random.IntN(2) == 0 {
					stones = stones.Or(rules.Only(point))
				}
				if random.IntN(2) == 0 {
					tiles = tiles.Or(rules.Only(point).And(p.Rhombi))
				}
			}
			black := rules.Flood(p.Edges[0][0], stones, tiles).And(p.Edges[0][1]).Any()
			otherStones, otherTiles := p.Octagons.Without(stones), p.Rhombi.Without(tiles)
			white := rules.Flood(p.Edges[1][0], otherStones, otherTiles).And(p.Edges[1][1]).Any()
			if black == white {
				rt.Fatalf("size %d: Black connected: %t, White connected: %t", size, black, white)
			}
		})
	}
}

func TestUndoRestoresAndNotationReadsBack(t *testing.T) {
	gametest.Check(t, func(rt *rapid.T) {
		tiles := rapid.SampledFrom([]string{"", quaxtest.Taylor}).Draw(rt, "tiles")
		size := rapid.IntRange(rules.MinSize, rules.MaxSize).Draw(rt, "size")
		p := quaxtest.Rules(t, fmt.Sprint(tiles, "size = ", size)).Set.Start()
		for moves := p.AppendMoves(nil); len(moves) > 0; moves = p.AppendMoves(nil) {
			m, before := rapid.SampledFrom(moves).Draw(rt, "move"), p
			if read, err := p.ParseMove(p.Spell(m)); read != m || err != nil {
				rt.Fatalf("%s in %s: %v", p.Spell(m), p.String(), err)
			}
			p.Revert(p.Apply(m))
			if p != before {
				rt.Fatalf("%s became %s", before.String(), p.String())
			}
			p.Apply(m)
			if again, err := p.Rules().ParsePosition(p.String()); again != p {
				rt.Fatalf("%s does not read back: %v", p.String(), err)
			}
		}
		if _, won := p.Winner(); !won {
			rt.Fatalf("no move and no winner in %s", p.String())
		}
	})
}

func TestTheChainIsAShortestPath(t *testing.T) {
	s := gametest.Play(t, quaxtest.Position(t, "", `
		. . b .
		b . b b
		b b . .
		. b . .`), "b2c3")
	got := game.Map(quaxtest.Concrete(t, s).Chain(), rules.Point.String)
	if !slices.Equal(got, []string{"b1", "b2", "c3", "c4"}) {
		t.Errorf("got %v", got)
	}
}

func TestGapCountsTheStonesAndTilesStillNeeded(t *testing.T) {
	s := quaxtest.Position(t, "", `
		. . b .
		w w . w
		. b . .
		. b . .`)
	for moves, want := range map[string]int{
		"":           2, // c3 and either c2 or a tile
		"c3 a1":      1,
		"c3 a1 b2c3": 0,
		"a1 c3":      rules.NoWay,
	} {
		p := quaxtest.Concrete(t, gametest.Play(t, s, moves))
		if got := p.Gap(game.Black, p.Edges[game.Black][0], p.Edges[game.Black][1]); got != want {
			t.Errorf("after %q the gap is %d, want %d", moves, got, want)
		}
	}
}

func TestTheKeyTellsPositionsApart(t *testing.T) {
	seen := map[uint64]string{}
	for _, position := range []string{
		"3/3/3 2/2 b -", "3/3/3 2/2 w -", "4/4/4/4 3/3/3 b -",
		"3/3/b2 2/2 b -", "3/3/b2 2/2 w -", "3/3/w2 2/2 b -", "3/3/3 2/b1 b -", "3/3/3 2/w1 b -",
	} {
		p, err := quaxtest.Rules(t, "").Set.ParsePosition(position)
		if err != nil || seen[p.Key()] != "" {
			t.Fatalf("%s has the key of %s: %v", position, seen[p.Key()], err)
		}
		seen[p.Key()] = position
	}
}

func TestTheDiagramShowsTilesBetweenTheirStones(t *testing.T) {
	const want = `
 3   .   .   W
           w
 2   .   .   .
       b
 1   B   .   .

     a   b   c
`
	s := gametest.Play(t, quaxtest.Rules(t, "size = 3").Start(), "a1 c3 a1b2 b2c3")
	if got := "\n" + s.Diagram(); got != want {
		t.Errorf("got%s", got)
	}
}

func TestAFileWithoutABaseHasTheDefaults(t *testing.T) {
	standard := quaxtest.Rules(t, "")
	if got := gametest.Rules(t, standard.Game(), "game = 'quax'").Text(); got != standard.Text() {
		t.Errorf("got\n%s", got)
	}
}
