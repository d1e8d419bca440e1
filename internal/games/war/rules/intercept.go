package rules

import "quarrel/internal/game"

// Interceptor returns the defender's piece that meets a move or an attack between two tiles, or NoTile.
// It does not ask whether the piece that acts can be intercepted.
func (p *Position) Interceptor(from, target Tile, defender game.Color) Tile {
	var guards Set
	for _, kind := range p.rules.interceptors {
		k := &p.rules.Kinds[kind]
		near := Around(target, k.Intercepts)
		if k.GuardsPath {
			near = aroundPath(from, target, k.Intercepts)
		}
		guards = guards.Or(p.OfKind(kind).And(near))
	}
	guards = guards.And(p.Army(defender))
	// The target itself comes first. Otherwise, each side takes its guards in order from its own corner.
	switch {
	case !guards.Any():
		return NoTile
	case guards.Has(target):
		return target
	case defender == game.Black:
		return guards.First()
	default:
		return guards.Last()
	}
}

// MeetingPoint is the tile at which an interceptor stops a move: the last one of its path that the interceptor reaches.
func (p *Position) MeetingPoint(from, target, guard Tile) Tile {
	at := target
	for at != from && KingSteps(at, guard) > p.KindAt(guard).Intercepts {
		at = stepToward(at, from)
	}
	return at
}

// aroundPath is the set of tiles within a number of king steps of some tile of a path.
func aroundPath(from, to Tile, radius int) (tiles Set) {
	if radius >= longestRay {
		return Around(to, radius)
	}
	for s := path(from, to); s.Any(); s = s.Rest() {
		tiles = tiles.Or(Around(s.First(), radius))
	}
	return tiles
}

// Shielded is the set of tiles at which a color intercepts whatever is aimed there.
// alsoPassing is the part of them where it also intercepts what only starts from them or passes over them.
func (p *Position) Shielded(defender game.Color) (tiles, alsoPassing Set) {
	for _, kind := range p.rules.interceptors {
		k := &p.rules.Kinds[kind]
		for s := p.OfKind(kind).And(p.Army(defender)); s.Any(); s = s.Rest() {
			zone := Around(s.First(), k.Intercepts).And(p.tiles)
			tiles = tiles.Or(zone)
			if k.GuardsPath {
				alsoPassing = alsoPassing.Or(zone)
			}
		}
	}
	return tiles, alsoPassing
}

// Avoiding returns the targets whose path from a tile touches no tile of a zone.
func Avoiding(zone Set, from Tile, targets Set) Set {
	if zone.Has(from) {
		return Set{}
	}
	for s := zone.And(spans[AnyLine][longestRay][from.Slot()]); s.Any(); s = s.Rest() {
		targets = targets.Without(behind(from, s.First()))
	}
	return targets.Without(zone)
}
