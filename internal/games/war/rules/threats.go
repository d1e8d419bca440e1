package rules

import "quarrel/internal/game"

// CanDestroy reports whether a color could destroy the enemy on a tile by an attack, a number of plies from now.
func (p *Position) CanDestroy(c game.Color, target Tile, pliesAhead int) bool {
	for s := p.rules.attackSpan[target.Slot()].And(p.Army(c)); s.Any(); s = s.Rest() {
		from := s.First()
		k := p.KindAt(from)
		// The cheap tests come first.
		if !k.Attack.span[from.Slot()].Has(target) || p.Counter(from) > pliesAhead {
			continue
		}
		if !p.reachAmong(from, &k.Attack, c, Only(target)).Any() {
			continue
		}
		if !k.Interceptable {
			return true
		}
		guard := p.Interceptor(from, target, c.Other())
		if guard == NoTile || guard == target && !p.KindAt(guard).Reusable {
			return true
		}
	}
	return false
}

// Claimers is the set of a color's pieces that can claim an objective.
func (p *Position) Claimers(c game.Color) Set { return p.ofKinds(p.rules.claimers).And(p.Army(c)) }

// Claiming is the set of objectives on which a color has such a piece. It wins if one is still there at its turn.
func (p *Position) Claiming(c game.Color) Set { return p.Claimers(c).And(p.rules.Objectives) }

// Armed is the set of a color's pieces that have an attack, the royal one aside.
func (p *Position) Armed(c game.Color) Set { return p.ofKinds(p.rules.armed).And(p.Army(c)) }

// Material is the total value of a color's pieces, the royal one aside.
func (p *Position) Material(c game.Color) (total int) {
	for i := range p.rules.Kinds {
		if k := &p.rules.Kinds[i]; !k.Royal {
			total += k.Value * p.OfKind(i).And(p.Army(c)).Count()
		}
	}
	return total
}

func (p *Position) ofKinds(kinds []int) (tiles Set) {
	for _, kind := range kinds {
		tiles = tiles.Or(p.OfKind(kind))
	}
	return tiles
}
