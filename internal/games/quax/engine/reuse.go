package engine

import (
	"slices"

	"quarrel/internal/bot/offheap"
	"quarrel/internal/games/quax/rules"
)

// rootRoom is room for the root and all of its moves.
const rootRoom = rules.MoveSlots + 1

// setRoot makes a position the root, with room for a number of nodes. It keeps what the last search found below it.
func (t *tree) setRoot(p *rules.Position, moves recent, candidates cells, room int) {
	old, kept := t.nodes, t.find(p, moves)
	t.block, t.spare = t.spare, t.block
	if t.block == nil || len(t.block.Items) < room {
		t.block.Free()
		t.block = offheap.New[node](room)
	}
	t.nodes = t.block.Items[:0]
	t.position = *p
	t.recent = moves
	t.playouts, t.deepest = 0, 0
	t.start.load(p)
	t.board = t.start
	t.nodes = append(t.nodes, node{})
	root := &t.nodes[0]
	t.addChildren(root, p, moves, candidates, rootRoom)
	if kept == nil {
		return
	}
	root.visits, root.wins = kept.visits, kept.wins
	children := t.childrenOf(root)
	for _, child := range old[kept.first:][:kept.children] {
		if i := slices.IndexFunc(children, func(n node) bool { return n.move == child.move }); i >= 0 {
			child.prior = children[i].prior
			children[i] = child
		}
	}
	// Each node's children are copied to the end, where the loop reaches them in turn.
	for i := 1; i < len(t.nodes); i++ {
		n := &t.nodes[i]
		// Half of the room is kept free for the new search.
		if len(t.nodes)+int(n.children) > cap(t.nodes)/2 {
			n.children = 0
		}
		below := old[n.first:][:n.children]
		n.first = uint32(len(t.nodes))
		t.nodes = append(t.nodes, below...)
	}
}

// find returns the old tree's node of a position, if that is at most two moves on from its root.
func (t *tree) find(p *rules.Position, moves recent) *node {
	if len(t.nodes) == 0 || t.without&Reuse != 0 || t.balancing {
		return nil
	}
	for plies := range len(moves) + 1 {
		n, at := &t.nodes[0], t.position
		for _, m := range slices.Backward(moves[:plies]) {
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
