package engine

import (
	"slices"
	"sync"
	"unsafe"

	"quarrel/internal/bot/offheap"
	"quarrel/internal/games/quax/rules"
)

// status is what is proven of a node, for the player who made its move.
type status int8

const (
	unproven status = iota
	won
	lost
)

// node is a move in the tree.
type node struct {
	mean     float32 // of the winning chances of its player, over its visits
	prior    float32
	visits   uint32
	first    uint32 // its children's index
	move     rules.Move
	pending  uint16 // threads that are evaluating a position below it
	children uint8
	status   status
	pruned   bool // it has moves that are not among its children, and may not lose
}

const nodeBytes = int64(unsafe.Sizeof(node{}))

// chances are those of the node's player.
func (n *node) chances() float32 {
	switch n.status {
	case won:
		return 1
	case lost:
		return 0
	default:
		return n.mean
	}
}

// evenness is what a move is worth if the opponent may take the better side after it.
func (n *node) evenness() float32 { return min(n.chances(), 1-n.chances()) }

// tree is a Monte Carlo search tree. Threads hold its lock to walk and change it, but not while they evaluate.
type tree struct {
	sync.Mutex
	nodes []node // the root is the first
	// A subtree is kept by copying it from one block to the other.
	block, spare *offheap.Block[node]
	position     rules.Position
	lines        int  // moves at the root whose chances are wanted
	balancing    bool // the opponent may swap, so the best move at the root is the most even one
	deepest      int
}

func (t *tree) root() *node { return &t.nodes[0] }

func (t *tree) childrenOf(n *node) []node { return t.nodes[n.first : n.first+uint32(n.children)] }

func (t *tree) rootChildren() []node { return t.childrenOf(t.root()) }

// isFull reports whether some threads might find no room for their children.
func (t *tree) isFull(threads int) bool { return len(t.nodes)+threads*maxChildren > cap(t.nodes) }

// descend extends a path of indices to a node that has no children or is proven. It adds the path's moves to a list,
// and returns that node's status.
func (t *tree) descend(path []uint32, moves []rules.Move) ([]uint32, []rules.Move, status) {
	t.Lock()
	defer t.Unlock()
	if len(path) == 1 {
		path = append(path, t.chooseAtRoot())
	}
	n := &t.nodes[path[1]]
	for n.status == unproven && n.children > 0 {
		index := t.choose(n)
		path = append(path, index)
		n = &t.nodes[index]
	}
	t.root().pending++
	for _, index := range path[1:] {
		t.nodes[index].pending++
		moves = append(moves, t.nodes[index].move)
	}
	t.deepest = max(t.deepest, len(moves))
	return path, moves, n.status
}

// record adds what was found at the end of a path.
func (t *tree) record(path []uint32, found leaf) {
	t.Lock()
	defer t.Unlock()
	last := &t.nodes[path[len(path)-1]]
	if found.status == unproven {
		last.pruned = last.pruned || found.pruned
		t.addChildren(last, found.moves)
	} else {
		last.status = found.status
		found.chances = last.chances()
		t.propagateProof(path)
	}
	t.backUp(path, found.chances)
}

// addChildren gives a node its children, unless another thread has been quicker.
func (t *tree) addChildren(n *node, moves []rated) {
	if n.children > 0 {
		return
	}
	n.first, n.children = uint32(len(t.nodes)), uint8(len(moves))
	for _, m := range moves {
		t.nodes = append(t.nodes, node{move: m.move, prior: m.promise})
	}
}

// backUp adds a visit to a path. chances are for the player who made its last move.
func (t *tree) backUp(path []uint32, chances float32) {
	for _, index := range slices.Backward(path) {
		n := &t.nodes[index]
		n.pending--
		n.visits++
		n.mean += (chances - n.mean) / float32(n.visits)
		chances = 1 - chances
	}
}

// propagateProof proves what follows for a path from the status of its last node.
func (t *tree) propagateProof(path []uint32) {
	for depth := len(path) - 1; depth > 0; depth-- {
		parent := &t.nodes[path[depth-1]]
		switch t.nodes[path[depth]].status {
		case unproven:
			return
		case won:
			parent.status = lost
		case lost:
			if parent.pruned || !t.allLose(parent) {
				return
			}
			parent.status = won
		}
	}
}

func (t *tree) allLose(parent *node) bool {
	for _, child := range t.childrenOf(parent) {
		if child.status != lost {
			return false
		}
	}
	return true
}
