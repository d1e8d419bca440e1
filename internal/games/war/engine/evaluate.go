package engine

import (
	"cmp"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// fullPhase is the phase of a game with all of its pieces. The ending is 0.
const fullPhase = 256

// army is what one side's pieces add up to.
type army struct {
	score pair

	struck      rules.Set // the tiles on which it can destroy an enemy by any means
	struckTwice rules.Set // those that two of its pieces cover
	charged     rules.Set // those that its chargers cover
	shelled     rules.Set // those that its guns cover, at no risk to themselves
	attackers   rules.Set // the pieces that cover an enemy
	shield      rules.Set // the tiles that its interceptors protect
	pathShield  rules.Set // those of them that nothing may pass over either
	// cheaper holds, for each kind in order of value, the tiles struck by the kinds worth clearly less.
	cheaper [rules.MaxKinds + 1]rules.Set
	// before holds, for each kind in order of value, the pieces of the kinds before it.
	before        [rules.MaxKinds + 1]rules.Set
	byRole        [roles]int
	shelledShield bool // one of its guns can fire at an enemy under a shield

	material      int // without the Commander, as are the next two
	pieces        int
	armed         int // the pieces that can attack
	stoppable     int // the pieces that can be intercepted
	pressure      int // the attacks on tiles around the enemy Commander
	escapes       int // the Commander's safe moves
	totalDistance int // of the armed pieces from the enemy Commander
}

// scope is what one piece can do.
type scope struct {
	moves, covers rules.Set
	away          int // its steps from the enemy Commander
}

// termSlots is a power of two, so that a mask can replace the bounds check.
const termSlots = 1024

// evaluator scores positions of one rule set.
type evaluator struct {
	weights   [termSlots]pair
	kinds     []kind
	valueOf   [64]int // by piece
	kindOf    [64]int // by piece: its index in kinds
	without   Technique
	scopes    [rules.TileSlots]scope // by the piece's tile
	distances distanceCache
	armies    [2]army
	fullCount int // the pieces, but for the Commanders, with which the phase is full
	// counts collects how often each term applies to each color, while the weights are being fitted.
	counts *[2][Terms]int
}

// standardCount is the number of standard War's pieces, but for the Commanders. Smaller armies count as partly traded
// away, since they play much as a standard game does by then.
const standardCount = 36

func newEvaluator(set *rules.RuleSet, options Options) *evaluator {
	e := &evaluator{kinds: describeKinds(set, options.Weights), without: options.Without}
	e.fullCount = max(set.Start().Occupied().Count()-2, cmp.Or(options.leastFullCount, standardCount))
	for term, both := range options.Weights {
		e.weights[term] = makePair(both)
	}
	for i, k := range e.kinds {
		for _, c := range game.Colors {
			e.valueOf[rules.NewPiece(k.index, c)] = k.value
			e.kindOf[rules.NewPiece(k.index, c)] = i
		}
	}
	return e
}

// weigh is the worth of a term that applies to a color count times.
func (e *evaluator) weigh(c game.Color, term, count int) pair {
	if e.counts != nil {
		e.counts[c][term] += count
	}
	return e.weights[term&(termSlots-1)] * pair(count)
}

func (e *evaluator) phase(p *rules.Position) int {
	return min((p.Occupied().Count()-2)*fullPhase/e.fullCount, fullPhase)
}

// evaluate scores a position in which both Commanders stand, for the side to move. It leaves the armies filled in.
func (e *evaluator) evaluate(p *rules.Position) int {
	e.survey(p)
	us, them := p.Turn(), p.Turn().Other()
	lead := e.scoreThreats(p, us, 1) - e.scoreThreats(p, them, 0) + e.weigh(us, termTempo, 1)
	if e.without&Tactics == 0 {
		lead += e.scoreTactics(p, us, 1) - e.scoreTactics(p, them, 0)
		lead += e.scoreImbalance(us) - e.scoreImbalance(them)
	}
	return lead.at(e.phase(p))
}

// survey finds what each piece and each army covers.
func (e *evaluator) survey(p *rules.Position) {
	for _, c := range game.Colors {
		e.armies[c].shield, e.armies[c].pathShield = p.Shielded(c)
	}
	e.scorePieces(p, game.Black)
	e.scorePieces(p, game.White)
}

const (
	// A greater distance counts as this one.
	maxDistance = 24
	// A piece at this distance from the enemy Commander is worth its plain value.
	averageDistance = 8
)

// scorePieces scores each of a color's pieces by itself, and finds what the army covers.
func (e *evaluator) scorePieces(p *rules.Position, c game.Color) {
	a := &e.armies[c&1] // The mask spares a bounds check.
	own, enemies := p.Army(c), p.Army(c.Other())
	empty := p.Tiles().Without(p.Occupied())
	enemyShield, pathShield := e.armies[c.Other()&1].shield, e.armies[c.Other()&1].pathShield
	goal := p.Royal(c.Other())
	maps := e.distances.to(p, goal)
	zone := rules.Around(goal, 1)
	// A counter that runs out before this color's next turn does not stop a shell.
	waitsAbove := int(c ^ p.Turn())
	var score pair
	var charged, struck, struckTwice, shelled, attackers, before rules.Set
	a.byRole, a.shelledShield = [roles]int{}, false
	a.material, a.pieces, a.armed, a.stoppable, a.pressure, a.totalDistance = 0, 0, 0, 0, 0, 0
	for i := range e.kinds {
		k := &e.kinds[i]
		a.cheaper[i], a.before[i] = struck, before
		pieces := p.OfKind(k.index).And(own)
		before = before.Or(pieces)
		if !pieces.Any() {
			continue
		}
		steps := &maps.any
		if k.straight {
			steps = &maps.direct
		}
		var covered rules.Set
		var count, mobility, stuck, siege, distance int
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
			scope := &e.scopes[from.Slot()]
			scope.moves, scope.covers, scope.away = travels.And(empty), covers, away
			moves := scope.moves.Count()
			count++
			mobility += moves
			distance += min(away, maxDistance)
			siege += covers.And(zone).Count()
			if moves == 0 {
				stuck++
			}
			if k.Reload > 0 && p.Counter(from) > waitsAbove {
				score += e.weigh(c, termReloading, 1)
				continue
			}
			if covers.And(enemies).Any() {
				attackers = attackers.Or(rules.Only(from))
			}
			if k.Interceptable && pathShield.Any() {
				covers = rules.Avoiding(pathShield, from, covers)
			}
			struckTwice = struckTwice.Or(covers.And(covered.Or(struck)))
			covered = covered.Or(covers)
		}
		if k.AttackKind == rules.Shell && k.Interceptable && covered.And(enemyShield).And(enemies).Any() {
			a.shelledShield = true
		}
		if k.Interceptable {
			covered = covered.Without(enemyShield)
			a.stoppable += count
		}
		struck = struck.Or(covered)
		switch k.AttackKind {
		case rules.Charge:
			charged = charged.Or(covered)
		case rules.Shell:
			shelled = shelled.Or(covered)
		}
		role := int(k.role)
		score += k.worth * pair(count)
		score += e.weigh(c, termAdvance+role, averageDistance*count-distance)
		score += e.weigh(c, termMobility+role, mobility)
		score += e.weigh(c, termStuck+role, stuck)
		score += e.weigh(c, termCover+role, covered.Count())
		score += e.weigh(c, termSiege+role, siege)
		a.pressure += siege
		a.byRole[role] += count
		if k.Royal {
			continue
		}
		a.material += count * k.value
		a.pieces += count
		if k.Attack.Exists() {
			a.armed += count
			a.totalDistance += distance
		}
	}
	a.score, a.struckTwice, a.before[len(e.kinds)] = score, struckTwice, own
	a.charged, a.struck, a.shelled, a.attackers = charged, struck, shelled, attackers
}

// scoreThreats completes a color's score with the terms that need both armies. moving is 1 for the side to move.
func (e *evaluator) scoreThreats(p *rules.Position, c game.Color, moving int) pair {
	a, enemy := &e.armies[c&1], &e.armies[c.Other()&1]
	own, royal := p.Army(c), p.Royal(c)
	attacked := own.And(enemy.struck)
	// On a loose tile, a piece can be destroyed with no recapture.
	loose := enemy.shelled.Or(enemy.charged.Without(a.struck))
	score := a.score
	atRisk := 0
	for i := range e.kinds {
		k := &e.kinds[i]
		pieces, role := p.OfKind(k.index).And(own), int(k.role)
		if !pieces.Any() {
			continue
		}
		score += e.weigh(c, termShielded+role, pieces.And(a.shield).Count())
		score += e.weigh(c, termBacked+role, pieces.And(a.charged).Count())
		if targets := pieces.And(attacked); targets.Any() {
			hanging := targets.And(loose).Count()
			harried := targets.Without(loose).And(enemy.cheaper[k.lesser]).Count()
			score += e.weigh(c, termHanging+moving*int(roles)+role, hanging)
			score += e.weigh(c, termHarried+moving*int(roles)+role, harried)
			atRisk += hanging + harried
		}
	}
	if atRisk > 1 {
		score += e.weigh(c, termForked+moving, 1)
	}
	a.escapes = p.Destinations(royal).Without(enemy.struck).Count()
	score += e.weigh(c, termPressure, min(a.pressure*a.pressure, 64))
	score += e.weigh(c, termEscapes+min(a.escapes, escapeSteps-1), 1)
	score += e.weigh(c, termEscort, rules.Around(royal, 2).And(own).Count())
	score += e.weigh(c, termArmed+min(a.armed, armedSteps-1), 1)
	if !a.shield.Has(royal) {
		score += e.weigh(c, termOpenSky, enemy.stoppable)
	}
	if p.Rules().UnarmedLoses {
		score += e.weigh(c, termBare+min(a.armed, armedSteps-1), 1)
	} else if p.Rules().BareCommanderLoses {
		score += e.weigh(c, termBare+min(a.pieces, armedSteps-1), 1)
	}
	return score
}

// evaluateMaterial scores material alone, and fills in only what aggression needs.
// It is the baseline against which the other terms are measured.
func (e *evaluator) evaluateMaterial(p *rules.Position) int {
	for _, c := range game.Colors {
		a, steps := &e.armies[c], &e.distances.to(p, p.Royal(c.Other())).any
		var material, armed, distance int
		for s := p.Army(c).Without(rules.Only(p.Royal(c))); s.Any(); s = s.Rest() {
			t := s.First()
			material += e.valueOf[p.At(t)%64]
			if p.KindAt(t).Attack.Exists() {
				armed++
				distance += int(steps[t.Slot()])
			}
		}
		a.material, a.armed, a.totalDistance = material, armed, distance
		a.attackers = p.Tiles()
	}
	return e.armies[p.Turn()].material - e.armies[p.Turn().Other()].material
}
