package engine

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// These terms are for the ways to win that only some rule sets have. They are tuned by matches.

// raceWorth is the worth of an army's foremost claimer, by its steps from an objective. Each other one gets a third.
var raceWorth = [...]int{150, 110, 75, 55, 40, 28, 18, 10, 4, 0}

const (
	// openObjective is the worth of an objective that a claimer can step onto, and that the enemy does not cover.
	// The side to move then wins, unless the enemy has a reply that the evaluation cannot see.
	openObjective, openObjectiveToMove = 120, 900
	// heldObjective is the worth of covering an objective while the enemy has a claimer.
	heldObjective = 30
	// A claimer that no enemy can catch in time is worth the first of these, less the second for each step to go.
	outrunning, outrunningStep = 400, 30
	// tiebreakLead is the worth of having more material where that breaks a tie.
	tiebreakLead = 50
	// Near the quiet limit, the score tends to this for the side that the tiebreak favors.
	tiebreakGoal = 1200
	// tiebreakWin scores a game that the tiebreak decides. It is not a proven mate, since it rests on the moves that
	// led to the position, of which the hash table knows nothing.
	tiebreakWin = decided * 3 / 4
)

// otherWins scores objectives and the tiebreak for the side to move. It reads the armies that evaluate has filled in.
func (e *evaluator) otherWins(p *rules.Position) int {
	score := tiebreakLead * tiebreakSign(p)
	if p.Rules().Objectives.Any() {
		score += e.race(p, p.Turn()) - e.race(p, p.Turn().Other())
	}
	return score
}

// tiebreakSign is 1 if the tiebreak favors the side to move, -1 if it favors the other, and otherwise 0.
func tiebreakSign(p *rules.Position) int {
	switch leader, leads := p.TiebreakLeader(); {
	case !leads:
		return 0
	case leader == p.Turn():
		return 1
	default:
		return -1
	}
}

// race scores how near a color is to claiming an objective.
func (e *evaluator) race(p *rules.Position, c game.Color) (score int) {
	claimers, objectives := p.Claimers(c), p.Rules().Objectives
	if !claimers.Any() {
		return 0
	}
	guarded := e.armies[c.Other()].struck.And(objectives)
	maps := e.distances.toObjectives(p)
	fewest := maxDistance
	var reached rules.Set
	for s := claimers; s.Any(); s = s.Rest() {
		from := s.First()
		steps := maps.any[from.Slot()]
		if k := p.KindAt(from); k.Move.Lines == rules.Straight && !k.Flies {
			steps = maps.direct[from.Slot()]
		}
		score += raceWorth[min(int(steps), len(raceWorth)-1)] / 3
		fewest = min(fewest, int(steps))
		reached = reached.Or(p.Destinations(from))
	}
	score += raceWorth[min(fewest, len(raceWorth)-1)]*2/3 - heldObjective*min(guarded.Count(), 3)
	if fewest < turnsToCover(p, c.Other(), maps) {
		score += max(outrunning-outrunningStep*fewest, 0)
	}
	switch open := reached.And(objectives).Without(guarded).Any(); {
	case open && c == p.Turn():
		score += openObjectiveToMove
	case open:
		score += openObjective
	}
	return score
}

// turnsToCover guesses how soon a color could have some objective within reach of an attack.
func turnsToCover(p *rules.Position, c game.Color, toObjectives *distances) int {
	soonest := maxDistance
	for s := p.Army(c); s.Any(); s = s.Rest() {
		if k := p.KindAt(s.First()); k.Attack.Exists() {
			steps := int(toObjectives.any[s.First().Slot()]) - k.Attack.Max
			speed := max(k.Move.Max, 1)
			soonest = min(soonest, (steps+speed-1)/speed)
		}
	}
	return soonest
}

// claims reports whether a move takes a claimer to an objective.
func claims(p *rules.Position, m rules.Move) bool {
	return p.Rules().Objectives.Has(m.To()) && !m.Digs() && p.KindAt(m.From()).Claims
}
