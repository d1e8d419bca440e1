package engine

import (
	"slices"

	"quarrel/internal/bot/offheap"
	"quarrel/internal/games/quax/rules"
)

// rootRoom is room for the root and all of its moves.
const rootRoom = rules.Points + 1

// plant starts a new tree in the spare block, with room for a number of nodes. The old one stays readable.
func (t *tree) plant(room int) (old []node) {
	old = t.nodes
	t.block, t.spare = t.spare, t.block
	if t.block == nil || len(t.block.Items) < room {
		t.block.Free()
		t.block = offheap.New[node](room)
	}
	t.nodes = t.block.Items[:0]
	return old
}

// setRoot starts from a position that has been rated. kept is its node in the present tree, or nil.
func (t *tree) setRoot(p *rules.Position, chances float32, moves []rated, kept *node, room int) {
	old := t.plant(room)
	t.position, t.deepest = *p, 0
	t.nodes = append(t.nodes, node{visits: 1, mean: 1 - chances})
	root := t.root()
	t.addChildren(root, moves)
	if kept == nil || kept.children == 0 {
		return
	}
	root.visits, root.mean = kept.visits, kept.mean
	children := t.rootChildren()
	for _, child := range old[kept.first:][:kept.children] {
		if i := slices.IndexFunc(children, func(n node) bool { return n.move == child.move }); i >= 0 {
			child.prior = children[i].prior
			children[i] = child
		}
	}
	t.copyBelow(old, 1, 0)
}

// copyBelow copies the subtrees of the nodes from an index on. It fills at most half of the room,
// and a node that has fewer than leastVisits loses its children. Its next visit gives it new ones.
func (t *tree) copyBelow(old []node, from int, leastVisits uint32) {
	// Each node's children are copied to the end, where the loop reaches them in turn.
	for i := from; i < len(t.nodes); i++ {
		n := &t.nodes[i]
		if i > 0 && (n.visits < leastVisits || len(t.nodes)+int(n.children) > cap(t.nodes)/2) {
			n.children = 0
		}
		below := old[n.first:][:n.children]
		n.first = uint32(len(t.nodes))
		t.nodes = append(t.nodes, below...)
	}
}

// thin makes room in a full tree, by dropping the branches that have had the fewest visits.
func (t *tree) thin() {
	leastVisits := uint32(2)
	for t.sizeWith(leastVisits) > cap(t.nodes)/2 && leastVisits <= t.root().visits/2 {
		leastVisits *= 2
	}
	old := t.plant(cap(t.nodes))
	t.nodes = append(t.nodes, old[0])
	t.copyBelow(old, 0, leastVisits)
}

func (t *tree) sizeWith(leastVisits uint32) (size int) {
	for i := range t.nodes {
		if t.nodes[i].visits >= leastVisits {
			size += int(t.nodes[i].children)
		}
	}
	return size
}

// find returns the node of a position, if that is at most two moves on from the root.
func (t *tree) find(p *rules.Position, history []rules.Move) *node {
	if len(t.nodes) == 0 || t.balancing {
		return nil
	}
	for plies := range min(len(history), 2) + 1 {
		n, at := t.root(), t.position
		for _, m := range history[len(history)-plies:] {
			i := slices.IndexFunc(t.childrenOf(n), func(child node) bool { return child.move == m })
			if i < 0 {
				break
			}
			n = &t.childrenOf(n)[i]
			at.Apply(m)
		}
		if at.Key() == p.Key() {
			return n
		}
	}
	return nil
}
