package classic_test

import (
	"math"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/classic"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

func choose(t *testing.T, options classic.Options, diagram string) classic.Choice {
	t.Helper()
	return classic.New(options, 1).Choose(t.Context(), wartest.Concrete(t, wartest.Position(t, diagram).State), 0)
}

func TestEachPartOfAMovesScore(t *testing.T) {
	const diagram = `
		. . . . C
		. B . . .
		. . . . .
		. . . m .
		c i . . .`
	for _, c := range []struct {
		options classic.Options
		move    string
		score   float64
	}{
		{classic.Options{Depth: 1, Material: 2}, "d2b4", 2 * (5 - 4)},
		{classic.Options{Depth: 1, Approach: 1}, "a1b2", math.Sqrt2 / 10},
		{classic.Options{Depth: 1, Lead: 1}, "b1c1", 0.23},
	} {
		got := choose(t, c.options, diagram)
		if got.Move.String() != c.move || math.Abs(got.Score-c.score) > 1e-9 {
			t.Errorf("%+v: got %s for %g, want %s for %g", c.options, got.Move, got.Score, c.move, c.score)
		}
	}
	if got := choose(t, classic.Options{Depth: 1, Noise: 1}, diagram); got.Score <= 0 || got.Score > 0.1 {
		t.Errorf("noise alone scored %g", got.Score)
	}
}

func TestAnAttackAtTheLastDepthIsSearchedFurther(t *testing.T) {
	if got := choose(t, classic.Options{Depth: 1, Material: 1}, `
		. I . . C
		. . I . .
		. . . . .
		. . t . .
		c . . . .`); got.Move.String() == "c2c4" {
		t.Error("gave a Tank for a guarded Infantry")
	}
}

func TestARandomWalkGoesOnPastTheLastDepth(t *testing.T) {
	// Only Infantry can move, so every ply scores the same bonus, with alternating signs.
	const diagram = `
		. . . I C | 0 0 0 0 4
		. . . . . | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		c i . . . | 4 0 0 0 0`
	for length, want := range []float64{0.23, 0, 0.23} {
		options := classic.Options{Depth: 1, Lead: 1, WalkChance: 1, WalkLength: length}
		if got := choose(t, options, diagram); got.Score != want {
			t.Errorf("a walk of %d scored %g, want %g", length, got.Score, want)
		}
	}
}

func TestRatings(t *testing.T) {
	p := wartest.Concrete(t, wartest.Position(t, `
		. . . . C
		. . . . .
		T . . . t
		. . . . .
		c . . . .`).State)
	got := map[string]int{}
	for _, rating := range classic.New(classic.Defaults, 1).Rate(t.Context(), p) {
		got[rating.Move.String()] = rating.Percent
	}
	if got["e3e5"] != 100 || got["e3d3"] != 0 || got["a1b1"] < 10 || got["a1b1"] > 90 {
		t.Errorf("got %v", got)
	}
}

// minimax is the description of the bot, for material alone, with no cuts.
func minimax(p *rules.Position, depth int) float64 {
	if p.Outcome(1).Over() {
		return 0
	}
	best := math.Inf(-1)
	for _, m := range p.AppendMoves(nil) {
		score, effect := 0.0, p.EffectOf(m)
		if effect.Victim != rules.NoTile {
			score += float64(p.KindAt(effect.Victim).Value)
		}
		if effect.Spent {
			score -= float64(p.KindAt(m.From()).Value)
		}
		if depth > 1 || depth == 1 && m.Action() == rules.Attack {
			score -= minimax(p.After(m), depth-1)
		}
		best = max(best, score)
	}
	return best
}

func TestCutsKeepTheValueOfMinimax(t *testing.T) {
	for _, p := range selfPlay(t, 60)[20:] {
		got := classic.New(classic.Options{Depth: 2, Material: 1}, 1).Choose(t.Context(), p, 0).Score
		if want := minimax(p, 2); got != want {
			t.Errorf("%s: got %g, want %g", p, got, want)
		}
	}
}

func selfPlay(t testing.TB, plies int) (positions []*rules.Position) {
	t.Helper()
	bot := classic.New(classic.Defaults, 1)
	p := gametest.Standard(t, war.Game{}).(war.Rules).Set.Start()
	for len(positions) < plies && !p.Outcome(1).Over() {
		positions = append(positions, p)
		p = p.After(bot.Choose(t.Context(), p, 0).Move)
	}
	return positions
}

// BenchmarkChoose is the mean time of a move at depth 3, over the positions of a game against itself.
func BenchmarkChoose(b *testing.B) {
	positions, bot := selfPlay(b, 100), classic.New(classic.Defaults, 2)
	for i := 0; b.Loop(); i++ {
		bot.Choose(b.Context(), positions[i%len(positions)], 0)
	}
}
