package engine

import "math"

// These were tuned by matches.
const (
	// explorationWeight weighs a move's prior against its results so far.
	explorationWeight = 0.6
	// firstPenalty lowers what a move that is still untried is expected to give, from its parent's chances.
	firstPenalty = 0.15
	leastSpread  = 0.3
)

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// spread is how far winning chances tend to move: 1 when they are even, and less as the game is decided.
func spread(chances float32) float32 { return max(2*sqrt(chances*(1-chances)), leastSpread) }

// choose picks a child by PUCT: its mean result, plus a bonus for a high prior and few visits.
func (t *tree) choose(n *node) uint32 { return t.chooseBelow(n, math.MaxUint32, false) }

// chooseBelow chooses among the children that have fewer visits than a ceiling. Products are rounded one by one,
// so that every processor picks the same.
func (t *tree) chooseBelow(n *node, ceiling uint32, balancing bool) uint32 {
	expected := 1 - n.mean
	if balancing {
		expected = 0.5
	}
	scale := spread(expected)
	bonus := float32(explorationWeight*scale) * sqrt(float32(n.visits))
	untried := expected - float32(firstPenalty*scale)
	best, bestValue := 0, float32(math.Inf(-1))
	children := t.childrenOf(n)
	for i := range children {
		child := &children[i]
		visits := child.visits + uint32(child.pending)
		if visits >= ceiling {
			continue
		}
		value := child.chances()
		switch {
		case child.visits == 0:
			value = untried
		case balancing:
			value = child.evenness()
		case child.status == won:
			return n.first + uint32(i)
		case child.status == lost:
			value = -math.MaxFloat32
		}
		if child.pending > 0 {
			// Until they end, other threads' visits count as losses, which sends this one elsewhere.
			value = float32(value * (float32(child.visits) / float32(visits)))
		}
		value += float32(bonus*child.prior) / float32(1+visits)
		if value > bestValue {
			best, bestValue = i, value
		}
	}
	return n.first + uint32(best)
}

// chooseAtRoot sees to it that each line that is wanted gets half of an equal share of the visits.
func (t *tree) chooseAtRoot() uint32 {
	root := t.root()
	lines := min(t.lines, int(root.children))
	share := root.visits/uint32(2*lines) + 1
	served := 0
	for _, child := range t.rootChildren() {
		if child.visits+uint32(child.pending) >= share {
			served++
		}
	}
	if lines > 1 && served < lines {
		return t.chooseBelow(root, share, t.balancing)
	}
	return t.chooseBelow(root, math.MaxUint32, t.balancing)
}
