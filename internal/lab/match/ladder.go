package match

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"quarrel/internal/stats"
)

// Ladder holds the ratings of a gauntlet's opponents, from the weakest up. The first bot plays those that are nearest
// to its rating so far. The top one is for bots beyond all others only, since it is the slowest and its rating the
// least sure.
type Ladder []int

// ladderStages makes each stage a third of all before it, so that the choice of opponents follows the results closely
// at first, and many cores are kept busy later. The stages do not depend on the match's length, which can be extended.
func (m *Match) ladderStages(tally *Tally) iter.Seq[stage] {
	return func(yield func(stage) bool) {
		random := rand.New(rand.NewPCG(m.Seed, 0))
		openings := NewRandomOpenings(m.Rules, m.OpeningPlies, random)
		for begin := 0; begin < m.Games; begin = tally.games {
			pairs := max(begin/2/3, 1)
			end := min(begin+2*pairs, m.Games)
			rating := m.Ladder[(len(m.Ladder)-1)/2]
			if estimate := tally.Performance(); estimate != nil {
				rating = int(math.Round(estimate.Value))
			}
			jobs := func(yield func(Job) bool) {
				for pair := range pairs {
					rung := m.Ladder.opponent(rating, (float64(pair)+0.5)/float64(pairs))
					first, second := openings.Next().Pair([2]int{0, 1 + rung}, random)
					first.Index, second.Index = begin+2*pair, begin+2*pair+1
					if first.Index == end || !yield(first) || second.Index == end || !yield(second) {
						return
					}
				}
			}
			if !yield(stage{jobs, end}) {
				return
			}
		}
	}
}

// opponent shares a stage out between the two rungs around a rating, and gives the nearer one more of it.
// place is how far through the stage a pair is, from 0 to 1.
func (l Ladder) opponent(rating int, place float64) int {
	above, _ := slices.BinarySearch(l, rating)
	if above == 0 || above >= len(l)-1 {
		return l.Nearest(float64(rating))
	}
	if place < float64(rating-l[above-1])/float64(l[above]-l[above-1]) {
		return above
	}
	return above - 1
}

// Nearest returns the rung that is nearest to a rating.
func (l Ladder) Nearest(rating float64) (rung int) {
	for rung+1 < len(l) && rating > float64(l[rung]+l[rung+1])/2 {
		rung++
	}
	return rung
}

// Performance is the first bot's rating by the ladder. It is nil before a pair has been played.
func (t *Tally) Performance() *stats.Estimate {
	var trials []stats.Trial
	for rung, p := range t.pairings {
		if p.sample.Size() > 0 {
			trials = append(trials, stats.Trial{Opponent: float64(t.match.Ladder[rung]), Sample: p.sample})
		}
	}
	if trials == nil {
		return nil
	}
	return new(stats.Performance(trials))
}
