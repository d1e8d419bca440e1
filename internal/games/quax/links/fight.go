package links

import "quarrel/internal/games/quax/rules"

// fight is one color's attempt to join a stone to a goal, with only the free cells to play on.
type fight struct {
	own, free  rules.Cells
	from, goal rules.Set
}

// longestFight is the most moves that any shape needs.
const longestFight = 5

func (f fight) joined(own rules.Cells) bool {
	return rules.Flood(f.from, own.Octagons, own.Rhombi).Meets(f.goal)
}

// strength plays the fight out. It tries short plans first, since those need the fewest cells.
func (f fight) strength(mostMoves int) (_ Strength, carrier rules.Cells) {
	if !f.joined(f.own.Or(f.free)) {
		return Cut, carrier
	}
	for moves := 1; moves <= mostMoves; moves++ {
		if needed, holds := f.holds(moves); holds {
			return Safe, needed
		}
	}
	for moves := 1; moves <= mostMoves; moves++ {
		if needed, joins := f.joins(moves); joins {
			return Weak, needed
		}
	}
	return Cut, carrier
}

// joins reports whether the color succeeds within some moves if it begins, and which cells it needs for that.
func (f fight) joins(moves int) (carrier rules.Cells, ok bool) {
	if moves == 0 || !f.joined(f.own.Or(f.free)) {
		return carrier, false
	}
	for m := range f.free.All() {
		if f.joined(f.own.With(m)) {
			return carrier.With(m), true
		}
	}
	for m := range f.worthTrying(moves).All() {
		next := f
		next.own, next.free = f.own.With(m), f.free.Without(m)
		if needed, holds := next.holds(moves - 1); holds {
			return needed.With(m), true
		}
	}
	return carrier, false
}

// worthTrying is the moves that do not join at once, but may prepare that. A tile can wait until it has both stones.
func (f fight) worthTrying(moves int) rules.Cells {
	if moves == 1 {
		return rules.Cells{}
	}
	between := rules.Risings(f.own.Octagons).Or(rules.Fallings(f.own.Octagons))
	return rules.Cells{Octagons: f.free.Octagons, Rhombi: f.free.Rhombi.And(between)}
}

// holds is joins, but the opponent begins. Only a move within every plan found so far could stop them all.
func (f fight) holds(moves int) (carrier rules.Cells, ok bool) {
	carrier, ok = f.joins(moves)
	inEveryPlan := carrier
	for m := range inEveryPlan.All() {
		if !inEveryPlan.Has(m) {
			continue
		}
		next := f
		next.free = f.free.Without(m)
		needed, joins := next.joins(moves)
		if !joins {
			return carrier, false
		}
		inEveryPlan = inEveryPlan.And(needed)
		carrier = carrier.Or(needed)
	}
	return carrier, ok
}
