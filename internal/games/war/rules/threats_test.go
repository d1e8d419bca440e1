package rules_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

// The search has quicker ways to ask what a piece can do than listing its moves. They must give the same answers.

func TestCanDestroyAgreesWithTheMoves(t *testing.T) {
	playRandomly(t, func(rt *rapid.T, p *rules.Position, moves []rules.Move) {
		var destroyed rules.Set
		for _, m := range moves {
			if m.Action() == rules.Attack && p.EffectOf(m).Victim == m.To() {
				destroyed = destroyed.Or(rules.Only(m.To()))
			}
		}
		for enemy := range p.Army(p.Turn().Other()).All() {
			if p.CanDestroy(p.Turn(), enemy, 0) != destroyed.Has(enemy) {
				rt.Fatalf("CanDestroy is wrong about %s in %s", enemy, p)
			}
		}
	})
}

func TestAReloadingGunThreatensOnlyOnceItIsLoaded(t *testing.T) {
	p := wartest.Concrete(t, wartest.Position(t, `
		. . . . C
		. I . . .
		. I . . .
		. . . . .
		c a . . .`).Play("b1b3").State)
	b4 := rules.TileAt(1, 3)
	if p.CanDestroy(game.Black, b4, 2) || !p.CanDestroy(game.Black, b4, 3) {
		t.Errorf("the gun in %s reloads in 3 plies", p)
	}
}

func TestScopeAgreesWithDestinationsAndCovers(t *testing.T) {
	playRandomly(t, func(rt *rapid.T, p *rules.Position, _ []rules.Move) {
		for from := range p.Occupied().All() {
			travels, covers := p.Scope(from, p.KindAt(from), p.At(from).Color())
			if travels.Without(p.Occupied()) != p.Destinations(from) || covers != p.Covers(from) {
				rt.Fatalf("Scope is wrong about %s in %s", from, p)
			}
		}
	})
}

func TestShieldedAgreesWithInterceptor(t *testing.T) {
	playRandomly(t, func(rt *rapid.T, p *rules.Position, _ []rules.Move) {
		shielded, alsoPassing := p.Shielded(game.White)
		for from := range p.Army(game.Black).All() {
			targets := p.Covers(from).Or(p.Destinations(from))
			free := rules.Avoiding(alsoPassing, from, targets).Without(shielded)
			for to := range targets.All() {
				if free.Has(to) != (p.Interceptor(from, to, game.White) == rules.NoTile) {
					rt.Fatalf("Shielded is wrong about %s to %s in %s", from, to, p)
				}
			}
		}
	})
}

// The reasons follow a line step by step, and so check the sets by other code.
func TestEveryRefusalNamesAnObstacle(t *testing.T) {
	playRandomly(t, func(rt *rapid.T, p *rules.Position, _ []rules.Move) {
		from := rapid.SampledFrom(slices.Collect(p.Army(p.Turn()).All())).Draw(rt, "piece")
		k := p.KindAt(from)
		for to := range p.Tiles().Without(rules.Only(from)).All() {
			moves := p.Destinations(from).Has(to)
			if p.At(to) == 0 && moves != p.Unhindered(from, to, &k.Move) {
				rt.Fatalf("the two ways differ on moving from %s to %s in %s", from, to, p)
			}
			if p.Covers(from).Has(to) != p.Unhindered(from, to, &k.Attack) {
				rt.Fatalf("the two ways differ on attacking from %s to %s in %s", from, to, p)
			}
		}
	})
}
