package engine

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// This file guesses how good a quiet move is, without playing it. The search tries the most promising ones first,
// and skips or reduces the others. The terms are fitted to the moves that searches chose.

// mover is what the moves of one piece have in common.
type mover struct {
	from    rules.Tile
	kind    *kind
	color   game.Color
	unsafe  rules.Set
	prey    rules.Set // that it does not attack yet
	helpful rules.Set // the friends under attack that it does not cover yet
	steps   *[rules.TileSlots]uint8
	base    pair
	reach   int // the tiles that it has in range now
	// The tiles to which the opponent has just moved, and from which this piece has just come, or NoTile.
	focus, cameFrom rules.Tile
}

// describeMover reads the armies that evaluate has filled in. recent holds the last move, and the one before it.
func (e *evaluator) describeMover(p *rules.Position, from rules.Tile, recent [2]rules.Move, m *mover) {
	c := p.Turn()
	i := e.kindOf[p.At(from)%64]
	k, own, enemy := &e.kinds[i], &e.armies[c&1], &e.armies[c.Other()&1]
	view, covers := e.outlookOf(p, c, i), e.scopes[from.Slot()].covers
	maps := e.distances.to(p, p.Royal(c.Other()))
	m.from, m.kind, m.color = from, k, c
	m.unsafe = e.unsafeFor(c, from, &view)
	m.prey = view.prey.Without(covers)
	m.helpful = p.Army(c).And(enemy.struck).Without(own.struck.Or(rules.Only(from)))
	if k.Intercepts > 0 {
		m.helpful = p.Army(c).And(enemy.shelled)
	}
	m.reach = k.inRange(p, from).Count()
	m.steps = &maps.any
	if k.straight {
		m.steps = &maps.direct
	}
	m.focus, m.cameFrom = recent[0].To(), rules.NoTile
	role := int(k.role)
	m.base = e.weigh(c, termMoveFrom+role*standings+e.standing(m, from), 1)
	m.base += e.weigh(c, termMoveAway+role*distanceSteps+min(int(m.steps[from.Slot()])/2, distanceSteps-1), 1)
	m.base += e.weigh(c, termMoveFromCrowd+role*crowdSteps+crowdAt(p, from), 1)
	m.base += e.weigh(c, termMoveFocus+min(rules.KingSteps(from, m.focus), focusSteps-1), 1)
	if view.prey.And(covers).Any() {
		m.base += e.weigh(c, termMoveBusy+role, 1)
	}
	if recent[1].To() == from {
		m.cameFrom = recent[1].From()
		m.base += e.weigh(c, termMoveAgain, 1)
	}
}

// How a piece stands on a tile.
const (
	standsAlone = iota
	standsDefended
	standsContested // attacked, but defended well enough
	standsLost
	standings
)

func (e *evaluator) standing(m *mover, t rules.Tile) int {
	switch {
	case m.unsafe.Has(t):
		return standsLost
	case e.armies[m.color.Other()&1].struck.Has(t):
		return standsContested
	case e.armies[m.color&1].struck.Without(e.scopes[m.from.Slot()].covers).Has(t):
		return standsDefended
	}
	return standsAlone
}

// crowdAt counts the enemies near a tile.
func crowdAt(p *rules.Position, t rules.Tile) int {
	return min(rules.Around(t, 3).And(p.Army(p.Turn().Other())).Count(), crowdSteps-1)
}

// promise scores a move that is no attack.
func (e *evaluator) promise(p *rules.Position, m *mover, move rules.Move) pair {
	c, k, to := m.color, m.kind, move.To()
	if move.Digs() {
		return m.base + e.weigh(c, termMoveDig+crowdAt(p, to), 1)
	}
	role, standing := int(k.role), e.standing(m, to)
	nearer := min(max(int(m.steps[m.from.Slot()])-int(m.steps[to.Slot()]), -2), 2)
	inRange := k.inRange(p, to)
	score := m.base + e.weigh(c, termMoveTo+role*standings+standing, 1)
	score += e.weigh(c, termMoveNearer+role*nearerSteps+nearer+2, 1)
	score += e.weigh(c, termMoveToCrowd+role*crowdSteps+crowdAt(p, to), 1)
	score += e.weigh(c, termMoveReach+role, inRange.Count()-m.reach)
	score += e.weigh(c, termMoveCompany+role, rules.Around(to, 1).And(p.Army(c)).Count()-
		rules.Around(m.from, 1).And(p.Army(c)).Count())
	if to == m.cameFrom {
		score += e.weigh(c, termMoveBack, 1)
	}
	if standing == standsLost {
		return score
	}
	if targets := inRange.And(m.prey); targets.Any() {
		score += e.weigh(c, termMoveThreat+role, 1)
		if targets.Several() {
			score += e.weigh(c, termMoveFork+role, 1)
		}
		if targets.Has(p.Royal(c.Other())) {
			score += e.weigh(c, termMoveCheck+role, 1)
		}
		if targets.Has(m.focus) {
			score += e.weigh(c, termMoveAnswer, 1)
		}
	}
	if k.Intercepts > 0 {
		inRange = rules.Around(to, k.Intercepts)
	}
	if inRange.And(m.helpful).Any() {
		score += e.weigh(c, termMoveHelp+role, 1)
	}
	return score
}
