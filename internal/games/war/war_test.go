package war_test

import (
	"slices"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

func TestContract(t *testing.T)    { gametest.Suite(t, war.Game{}) }
func TestCases(t *testing.T)       { gametest.Cases(t, war.Game{}, "testdata/war.jsonl") }
func TestCustomCases(t *testing.T) { gametest.Cases(t, war.Game{}, "testdata/war-custom.jsonl") }
func TestPerft(t *testing.T)       { gametest.Perft(t, war.Game{}, 22, 484, 13574, 380747, 12275270) }

func TestEveryAcceptedFileCanBePlayed(t *testing.T) {
	for seed := range uint64(12) {
		gametest.CheckRules(t, wartest.RandomRules(t, seed), 1)
	}
}

func TestBattlefieldsAreTheSameUnderAHalfTurn(t *testing.T) {
	for _, set := range (war.Game{}).BuiltIns() {
		if set.ID == game.Standard || set.ID == "rulebook" {
			continue // the designer's own field
		}
		p := gametest.Rules(t, war.Game{}, set.Source).(war.Rules).Set.Start()
		files, ranks := p.Size()
		for tile := range p.Tiles().All() {
			opposite := rules.TileAt(files-1-tile.File(), ranks-1-tile.Rank())
			sameColor := p.At(tile) != 0 && p.At(tile).Color() == p.At(opposite).Color()
			if p.Height(tile) != p.Height(opposite) || p.KindAt(tile) != p.KindAt(opposite) || sameColor {
				t.Errorf("%s: %s and %s differ", set.ID, tile, opposite)
			}
		}
	}
}

func TestViewWarnsOfAnAttackOnTheCommander(t *testing.T) {
	b := wartest.Position(t, `
		. . . . C
		. . . . .
		A . . . .
		. . . . .
		c d . . t`)
	if got := b.View().(war.View).Armies[game.Black].Attackers; len(got) != 0 {
		t.Errorf("a shell that would be intercepted is no threat, got %v", got)
	}
	if got := b.Play("b1c1").View().(war.View).Armies[game.Black].Attackers; !slices.Equal(got, []string{"a3"}) {
		t.Errorf("got attackers %v", got)
	}
}

func TestViewCountsReloadInOwnTurns(t *testing.T) {
	b := wartest.Position(t, `
		. . . I C
		. . . . .
		. I . . .
		. . . . .
		c a . . .`)
	for _, step := range []struct {
		move  string
		waits int
	}{{"b1b3", 1}, {"e5e4", 1}, {"a1a2", 0}} {
		b = b.Play(step.move)
		pieces := b.View().(war.View).Pieces
		gun := pieces[slices.IndexFunc(pieces, func(p war.PieceView) bool { return p.Tile == "b1" })]
		if gun.Waits != step.waits {
			t.Errorf("after %s it waits %d, want %d", step.move, gun.Waits, step.waits)
		}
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
