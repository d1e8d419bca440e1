package rules

import "quarrel/internal/game"

// This file is the one home of reach: which tiles a move or an attack gets to. Move lists, threats, the engine's
// evaluation and the reasons against a move all come from it.

// passage says what can stop a move or an attack on its way.
type passage uint8

const (
	overGround    passage = iota // heights, water, mud and any piece
	overAnyHeight                // the same, but for heights
	flight                       // only an enemy
	shot                         // nothing
)

// Reach is the lines and distances of a move or an attack. The zero Reach has no tiles.
type Reach struct {
	Lines    Lines
	Min, Max int

	passage    passage
	highGround int
	needsSight bool
	// adjacent says that it is one step, which no piece can block and no option limits.
	adjacent bool
	// By the piece's tile: the tiles on its lines that it could ever get to or pass, and those nearer than Min.
	// Water and mud never change, so they are taken out of span once and for all.
	span, tooNear *[TileSlots]Set
}

func (r *RuleSet) newReach(form MoveForm, passage passage, k *KindForm) Reach {
	reach := Reach{Lines: form.Lines, Min: form.Range[0], Max: form.Range[1], passage: passage}
	if passage == shot {
		reach.highGround, reach.needsSight = k.HighGround, k.NeedsSight
	}
	farthest := reach.Max + reach.highGround*r.MaxHeight
	reach.adjacent = farthest <= 1 && !reach.needsSight
	reach.span = spanOf(reach.Lines, farthest)
	reach.tooNear = spanOf(reach.Lines, reach.Min-1)
	if passage <= overAnyHeight && r.Water.Or(r.Mud).Any() {
		reach.span = r.spanOverGround(&reach)
	}
	return reach
}

func spanOf(lines Lines, distance int) *[TileSlots]Set {
	return &spans[lines][min(max(distance, 0), longestRay)]
}

// spanOverGround cuts each line of a reach short where water or mud ends it.
func (r *RuleSet) spanOverGround(reach *Reach) *[TileSlots]Set {
	span := new([TileSlots]Set)
	for from := range rectangle(MaxSide, MaxSide).All() {
		for to := range reach.span[from].All() {
			if !path(from, to).Without(Only(from)).And(r.Water).Any() && !r.mudStops(from, to, reach) {
				span[from] = span[from].Or(Only(to))
			}
		}
	}
	return span
}

// mudStops reports whether the mud tiles that a piece leaves on its way use up too much of its range.
// They never cost it its nearest range.
func (r *RuleSet) mudStops(from, to Tile, reach *Reach) bool {
	left := path(from, to).Without(Only(to))
	steps := left.Count()
	return steps > reach.Min && steps+left.And(r.Mud).Count() > reach.Max
}

// Exists reports whether the piece has this move or attack at all.
func (r *Reach) Exists() bool { return r.Max > 0 }

// From is the set of tiles in reach on an empty, level, dry board of the largest size.
func (r *Reach) From(t Tile) Set {
	return spanOf(r.Lines, r.Max)[t.Slot()].Without(r.tooNear[t.Slot()])
}

// lines is a reach's span on this board, as far as the heights let a piece pass.
func (p *Position) lines(from Tile, r *Reach) Set {
	if r.passage == overGround {
		return r.span[from.Slot()].And(p.ground.open[from.Slot()])
	}
	return r.span[from.Slot()].And(p.tiles)
}

// Range is the set of tiles in reach over this ground, if no piece is in the way and every target is seen.
func (p *Position) Range(from Tile, r *Reach) Set {
	tiles := p.lines(from, r).Without(r.tooNear[from.Slot()])
	if r.highGround > 0 {
		return tiles.And(p.rangeFromHeight(from, r))
	}
	return tiles
}

// rangeFromHeight is how far a shot carries to each tile, given how much lower that is.
func (p *Position) rangeFromHeight(from Tile, r *Reach) Set {
	tiles := spanOf(r.Lines, r.Max)[from.Slot()]
	height := p.Height(from)
	for drop := 1; drop <= height; drop++ {
		farther := spanOf(r.Lines, r.Max+drop*r.highGround)[from.Slot()]
		tiles = tiles.Or(farther.Without(p.ground.atLeast[height-drop+1]))
	}
	return tiles
}

// reach is the set of tiles that a color's piece gets to now. It includes the piece that blocks each line.
func (p *Position) reach(from Tile, r *Reach, c game.Color) Set {
	tiles := p.lines(from, r)
	if r.adjacent {
		return tiles
	}
	if r.passage == shot {
		return p.shotAmong(from, r, c, tiles)
	}
	blockers := p.Occupied()
	if r.passage == flight {
		blockers = p.Army(c.Other())
	}
	for s := tiles.And(blockers); s.Any(); s = s.Rest() {
		tiles = tiles.Without(behind(from, s.First()))
	}
	return tiles.Without(r.tooNear[from.Slot()])
}

// reachAmong is the part of reach that lies in a set. That is quicker where each tile must be checked for sight.
func (p *Position) reachAmong(from Tile, r *Reach, c game.Color, tiles Set) Set {
	if r.passage == shot {
		return p.shotAmong(from, r, c, tiles)
	}
	return p.reach(from, r, c).And(tiles)
}

func (p *Position) shotAmong(from Tile, r *Reach, c game.Color, tiles Set) Set {
	tiles = tiles.And(p.Range(from, r))
	if !r.needsSight {
		return tiles
	}
	for s := tiles; s.Any(); s = s.Rest() {
		target := s.First()
		// A neighbor always sees it, which settles most targets quickly.
		if !Beside(target, AnyLine).And(p.Army(c)).Any() && p.Spotter(from, target, c) == NoTile {
			tiles = tiles.Without(Only(target))
		}
	}
	return tiles
}

// Spotter returns a piece of a color that sees a target, or NoTile. It prefers the shooter itself.
func (p *Position) Spotter(shooter, target Tile, c game.Color) Tile {
	inLine := spans[AnyLine][longestRay][target.Slot()].And(p.Army(c))
	if inLine.Has(shooter) && p.sees(shooter, target) {
		return shooter
	}
	for s := inLine; s.Any(); s = s.Rest() {
		if p.sees(s.First(), target) {
			return s.First()
		}
	}
	return NoTile
}

// sees reports whether no piece, and no tile higher than both ends, lies between two tiles of one line.
func (p *Position) sees(from, to Tile) bool {
	higher := p.ground.atLeast[max(p.Height(from), p.Height(to))+1]
	return !between(from, to).And(p.Occupied().Or(higher)).Any()
}

// Destinations is the set of empty tiles to which the piece on a tile can move.
func (p *Position) Destinations(from Tile) Set {
	piece := p.At(from)
	return p.reach(from, &p.rules.KindOf(piece).Move, piece.Color()).Without(p.Occupied())
}

// Covers is the set of tiles on which the piece on a tile could attack an enemy, if one stood there.
// It ignores whether the piece is reloading.
func (p *Position) Covers(from Tile) Set {
	piece := p.At(from)
	return p.reach(from, &p.rules.KindOf(piece).Attack, piece.Color())
}

// Targets is the set of enemies that the piece on a tile can attack now.
func (p *Position) Targets(from Tile) Set {
	c := p.cells[from.Slot()]
	attack, color := &p.rules.KindOf(c.piece()).Attack, c.piece().Color()
	enemies := attack.span[from.Slot()].And(p.Army(color.Other()))
	if !enemies.Any() || c.readyAt() > p.ply {
		return Set{}
	}
	return p.reachAmong(from, attack, color, enemies)
}

// Scope returns, for a color's piece of a given kind, the tiles that it could travel to if they were empty,
// and those that it covers. It is Destinations and Covers in one step, for an evaluation's inner loop.
func (p *Position) Scope(from Tile, k *Kind, c game.Color) (travels, covers Set) {
	// The first cases only spare the calls.
	if k.Move.adjacent {
		travels = p.lines(from, &k.Move)
	} else {
		travels = p.reach(from, &k.Move, c)
	}
	switch {
	case k.chargesAsItMoves:
		return travels, travels
	case k.Attack.adjacent:
		return travels, p.lines(from, &k.Attack)
	default:
		return travels, p.reach(from, &k.Attack, c)
	}
}

// hindrance is a rule that keeps a piece from a tile on one of its lines.
type hindrance uint8

const (
	unhindered hindrance = iota
	outOfRange
	unseen
	tooSteep
	steepCorner
	inWater
	inMud
	blocked
)

// hindranceTo is reach for one tile, the slow way: it follows the line, and returns the first thing that stops the
// piece, with the step at which it does.
func (p *Position) hindranceTo(from, to Tile, r *Reach) (h hindrance, at, next Tile) {
	color := p.At(from).Color()
	switch {
	case !r.From(from).Or(p.Range(from, r)).Has(to):
		return outOfRange, from, to
	case r.needsSight && p.Spotter(from, to, color) == NoTile:
		return unseen, from, to
	case r.passage == shot:
		return unhindered, from, to
	}
	onGround := r.passage != flight
	for at = from; at != to; at = next {
		next = stepToward(at, to)
		switch {
		case onGround && p.rules.Water.Has(next):
			return inWater, at, next
		case r.passage == overGround && !p.CanClimb(at, next):
			return tooSteep, at, next
		case r.passage == overGround && p.steepCorner(at, next) != NoTile:
			return steepCorner, at, next
		case onGround && p.rules.mudStops(from, next, r):
			return inMud, at, next
		case next != to && (p.Army(color.Other()).Has(next) || onGround && p.At(next) != 0):
			return blocked, at, next
		}
	}
	return unhindered, from, to
}
