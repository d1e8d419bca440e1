package engine

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// These terms are set by matches and not fitted. Results cannot teach them: a side that is far ahead wins its
// training game wherever its pieces stand, yet must be led to the enemy Commander in a real one.
const (
	// drive is the worth, in sixteenths of a point, of each step that an armed piece takes towards the enemy Commander.
	// Without it, two careful armies stand off until the quiet limit.
	drive = 56
	// A side starts to hunt at this lead in material, and hunts in earnest at the second.
	mopUpLead, fullLead = 60, 600
	mopUpStep           = 5
)

// aggression pushes both armies forward, and the one that leads the harder. It follows evaluate.
func (e *evaluator) aggression(p *rules.Position) int {
	us, them := &e.armies[p.Turn()], &e.armies[p.Turn().Other()]
	score := drive * (us.advance() - them.advance()) / 16
	switch lead := us.material - them.material; {
	case lead > mopUpLead:
		score += e.mopUp(p, p.Turn()) * min(lead, fullLead) / fullLead
	case lead < -mopUpLead:
		score -= e.mopUp(p, p.Turn().Other()) * min(-lead, fullLead) / fullLead
	}
	return score
}

func (a *army) advance() int { return averageDistance*a.armed - a.totalDistance }

// mopUp rewards closing in, trading down, and leaving the enemy Commander no room.
func (e *evaluator) mopUp(p *rules.Position, c game.Color) int {
	leader, trailer, goal := &e.armies[c], &e.armies[c.Other()], p.Royal(c.Other())
	score := mopUpStep * (leader.advance() + 4*leader.armed)
	if trailer.armed > 2 {
		return score
	}
	// With little left to fear, the Commander joins in.
	files, ranks := p.Size()
	fromEdges := min(goal.File(), files-1-goal.File()) + min(goal.Rank(), ranks-1-goal.Rank())
	away := min(int(e.distances.to(p, goal).any[p.Royal(c).Slot()]), maxDistance)
	return score + (3-trailer.armed)*(3*(maxDistance-away)+4*(rules.MaxSide-fromEdges)+4*(8-trailer.escapes))
}
