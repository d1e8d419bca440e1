package engine

import (
	"math/rand/v2"

	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/quax/rules"
)

// rated is a move with the network's opinion of it.
type rated struct {
	move rules.Move
	// promise is a logit at first, and then a share of 1.
	promise float32
}

// rater asks the network about positions.
type rater struct {
	evaluator *network.Evaluator
	mirrors   rand.PCG
	list      [rules.Points]rated // Each crossing has a stone at its point, so no position has more moves.
}

func newRater(net *network.Network, seed uint64) rater {
	return rater{evaluator: network.NewEvaluator(net), mirrors: *rand.NewPCG(seed, 0)}
}

// rate returns the winning chances of the side to move, and the candidates with their logits, in no order.
// The list holds until the next call.
func (r *rater) rate(p *rules.Position, candidates rules.Cells) (chances float32, moves []rated) {
	// A random mirror keeps the network's errors from adding up.
	logit := r.evaluator.Evaluate(p, network.Mirror(r.mirrors.Uint64()%network.Mirrors))
	moves = r.list[:0]
	for m := range candidates.All() {
		moves = append(moves, rated{m, r.evaluator.Logit(m)})
	}
	return 1 / (1 + exp(-min(max(logit, -surestLogit), surestLogit))), moves
}

// keepBest sorts the moves with the highest logits to the front, and returns those.
func keepBest(moves []rated, most int) []rated {
	best := moves[:0]
	for _, m := range moves {
		if len(best) < most {
			best = best[:len(best)+1]
		} else if m.promise <= best[most-1].promise {
			continue
		}
		at := len(best) - 1
		for ; at > 0 && best[at-1].promise < m.promise; at-- {
			best[at] = best[at-1]
		}
		best[at] = m
	}
	return best
}

// toShares turns sorted logits into shares of 1. A higher temperature evens them out.
func toShares(moves []rated, temperature float32) {
	best, total := moves[0].promise, float32(0)
	for i := range moves {
		moves[i].promise = exp((moves[i].promise - best) / temperature)
		total += moves[i].promise
	}
	for i := range moves {
		moves[i].promise /= total
	}
}

// surestLogit keeps the network's chances apart from 0 and 1, which stand for proofs.
const surestLogit = 9

// exp is math.Exp to three digits. Each product is rounded by itself, so that all processors give the same result.
func exp(x float32) float32 {
	const halvings = 8
	t := float64(max(x, -40)) / (1 << halvings)
	y := 1 + float64(t*(1+float64(t*(0.5+float64(t/6)))))
	for range halvings {
		y *= y
	}
	return float32(y)
}
