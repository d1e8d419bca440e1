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
	leadToHunt, fullLead = 60, 600
	huntStep             = 5
)

// ambition pushes both armies forward, and the one that leads the harder. It follows evaluate.
func (e *evaluator) ambition(p *rules.Position) int {
	us, them := &e.armies[p.Turn()], &e.armies[p.Turn().Other()]
	score := drive * (us.advance() - them.advance()) / 16
	switch lead := us.material - them.material; {
	case lead > leadToHunt:
		score += e.hunt(p, p.Turn()) * min(lead, fullLead) / fullLead
	case lead < -leadToHunt:
		score -= e.hunt(p, p.Turn().Other()) * min(-lead, fullLead) / fullLead
	}
	return score
}

func (a *army) advance() int { return middling*a.armed - a.totalDistance }

// hunt rewards closing in, trading down, and leaving the enemy Commander no room.
func (e *evaluator) hunt(p *rules.Position, c game.Color) int {
	hunters, hunted, prey := &e.armies[c], &e.armies[c.Other()], p.Royal(c.Other())
	score := huntStep * (hunters.advance() + 4*hunters.armed)
	if hunted.armed > 2 {
		return score
	}
	// With little left to fear, the Commander joins in.
	files, ranks := p.Size()
	fromEdges := min(prey.File(), files-1-prey.File()) + min(prey.Rank(), ranks-1-prey.Rank())
	away := min(int(e.distances.to(p, prey).any[p.Royal(c).Slot()]), far)
	return score + (3-hunted.armed)*(3*(far-away)+4*(rules.MaxSide-fromEdges)+4*(8-hunted.escapes))
}
