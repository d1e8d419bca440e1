package review

import (
	"cmp"
	"math"
	"slices"

	"quarrel/internal/game"
)

// sumUp fills in what follows from the judged moves.
func (r *Review) sumUp(final game.State) {
	r.markRepeats()
	r.Moments = r.moments()
	for seat := range game.Seat(len(r.Sides)) {
		r.Sides[seat] = r.sideOf(seat, final)
	}
}

func (r *Review) sideOf(seat game.Seat, final game.State) Side {
	verdicts := map[Verdict]int{}
	var squares, weights float64
	for i, ply := range r.Plies {
		if ply.Seat == seat {
			verdicts[ply.Verdict]++
			// No move harms a decided game, so such moves hardly count.
			weight := max(4*r.Chances[i]*(1-r.Chances[i]), min(4*ply.Loss, 1), 0.01)
			// Squares keep a few blunders from vanishing among many quiet moves.
			squares += weight * ply.Loss * ply.Loss
			weights += weight
		}
	}
	side := Side{
		Color:        game.ColorOf(final, seat),
		Inaccuracies: verdicts[Inaccuracy],
		Mistakes:     verdicts[Mistake],
		Blunders:     verdicts[Blunder],
	}
	if weights > 0 {
		usual := final.Rules().Game().Coach().UsualLoss()
		side.Accuracy = new(rounded(math.Exp(-math.Sqrt(squares/weights) / usual)))
	}
	return side
}

// repeatPlies is how far back a mistake is compared: two of the player's own moves.
const repeatPlies = 4

func (r *Review) markRepeats() {
	for i := range r.Plies {
		ply := &r.Plies[i]
		for j := max(i-repeatPlies, 0); j < i && ply.Verdict != Good; j++ {
			earlier := r.Plies[j]
			isSame := earlier.Why == ply.Why || earlier.Best == ply.Best && earlier.Theme == ply.Theme
			// A mistake that costs far more this time is news.
			isSame = isSame && ply.Loss < 2*earlier.Loss
			if earlier.Seat == ply.Seat && earlier.Verdict != Good && isSame {
				ply.Repeats = cmp.Or(earlier.Repeats, j+1)
			}
		}
	}
}

const mostMoments = 3

// moments picks the mistake after which the loser never came back, and then the largest others.
// A mistake that was repeated counts once, at its first ply.
func (r *Review) moments() []int {
	losses := map[int]float64{}
	firsts := []int{}
	for i, ply := range r.Plies {
		if ply.Verdict == Good {
			continue
		}
		first := cmp.Or(ply.Repeats, i+1)
		losses[first] = max(losses[first], ply.Loss)
		if ply.Repeats == 0 {
			firsts = append(firsts, first)
		}
	}
	if decisive, ok := r.decisive(); ok {
		losses[decisive] = math.Inf(1)
	}
	slices.SortStableFunc(firsts, func(a, b int) int { return cmp.Compare(losses[b], losses[a]) })
	firsts = firsts[:min(len(firsts), mostMoments)]
	slices.Sort(firsts)
	return firsts
}

// decisive is the last mistake that the side which ends up behind made while it still had a fair chance.
func (r *Review) decisive() (ply int, ok bool) {
	const fairChance = 0.35
	end := r.Chances[len(r.Chances)-1]
	for i, p := range slices.Backward(r.Plies) {
		isBehind := [2]float64{end, 1 - end}[p.Seat] < fairChance
		if isBehind && p.Verdict != Good && p.Chances+p.Loss >= fairChance {
			return cmp.Or(p.Repeats, i+1), true
		}
	}
	return 0, false
}
