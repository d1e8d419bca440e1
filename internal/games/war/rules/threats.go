package rules

import "quarrel/internal/game"

// CanDestroy reports whether a color could destroy the enemy on a tile by an attack, a number of plies from now.
func (p *Position) CanDestroy(c game.Color, target Tile, pliesAhead int) bool {
	for s := p.rules.attackSpan[target.Slot()].And(p.Army(c)); s.Any(); s = s.Rest() {
		from := s.First()
		k := p.KindAt(from)
		// The cheap tests come before Covers.
		if !k.Attack.span[from.Slot()].Has(target) || p.Counter(from) > pliesAhead || !p.Covers(from).Has(target) {
			continue
		}
		if guard := p.Interceptor(target, c.Other()); !k.Interceptable || guard == NoTile || guard == target {
			return true
		}
	}
	return false
}

// Scope returns, for a color's piece of a given kind, the tiles that it could travel to if they were empty,
// and those that it covers. It is Destinations and Covers in one step, for an evaluation's inner loop.
func (p *Position) Scope(from Tile, k *Kind, c game.Color) (travels, covers Set) {
	if k.walksOneTile {
		open := p.ground.open[from.Slot()]
		travels = k.Move.span[from.Slot()].And(open)
		if k.Attack.Max <= 1 && k.AttackKind == Charge {
			return travels, k.Attack.span[from.Slot()].And(open)
		}
	} else {
		travels = p.travel(from, k, &k.Move, c)
	}
	switch {
	case k.chargesAsItMoves:
		return travels, travels
	case k.AttackKind == Charge:
		return travels, p.travel(from, k, &k.Attack, c)
	default:
		return travels, k.Attack.From(from).And(p.tiles)
	}
}

// Beside is the set of a tile's neighbors along some lines, on the largest board.
func Beside(t Tile, lines Lines) Set { return spans[lines][1][t.Slot()] }
