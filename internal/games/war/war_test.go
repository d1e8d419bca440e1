package war_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

func TestContract(t *testing.T)      { gametest.Suite(t, war.Game{}) }
func TestCases(t *testing.T)         { gametest.Cases(t, war.Game{}, "testdata/war.jsonl") }
func TestCustomCases(t *testing.T)   { gametest.Cases(t, war.Game{}, "testdata/war-custom.jsonl") }
func TestOptionCases(t *testing.T)   { gametest.Cases(t, war.Game{}, "testdata/war-options.jsonl") }
func TestTabletopCases(t *testing.T) { gametest.Cases(t, war.Game{}, "testdata/war-tabletop.jsonl") }
func TestPerft(t *testing.T)         { gametest.Perft(t, war.Game{}, 22, 484, 13574, 380747, 12275270) }

func TestTabletopPerft(t *testing.T) {
	start := gametest.Rules(t, war.Game{}, "game = 'war'\nbase = 'tabletop'").Start()
	for i, want := range []uint64{22, 484, 13508, 377054, 12076043} {
		if got := start.Perft(t.Context(), i+1); got != want {
			t.Errorf("perft %d is %d, want %d", i+1, got, want)
		}
	}
}

func TestEveryAcceptedFileCanBePlayed(t *testing.T) {
	for seed := range uint64(12) {
		gametest.CheckRules(t, wartest.RandomRules(t, seed), 1)
	}
}

func TestBattlefieldsAreTheSameUnderAHalfTurn(t *testing.T) {
	for _, set := range (war.Game{}).BuiltIns() {
		if slices.Contains([]string{game.Standard, "rulebook", "tabletop", "decisive"}, set.ID) {
			continue // the designer's own field
		}
		p := gametest.Rules(t, war.Game{}, set.Source).(war.Rules).Set.Start()
		files, ranks := p.Size()
		for tile := range p.Tiles().All() {
			opposite := rules.TileAt(files-1-tile.File(), ranks-1-tile.Rank())
			sameColor := p.At(tile) != 0 && p.At(tile).Color() == p.At(opposite).Color()
			sameGround := p.Height(tile) == p.Height(opposite) && p.Rules().MarkAt(tile) == p.Rules().MarkAt(opposite)
			if !sameGround || p.KindAt(tile) != p.KindAt(opposite) || sameColor {
				t.Errorf("%s: %s and %s differ", set.ID, tile, opposite)
			}
		}
	}
}

func TestAnOpeningAvoidsFightsWhereItCan(t *testing.T) {
	isPeaceful := func(p *rules.Position) bool { return p.Quiet() > 0 && len(p.AppendAttacks(nil)) == 0 }
	standard := wartest.Rules(t, "")
	for seed := range uint64(20) {
		for _, s := range game.States(standard.Opening(rand.New(rand.NewPCG(seed, 0)), 20))[1:] {
			if isPeaceful(wartest.Concrete(t, s)) {
				continue
			}
			before := wartest.Concrete(t, s.Previous())
			for _, m := range before.AppendMoves(nil) {
				if isPeaceful(before.After(m)) {
					t.Fatalf("in %s it plays %s, though %s is peaceful", before, s.Last().Move, m)
				}
			}
		}
	}
}

func TestTheGoalFollowsTheRules(t *testing.T) {
	for changes, want := range map[string]string{
		"":                                "Destroy White's Commander",
		"end.bare_commander_loses = true": "Destroy White's Commander, or its army",
	} {
		if got := wartest.Rules(t, changes).Goal(game.Black); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEachKindOfMoveIsToldInWords(t *testing.T) {
	b := wartest.Position(t, `
		. . D . . . C | 0 0 0 0 0 0 0
		. I . . . . . | 0 0 0 0 0 0 0
		. . . . . I . | 0 0 0 0 0 0 0
		. a . . . . I | 0 0 0 0 0 0 0
		. . . m . . . | 0 0 0 0 0 0 0
		. . . . . a t | 1 0 0 0 0 0 0
		e c b . . . . | 0 0 0 0 0 0 0`)
	for move, want := range map[string]string{
		"b1b2":  "Black's Commander moves from b1 to b2",
		"a1a2+": "Black's Excavator raises a2 to height 2",
		"a1a2-": "Black's Excavator lowers a2 to height 0",
		"g2g4":  "Black's Tank takes the Infantry on g4",
		"f2f5":  "Black's Artillery shells the Infantry on f5",
		"d3f5":  "Black's Missile blows up the Infantry on f5",
		"b4b6":  "Black's Artillery shells b6: the Air Defense intercepts, and is destroyed",
	} {
		if got := b.Play(move).Last().Text; got != want {
			t.Errorf("%s: got %q, want %q", move, got, want)
		}
	}
	const want = "Black's Bomber is intercepted at c6, and destroyed with the Air Defense"
	if got := b.Play("c1c2 g7g6 c2c6").Last().Text; got != want {
		t.Errorf("got %q", got)
	}
}

func BenchmarkPerft(b *testing.B) {
	start := gametest.Standard(b, war.Game{}).Start()
	var leaves uint64
	for b.Loop() {
		leaves += start.Perft(b.Context(), 5)
	}
	b.ReportMetric(float64(leaves)/b.Elapsed().Seconds(), "leaves/s")
}
