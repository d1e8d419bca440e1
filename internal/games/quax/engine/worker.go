package engine

import "quarrel/internal/games/quax/rules"

// A node below the root keeps its most promising moves: at most maxChildren, and none whose logit is more than
// childReach below the best.
const maxChildren, childReach = 24, 7

// worker is what one thread needs to grow the tree.
type worker struct {
	rater
	path  [rules.MoveSlots + 1]uint32
	moves [rules.MoveSlots]rules.Move
}

// leaf is what a look at one position has found.
type leaf struct {
	status  status
	chances float32 // of the player who has just moved
	moves   []rated
	pruned  bool
}

// anyChild leaves the first move of a visit to the tree.
const anyChild = 0

// visit goes down the tree through a child of the root, looks at the position where it ends, and counts the result
// on the way back. This is one node of a search.
func (w *worker) visit(t *tree, child uint32) {
	path := append(w.path[:0], 0)
	if child != anyChild {
		path = append(path, child)
	}
	path, moves, known := t.descend(path, w.moves[:0])
	found := leaf{status: known}
	if known == unproven {
		p := t.position
		for _, m := range moves {
			p.Apply(m)
		}
		found = w.examine(&p)
	}
	t.record(path, found)
}

func (w *worker) examine(p *rules.Position) leaf {
	if _, over := p.Winner(); over {
		return leaf{status: won}
	}
	candidates := worthTrying(p)
	chances, moves := w.rate(p, candidates)
	moves = keepBest(moves, maxChildren)
	for moves[len(moves)-1].promise < moves[0].promise-childReach {
		moves = moves[:len(moves)-1]
	}
	toShares(moves, 1)
	return leaf{chances: 1 - chances, moves: moves, pruned: len(moves) < candidates.Count()}
}
