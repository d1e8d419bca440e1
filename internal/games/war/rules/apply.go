package rules

import "quarrel/internal/game"

// Effect is what a move does to the pieces.
type Effect struct {
	Victim      Tile // the enemy that is destroyed, or NoTile
	Intercepted bool // the victim is an interceptor, and not the target
	Lands       bool // the piece ends on the target tile
	Spent       bool // the piece leaves the board
}

// EffectOf works out what a legal move would do, without playing it.
func (p *Position) EffectOf(m Move) Effect {
	if m.Digs() {
		return Effect{Victim: NoTile}
	}
	piece := p.At(m.From())
	k, attacks := p.rules.KindOf(piece), m.Action() == Attack
	if k.Interceptable && (attacks || k.Flies) {
		if guard := p.Interceptor(m.To(), piece.Color().Other()); guard != NoTile {
			return Effect{Victim: guard, Intercepted: true, Spent: !attacks || k.AttackKind != Shell}
		}
	}
	if !attacks {
		return Effect{Victim: NoTile, Lands: true}
	}
	return Effect{Victim: m.To(), Lands: k.AttackKind == Charge, Spent: k.AttackKind == Missile}
}

// Interceptor returns the defender's piece that intercepts at a tile, or NoTile.
func (p *Position) Interceptor(target Tile, defender game.Color) Tile {
	var guards Set
	for _, kind := range p.rules.interceptors {
		guards = guards.Or(p.OfKind(kind).And(Around(target, p.rules.Kinds[kind].Intercepts)))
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

// Shielded is the set of tiles at which a color intercepts.
func (p *Position) Shielded(defender game.Color) (tiles Set) {
	for _, kind := range p.rules.interceptors {
		for s := p.OfKind(kind).And(p.Army(defender)); s.Any(); s = s.Rest() {
			tiles = tiles.Or(Around(s.First(), p.rules.Kinds[kind].Intercepts))
		}
	}
	return tiles.And(p.tiles)
}

// Undo holds what Apply cannot work out backwards.
type Undo struct {
	Effect
	move              Move
	royal             [2]Tile
	mover, victim     cell
	quiet, allReadyAt int
}

// Apply plays a legal move, and fills in undo for Revert.
func (p *Position) Apply(m Move, undo *Undo) {
	from, to := m.From(), m.To()
	effect, mover := p.EffectOf(m), p.cells[from.Slot()]
	*undo = Undo{Effect: effect, move: m, royal: p.royal, mover: mover, quiet: p.quiet, allReadyAt: p.allReadyAt}
	us, them := p.Turn(), p.Turn().Other()
	p.ply++
	p.quiet++
	p.turn = them
	if effect.Victim != NoTile {
		undo.victim = p.remove(effect.Victim)
		p.quiet = 0
		if p.royal[them] == effect.Victim {
			p.royal[them] = NoTile
		}
	}
	switch {
	case effect.Lands:
		p.put(to, p.remove(from))
		if p.royal[us] == from {
			p.royal[us] = to
		}
	case effect.Spent:
		p.remove(from)
	case m.Digs():
		p.dig(to, m.rise())
	default: // It has fired a shell.
		p.setCounter(from, p.rules.KindOf(mover.piece()).Reload)
	}
}

// Revert takes back the last move applied.
func (p *Position) Revert(undo *Undo) {
	from, to := undo.move.From(), undo.move.To()
	switch {
	case undo.Lands:
		p.put(from, p.remove(to))
	case undo.Spent:
		p.put(from, undo.mover)
	case undo.move.Digs():
		p.dig(to, -undo.move.rise())
	default: // It had fired a shell, and gets its old counter back.
		p.cells[from.Slot()] = undo.mover
	}
	if undo.Victim != NoTile {
		p.put(undo.Victim, undo.victim)
	}
	p.ply--
	p.turn = p.turn.Other()
	p.royal, p.quiet, p.allReadyAt = undo.royal, undo.quiet, undo.allReadyAt
}

// Pass gives up the turn. No player may do that, but it lets a caller see what the other side threatens.
func (p *Position) Pass() {
	p.ply++
	p.turn = p.turn.Other()
}

// Unpass takes back Pass.
func (p *Position) Unpass() {
	p.ply--
	p.turn = p.turn.Other()
}

func (m Move) rise() int {
	if m.Action() == Raise {
		return 1
	}
	return -1
}

func (p *Position) setCounter(t Tile, plies int) {
	p.cells[t.Slot()] = cell(p.At(t)) | cell(p.ply+plies)<<8
	p.allReadyAt = max(p.allReadyAt, p.ply+plies)
}
