package engine

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// This file scores what is about to happen: where each piece may safely go, and what it could attack from there.
// It reads what scorePieces has found of both armies.

// outlook is how the board looks to one kind of piece of one color.
type outlook struct {
	deadly rules.Set // the tiles on which it is lost, even where a friend could recapture
	prey   rules.Set // the enemies that it would gain by attacking
}

func (e *evaluator) outlookOf(p *rules.Position, c game.Color, i int) outlook {
	k, enemy := &e.kinds[i], &e.armies[c.Other()&1]
	view := outlook{deadly: enemy.shelled.Or(enemy.cheaper[k.lesser]), prey: p.Army(c.Other())}
	if k.Royal {
		view.deadly = enemy.struck
	}
	switch {
	case !k.Attack.Exists():
		view.prey = rules.Set{}
	case k.AttackKind == rules.Missile:
		view.prey = view.prey.Without(enemy.before[k.greater])
	case k.AttackKind == rules.Charge:
		view.prey = view.prey.Without(enemy.before[k.greater].And(enemy.struck))
	}
	if k.Interceptable {
		view.prey = view.prey.Without(enemy.shield)
	}
	return view
}

// unsafeFor is the set of tiles on which the piece on a tile would be lost. It cannot be its own defender.
func (e *evaluator) unsafeFor(c game.Color, from rules.Tile, view *outlook) rules.Set {
	own, enemy := &e.armies[c&1], &e.armies[c.Other()&1]
	defended := own.struck.Without(e.scopes[from.Slot()].covers).Or(own.struckTwice)
	return view.deadly.Or(enemy.struck.Without(defended))
}

// valueUnit is the number of points of a piece's value that count once in a term.
const valueUnit = 16

// scoreTactics scores a color's safe moves, its coming threats, and how its pieces stand among the others.
// moving is 1 for the side to move.
func (e *evaluator) scoreTactics(p *rules.Position, c game.Color, moving int) (score pair) {
	a, enemy := &e.armies[c&1], &e.armies[c.Other()&1]
	own, enemies := p.Army(c), p.Army(c.Other())
	goal := rules.Only(p.Royal(c.Other()))
	var mostAtRisk, nextAtRisk int
	for i := range e.kinds {
		k := &e.kinds[i]
		pieces := p.OfKind(k.index).And(own)
		if !pieces.Any() {
			continue
		}
		role := int(k.role)
		byTurn := moving*int(roles) + role
		view := e.outlookOf(p, c, i)
		for ; pieces.Any(); pieces = pieces.Rest() {
			from := pieces.First()
			scope := &e.scopes[from.Slot()]
			unsafe := e.unsafeFor(c, from, &view)
			safe := scope.moves.Without(unsafe)
			score += e.weigh(c, termSafeMoves+role*safeSteps+min(safe.Count(), safeSteps-1), 1)
			score += e.weigh(c, termDistance+role*distanceSteps+min(scope.away/2, distanceSteps-1), 1)
			nearby := rules.Around(from, 2)
			friends, foes := nearby.And(own).Count()-1, nearby.And(enemies).Count()
			score += e.weigh(c, termCompany+(role*companySteps+min(friends, companySteps-1))*companySteps+
				min(foes, companySteps-1), 1)
			if unsafe.Has(from) && !k.Royal {
				mostAtRisk, nextAtRisk = k.value, mostAtRisk // The kinds come in order of value.
				if !safe.Any() {
					score += e.weigh(c, termTrapped+moving, k.value/valueUnit)
				}
			}
			inSight := view.prey.And(k.afterMove[from.Slot()])
			if !inSight.Any() {
				continue
			}
			score += e.weigh(c, termPrey+role, inSight.Count())
			threatened, forks := threatsFrom(p, k, safe, inSight.Without(scope.covers))
			if !threatened.Any() {
				continue
			}
			score += e.weigh(c, termCanThreaten+byTurn, 1)
			if forks {
				score += e.weigh(c, termCanFork+byTurn, 1)
			}
			if threatened.And(goal).Any() {
				score += e.weigh(c, termCanCheck+byTurn, 1)
			}
		}
	}
	score += e.weigh(c, termAtRisk+2*moving, mostAtRisk/valueUnit)
	score += e.weigh(c, termAtRisk+2*moving+1, nextAtRisk/valueUnit)
	score += e.weigh(c, termSpace, a.struck.Without(enemy.struck).Count())
	if enemy.shelledShield {
		score += e.weigh(c, termGuardShelled+moving, 1)
	}
	return score
}

// threatsFrom returns the prey that a kind of piece could attack from some tiles, if nothing stood in its way.
// forks says that one of the tiles bears on several.
func threatsFrom(p *rules.Position, k *kind, tiles, prey rules.Set) (threatened rules.Set, forks bool) {
	for ; tiles.Any(); tiles = tiles.Rest() {
		targets := k.inRange(p, tiles.First()).And(prey)
		threatened = threatened.Or(targets)
		forks = forks || targets.Several()
	}
	return threatened, forks
}

// scoreImbalance weighs each pair of roles, since a piece is worth more beside some and against others.
func (e *evaluator) scoreImbalance(c game.Color) (score pair) {
	own, enemy := &e.armies[c&1].byRole, &e.armies[c.Other()&1].byRole
	for r := roleFoot; r < roles; r++ {
		score += e.weigh(c, termHas+int(r)*hasSteps+min(own[r], hasSteps-1), 1)
		if own[r] > 0 {
			score += e.weigh(c, termAgainstGuard+int(r), min(own[r], 3)*min(enemy[roleGuard], 2))
			score += e.weigh(c, termAgainstGun+int(r), min(own[r], 3)*min(enemy[roleGun], 2))
		}
	}
	return score
}
