package engine

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// fullPhase is the phase of a game with all of its pieces. The ending is 0.
const fullPhase = 256

// army is what one side's pieces add up to.
type army struct {
	score pair
	// charged holds the tiles that its chargers cover, and struck those on which it can destroy an enemy by any means.
	charged, struck rules.Set
	shelled         rules.Set // struck at no risk
	attackers       rules.Set // the pieces that cover an enemy
	shield          rules.Set
	// cheaper holds, for each kind in order of value, the tiles struck by the kinds worth clearly less.
	cheaper [rules.MaxKinds + 1]rules.Set

	material, pieces, armed, stoppable int
	pressure, escapes, totalDistance   int
}

// evaluator scores positions of one rule set.
type evaluator struct {
	weights   [512]pair
	kinds     []kind
	valueOf   [64]int             // by piece
	lesser    [rules.MaxKinds]int // for each kind, how many are worth clearly less
	distances distanceCache
	armies    [2]army
	fullCount int // the pieces at the start, but for the Commanders
	// counts collects how often each term applies to each color, while the weights are being fitted.
	counts *[2][Terms]int
}

func newEvaluator(set *rules.RuleSet, weights *Weights) *evaluator {
	e := &evaluator{kinds: describeKinds(set, weights), fullCount: max(set.Start().Occupied().Count()-2, 16)}
	for term, both := range weights {
		e.weights[term] = makePair(both)
	}
	for i, k := range e.kinds {
		for _, c := range game.Colors {
			e.valueOf[rules.NewPiece(k.index, c)] = k.value
		}
		for 5*e.kinds[e.lesser[i]].value < 4*k.value {
			e.lesser[i]++
		}
	}
	return e
}

// weigh is the worth of a term that applies to a color count times.
func (e *evaluator) weigh(c game.Color, term, count int) pair {
	if e.counts != nil {
		e.counts[c][term] += count
	}
	return e.weights[term&511] * pair(count)
}

func (e *evaluator) phase(p *rules.Position) int {
	return min((p.Occupied().Count()-2)*fullPhase/e.fullCount, fullPhase)
}

// evaluate scores a position in which both Commanders stand, for the side to move. It leaves the armies filled in.
func (e *evaluator) evaluate(p *rules.Position) int {
	for _, c := range game.Colors {
		e.armies[c].shield = p.Shielded(c)
	}
	e.scorePieces(p, game.Black)
	e.scorePieces(p, game.White)
	us, them := p.Turn(), p.Turn().Other()
	full, ending := (e.scoreThreats(p, us, 1) - e.scoreThreats(p, them, 0) + e.weigh(us, termTempo, 1)).split()
	phase := e.phase(p)
	return (full*phase + ending*(fullPhase-phase)) / (fullPhase * WeightUnit)
}

const (
	// Distances count up to far.
	maxDistance = 24
	// A piece at a middling distance is worth its plain value.
	averageDistance = 8
)

// scorePieces scores each of a color's pieces by itself, and finds what the army covers.
func (e *evaluator) scorePieces(p *rules.Position, c game.Color) {
	a, own, empty := &e.armies[c&1], p.Army(c), p.Tiles().Without(p.Occupied())
	goal, enemyShield := p.Royal(c.Other()), e.armies[c&1^1].shield
	maps, zone := e.distances.to(p, goal), rules.Around(goal, 1)
	// A counter that runs out before this color's next turn does not stop a shell.
	waitsAbove := int(c ^ p.Turn())
	var score pair
	var charged, struck, shelled, attackers rules.Set
	enemies := p.Army(c.Other())
	a.material, a.pieces, a.armed, a.stoppable, a.pressure, a.totalDistance = 0, 0, 0, 0, 0, 0
	for i := range e.kinds {
		k := &e.kinds[i]
		a.cheaper[i] = struck
		pieces := p.OfKind(k.index).And(own)
		if !pieces.Any() {
			continue
		}
		steps := &maps.any
		if k.straight {
			steps = &maps.direct
		}
		var covered rules.Set
		count, mobility, stuck, siege, distance := 0, 0, 0, 0, 0
		for s := pieces; s.Any(); s = s.Rest() {
			from := s.First()
			travels, covers := p.Scope(from, k.Kind, c)
			away := int(steps[from.Slot()])
			if k.Flies {
				away = rules.KingSteps(from, goal)
			}
			if away <= nearSteps {
				score += e.weigh(c, termNear+int(k.role)*nearSteps+away-1, 1)
			}
			moves := travels.And(empty).Count()
			count, mobility, distance, siege = count+1, mobility+moves, distance+min(away, maxDistance), siege+covers.And(zone).Count()
			if moves == 0 {
				stuck++
			}
			if k.Reload > 0 && p.Counter(from) > waitsAbove {
				score += e.weigh(c, termReloading, 1)
				continue
			}
			if covered = covered.Or(covers); covers.And(enemies).Any() {
				attackers = attackers.Or(rules.Only(from))
			}
		}
		if k.Interceptable {
			covered, a.stoppable = covered.Without(enemyShield), a.stoppable+count
		}
		switch struck = struck.Or(covered); k.AttackKind {
		case rules.Charge:
			charged = charged.Or(covered)
		case rules.Shell:
			shelled = shelled.Or(covered)
		}
		role := int(k.role)
		score += k.worth*pair(count) + e.weigh(c, termAdvance+role, averageDistance*count-distance) + e.weigh(c, termMobility+role, mobility) + e.weigh(c, termStuck+role, stuck) +
			e.weigh(c, termCover+role, covered.Count()) + e.weigh(c, termSiege+role, siege)
		if a.pressure += siege; !k.Royal {
			a.material, a.pieces = a.material+count*k.value, a.pieces+count
			if k.Attack.Exists() {
				a.armed, a.totalDistance = a.armed+count, a.totalDistance+distance
			}
		}
	}
	a.score, a.charged, a.struck, a.shelled, a.attackers = score, charged, struck, shelled, attackers
}

// scoreThreats completes a color's score with the terms that need both armies. moving is 1 for the side to move.
func (e *evaluator) scoreThreats(p *rules.Position, c game.Color, moving int) pair {
	a, enemy, own, royal := &e.armies[c&1], &e.armies[c&1^1], p.Army(c), p.Royal(c)
	score, attacked := a.score, own.And(enemy.struck)
	loose, atRisk := enemy.shelled.Or(enemy.charged.Without(a.struck)), 0
	for i := range e.kinds {
		k := &e.kinds[i]
		pieces, role := p.OfKind(k.index).And(own), int(k.role)
		if !pieces.Any() {
			continue
		}
		score += e.weigh(c, termShielded+role, pieces.And(a.shield).Count()) + e.weigh(c, termBacked+role, pieces.And(a.charged).Count())
		if pieces = pieces.And(attacked); pieces.Any() {
			hanging, harried := pieces.And(loose).Count(), pieces.Without(loose).And(enemy.cheaper[e.lesser[i]]).Count()
			score += e.weigh(c, termHanging+moving*int(roles)+role, hanging) + e.weigh(c, termHarried+moving*int(roles)+role, harried)
			atRisk += hanging + harried
		}
	}
	if atRisk > 1 {
		score += e.weigh(c, termForked+moving, 1)
	}
	a.escapes = p.Destinations(royal).Without(enemy.struck).Count()
	score += e.weigh(c, termPressure, min(a.pressure*a.pressure, 64)) + e.weigh(c, termEscapes+min(a.escapes, escapeSteps-1), 1) +
		e.weigh(c, termEscort, rules.Around(royal, 2).And(own).Count()) + e.weigh(c, termArmed+min(a.armed, armedSteps-1), 1)
	if !a.shield.Has(royal) {
		score += e.weigh(c, termOpenSky, enemy.stoppable)
	}
	if p.Rules().BareCommanderLoses {
		score += e.weigh(c, termBare+min(a.pieces, armedSteps-1), 1)
	}
	return score
}

// evaluateMaterial is evaluate by material alone, with what ambition needs. It shows what the other terms cost, and gain.
func (e *evaluator) evaluateMaterial(p *rules.Position) int {
	for _, c := range game.Colors {
		a, steps := &e.armies[c], &e.distances.to(p, p.Royal(c.Other())).any
		material, armed, distance := 0, 0, 0
		for s := p.Army(c).Without(rules.Only(p.Royal(c))); s.Any(); s = s.Rest() {
			t := s.First()
			if material += e.valueOf[p.At(t)%64]; p.KindAt(t).Attack.Exists() {
				armed, distance = armed+1, distance+int(steps[t.Slot()])
			}
		}
		a.material, a.armed, a.totalDistance, a.attackers = material, armed, distance, p.Tiles()
	}
	return e.armies[p.Turn()].material - e.armies[p.Turn().Other()].material
}
