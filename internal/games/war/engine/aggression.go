package engine

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// These terms are tuned by matches, because they cannot be fitted to results. A side that is far ahead wins its
// training game wherever its pieces stand, yet in a real game it must be led to the enemy Commander.
const (
	// drive is the worth of each step that an armed piece takes towards the enemy Commander, in sixteenths of a
	// point. Without it, two careful armies wait until the quiet limit draws the game.
	drive = 56
	// The mop-up bonus starts at the first of these leads in material, and reaches its full size at the second.
	mopUpLead, fullLead = 60, 600
	mopUpStep           = 5
)

// aggression rewards both armies for advancing, and adds a bonus for the one that leads, and the terms for
// other ways to win. It reads the armies that evaluate has filled in.
func (e *evaluator) aggression(p *rules.Position) int {
	us, them := &e.armies[p.Turn()], &e.armies[p.Turn().Other()]
	return drive*(us.advance()-them.advance())/16 + e.otherWins(p) + e.scoreLead(p)
}

// scoreLead is the leader's bonus for closing in, as the side to move sees it.
func (e *evaluator) scoreLead(p *rules.Position) int {
	us, them := &e.armies[p.Turn()], &e.armies[p.Turn().Other()]
	switch lead := us.material - them.material; {
	case lead > mopUpLead:
		return e.useOfLead(p, p.Turn(), lead)
	case lead < -mopUpLead:
		return -e.useOfLead(p, p.Turn().Other(), -lead)
	}
	return 0
}

func (e *evaluator) useOfLead(p *rules.Position, c game.Color, lead int) int {
	// Where a side loses with its last pieces, its Commander need not be caught.
	mustCatch := !p.Rules().BareCommanderLoses && !p.Rules().UnarmedLoses
	if mustCatch && e.without&Fighting == 0 {
		return e.hunt(p, c, lead)
	}
	return e.mopUp(p, c) * min(lead, fullLead) / fullLead
}

// advance is how many steps nearer to the enemy Commander the armed pieces are than on average.
func (a *army) advance() int { return averageDistance*a.armed - a.totalDistance }

// mopUp is a plainer hunt. It rewards closing in, and leaving the enemy Commander no moves.
func (e *evaluator) mopUp(p *rules.Position, c game.Color) int {
	leader, trailer := &e.armies[c], &e.armies[c.Other()]
	score := mopUpStep * (leader.advance() + 4*leader.armed)
	if trailer.armed > 2 {
		return score
	}
	// With little left to fear, the Commander joins in.
	goal := p.Royal(c.Other())
	fromSide, fromEnd := fromEdges(p, goal)
	away := min(int(e.distances.to(p, goal).any[p.Royal(c).Slot()]), maxDistance)
	cornering := 3*(maxDistance-away) + 4*(rules.MaxSide-fromSide-fromEnd) + 4*(8-trailer.escapes)
	return score + (3-trailer.armed)*cornering
}
