package rules

// Effect is what a move does to the pieces.
type Effect struct {
	Victim      Tile // the enemy that is destroyed, or NoTile
	Intercepted bool // the target is not reached, and the victim, if there is one, is the interceptor
	Guard       Tile // the interceptor, if there is one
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
		if guard := p.Interceptor(m.From(), m.To(), piece.Color().Other()); guard != NoTile {
			return p.interception(guard, attacks && k.AttackKind == Shell)
		}
	}
	if !attacks {
		return Effect{Victim: NoTile, Lands: true}
	}
	return Effect{Victim: m.To(), Lands: k.AttackKind == Charge, Spent: k.AttackKind == Missile}
}

func (p *Position) interception(guard Tile, ofShell bool) Effect {
	effect := Effect{Victim: guard, Intercepted: true, Guard: guard, Spent: !ofShell}
	if p.KindAt(guard).Reusable {
		effect.Victim = NoTile
	}
	return effect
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
		p.quiet = 0
	case m.Digs():
		p.dig(to, m.rise())
	default: // It has fired a shell.
		p.setCounter(from, p.ReloadAt(from))
	}
}

// ReloadAt is the counter that the piece on a tile gets by firing a shell from there.
func (p *Position) ReloadAt(t Tile) int {
	k := p.KindAt(t)
	if k.ReloadsBesideRoyal && KingSteps(t, p.Royal(p.At(t).Color())) == 1 {
		return 0
	}
	return k.Reload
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
