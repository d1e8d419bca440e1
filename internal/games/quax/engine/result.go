package engine

import (
	"cmp"
	"slices"

	"quarrel/internal/games/quax/rules"
)

// Line is a move with the play expected after it.
type Line struct {
	Moves   []rules.Move
	Chances float64 // for the side to move
	Mate    int     // plies to a win that ends the line, if it is proven and does
}

// Result is what a search has found.
type Result struct {
	Lines []Line // best first
	Depth int
	Nodes int64
}

func (s *search) result() Result {
	s.tree.Lock()
	defer s.tree.Unlock()
	moves := s.rootMoves()
	slices.SortStableFunc(moves, s.compare)
	result := Result{Nodes: s.nodes.Load(), Depth: max(s.tree.deepest, 1)}
	if s.limits.Nodes > 0 {
		// For a moment, a thread may have claimed more than is left.
		result.Nodes = min(result.Nodes, s.limits.Nodes)
	}
	for _, n := range moves[:min(len(moves), s.limits.Lines)] {
		result.Lines = append(result.Lines, s.lineOf(n))
	}
	// The other lines have about equal visits, so their chances order them better.
	slices.SortStableFunc(result.Lines[1:], func(a, b Line) int { return cmp.Compare(b.Chances, a.Chances) })
	if s.position.CanSwap() {
		result.Lines = withSwap(result.Lines, s.limits.Lines)
	}
	return result
}

// rootMoves copies the root's children, with all that is known of them.
func (s *search) rootMoves() []node {
	moves, v := slices.Clone(s.tree.rootChildren()), &s.verdict
	if v.wins && !slices.ContainsFunc(moves, func(n node) bool { return n.move == v.key }) {
		moves = append(moves, node{move: v.key})
	}
	expected, bestPrior := 1-s.tree.root().mean, moves[0].prior
	for i := range moves {
		n := &moves[i]
		if n.visits == 0 {
			// A move that was never tried has the position's odds, cut by how much less promising it is than the best.
			odds := float32(expected * sqrt(n.prior/bestPrior))
			n.mean = odds / (odds + 1 - expected)
		}
		switch {
		case v.wins && n.move == v.key:
			n.status, n.visits = won, maxVisits
		case v.decided && !v.wins, v.threatened && !v.carrier.Has(n.move):
			n.status = lost
		}
	}
	return moves
}

// compare puts the better of two moves first: by proof, then by visits, and then by chances and prior together.
func (s *search) compare(a, b node) int {
	preference := [...]int{lost: 0, unproven: 1, won: 2}
	if s.tree.balancing {
		// A first stone with a proven result is the least even.
		preference[won] = 0
	}
	const priorWeight = 0.1
	worth := func(n *node) float32 { return s.worthOf(n) + float32(priorWeight*n.prior) }
	return cmp.Or(
		cmp.Compare(preference[b.status], preference[a.status]),
		cmp.Compare(b.visits, a.visits),
		cmp.Compare(worth(&b), worth(&a)))
}

// worthOf is the winning chances of a move at the root.
func (s *search) worthOf(n *node) float32 {
	if s.tree.balancing {
		return n.evenness()
	}
	return n.chances()
}

func (s *search) lineOf(n node) Line {
	line := Line{Moves: []rules.Move{n.move}, Chances: float64(s.worthOf(&n))}
	if n.status == unproven {
		// Only a proof may say 0 or 1.
		const leastDoubt = 1e-4
		line.Chances = min(max(line.Chances, leastDoubt), 1-leastDoubt)
	}
	if s.tree.balancing {
		return line
	}
	after := *s.position
	after.Apply(n.move)
	if _, over := after.Winner(); over {
		line.Chances, line.Mate = 1, 1
	}
	// The line follows the most visited moves, and ends at one that was never tried.
	for n.children > 0 {
		n = slices.MaxFunc(s.tree.childrenOf(&n), func(a, b node) int { return cmp.Compare(a.visits, b.visits) })
		if n.visits == 0 {
			break
		}
		line.Moves = append(line.Moves, n.move)
	}
	return line
}

// withSwap adds the swap, after which the opponent must find White's best move.
func withSwap(lines []Line, wanted int) []Line {
	swap := Line{Moves: append([]rules.Move{rules.Swap}, lines[0].Moves...), Chances: 1 - lines[0].Chances}
	at := 0
	for at < len(lines) && lines[at].Chances >= swap.Chances {
		at++
	}
	return slices.Insert(lines, at, swap)[:min(len(lines)+1, wanted)]
}
