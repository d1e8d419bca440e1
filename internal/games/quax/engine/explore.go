package engine

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// Lesson is what a short search has learned of a position, beyond the network's first look.
type Lesson struct {
	Move    rules.Move
	Chances float64
	// Policy is the share of the promise that the network should have given each move.
	Policy map[rules.Move]float64
}

const (
	// A search tries one move at the root for this many nodes.
	nodesPerTriedMove = 4
	// A lead in winning chances becomes a lead in logits when multiplied by this, and by 50 more than the most visits.
	chancesWeight = 0.4
	// The old logits fade by this factor, or each generation would be surer than the last without new evidence.
	fading = 1.15
)

// Explore searches a position for training, by Gumbel sampling and sequential halving (Danihelka and others, 2022).
// That improves on the network's policy even with very few nodes. It never swaps.
func (e *Engine) Explore(p *rules.Position, nodes int64, random *rand.Rand) Lesson {
	s := e.newSearch(p, game.Limits{Nodes: nodes})
	s.isExploring = true
	if s.verdict.wins {
		return Lesson{Move: s.verdict.key, Chances: 1, Policy: map[rules.Move]float64{s.verdict.key: 1}}
	}
	candidates := s.candidates()
	if s.balances() {
		candidates = worthTrying(p)
	}
	s.setRoot(nil, candidates)
	x := exploration{search: s, children: e.tree.rootChildren(), firstLook: float64(1 - e.tree.root().mean)}
	lesson := Lesson{Move: x.children[x.halve(random)].move, Policy: map[rules.Move]float64{}}
	policy := x.improvedPolicy()
	for i, child := range x.children {
		lesson.Policy[child.move] = policy[i]
		lesson.Chances += policy[i] * x.chancesOf(i)
	}
	if status := e.tree.root().status; status == lost && !e.tree.balancing {
		lesson.Chances = 1
	} else if status == won && !e.tree.balancing || s.verdict.decided {
		lesson.Chances = 0
	}
	return lesson
}

type exploration struct {
	*search
	children  []node
	firstLook float64 // the network's chances for the root
	// These follow from the visits so far.
	untried, weight float64
}

// halve samples some moves, and gives rounds of visits to the better half of those left.
// It returns the last one's index.
func (x *exploration) halve(random *rand.Rand) int {
	sampled := make([]float64, len(x.children))
	left := make([]int, len(x.children))
	for i, child := range x.children {
		gumbel := -math.Log(random.ExpFloat64())
		sampled[i], left[i] = math.Log(float64(child.prior))+gumbel, i
	}
	slices.SortFunc(left, func(a, b int) int { return cmp.Compare(sampled[b], sampled[a]) })
	left = left[:min(len(left), max(int(x.limits.Nodes)/nodesPerTriedMove, 2))]
	for rounds := max(bits.Len(uint(len(left)-1)), 1); rounds > 0; rounds-- {
		for range max(int(x.nodesLeft())/rounds/len(left), 1) {
			for _, i := range left {
				x.nodes.Add(1)
				x.workers[0].visit(x.tree, x.tree.root().first+uint32(i))
			}
		}
		x.takeStock()
		score := func(i int) float64 { return sampled[i] + x.weight*x.chancesOf(i) }
		slices.SortFunc(left, func(a, b int) int { return cmp.Compare(score(b), score(a)) })
		left = left[:(len(left)+1)/2]
	}
	return left[0]
}

// takeStock works out what a move that was not tried is taken to be worth, and how far the results are trusted.
func (x *exploration) takeStock() {
	var priors, weighted, visits, mostVisits float64
	for i, child := range x.children {
		if child.visits > 0 {
			priors += float64(child.prior)
			weighted += float64(child.prior) * x.chancesOf(i)
			visits += float64(child.visits)
			mostVisits = max(mostVisits, float64(child.visits))
		}
	}
	x.untried = (x.firstLook + visits*weighted/priors) / (1 + visits)
	// Small differences count for more in a decided game, so that the winner finishes it and the loser resists.
	x.weight = chancesWeight * (50 + mostVisits) / float64(spread(float32(x.untried)))
}

func (x *exploration) chancesOf(i int) float64 {
	if x.children[i].visits == 0 {
		return x.untried
	}
	return float64(x.worthOf(&x.children[i]))
}

func (x *exploration) improvedPolicy() []float64 {
	policy := make([]float64, len(x.children))
	for i, child := range x.children {
		policy[i] = math.Log(float64(child.prior))/fading + x.weight*x.chancesOf(i)
	}
	best, total := slices.Max(policy), 0.0
	for i := range policy {
		policy[i] = math.Exp(policy[i] - best)
		total += policy[i]
	}
	for i := range policy {
		policy[i] /= total
	}
	return policy
}
