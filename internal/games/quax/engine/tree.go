package engine

import (
	"math"
	"math/bits"
	"unsafe"

	"quarrel/internal/bot/offheap"
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// status is what is proven of a node, for the player who made its move.
type status int8

const (
	unproven status = iota
	won
	lost
)

// node is a move in the tree. Its counts are for the player who makes it.
type node struct {
	visits, wins uint32
	// The playouts through its parent in which that player got its cell at any time.
	raveVisits, raveWins uint32
	prior                float32
	first                uint32 // its children's index
	children             uint16
	move                 rules.Move
	ruledOut             uint16 // children that are proven lost
	status               status
	pruned               bool // it has moves that are not among its children, and may not lose
}

const nodeBytes = int64(unsafe.Sizeof(node{}))

const (
	// expandAfter is the number of visits at which a node gets children.
	expandAfter = 12
	// maxChildren is how many of the most promising moves a node below the root keeps.
	maxChildren = 32
	// A node starts with this many children in play, and adds some each time that its visits double.
	firstInPlay, addedInPlay = 7, 3
	// A descent costs about as much as a playout, so it serves two.
	playoutsPerLeaf = 2
	// raveBias is the inverse of the most visits that all-moves-as-first counts can stand for.
	raveBias    = 1.0 / 150
	exploration = 0.45
	// A move starts with this many playouts' worth of its parent's value, a little lowered.
	firstWeight, firstPenalty = 8, 0.05
)

// tree is one thread's Monte Carlo tree search.
type tree struct {
	playout
	connector     connector
	featureFinder featureFinder
	without       Technique
	weights       Learned
	nodes         []node // the root is the first
	// A subtree is kept by copying it from one block to the other.
	block, spare *offheap.Block[node]
	position     rules.Position
	start        board
	recent       recent
	wide         bool // every move at the root gets a share of the playouts
	balancing    bool // the opponent may swap, so the best move at the root is the most even one
	playouts     int64
	deepest      int
	path         [rules.MoveSlots + 1]uint32
	rated        [rules.MoveSlots]rated
}

func (t *tree) childrenOf(n *node) []node { return t.nodes[n.first : n.first+uint32(n.children)] }

func (t *tree) rootChildren() []node { return t.childrenOf(&t.nodes[0]) }

// inPlay is a node's most promising children. There are more of them as it is visited more.
func (t *tree) inPlay(n *node) []node {
	doublings := max(bits.Len32(n.visits)-4, 0)
	count := min(int(n.children), int(n.ruledOut)+firstInPlay+addedInPlay*doublings)
	return t.nodes[n.first : n.first+uint32(count)]
}

// simulate goes down the tree, plays the game out a number of times, and counts the results on the way back.
func (t *tree) simulate(playouts int64) {
	t.board = t.start
	c, last, depth := t.position.Turn(), t.recent[0], 0
	n := &t.nodes[0]
	for n.status == unproven || depth == 0 {
		if n.children == 0 {
			if n.visits < expandAfter || !t.expandAt(depth) || n.status != unproven {
				break
			}
		}
		index := t.choose(n, depth)
		n, depth = &t.nodes[index], depth+1
		t.path[depth] = index
		t.put(n.move, c)
		c, last = c.Other(), n.move
	}
	t.playouts += playouts
	t.deepest = max(t.deepest, depth)
	if n.status != unproven {
		t.propagateProof(depth)
		t.backUp(depth, n.status == won, false)
		return
	}
	leaf := t.board
	for i := range playouts {
		if i > 0 {
			t.board = leaf
		}
		t.fillOldCrossings(last)
		winner := t.run(c, last)
		t.backUp(depth, winner != c, t.without&Rave == 0)
	}
}

// choose picks the child with the best mix of results, all-moves-as-first results and prior. Products are rounded
// one by one, so that every processor picks the same.
func (t *tree) choose(n *node, depth int) uint32 {
	if depth == 0 && (t.balancing || t.wide && t.playouts/playoutsPerLeaf%2 == 0) {
		return t.chooseAtRoot(n)
	}
	visits := float32(n.visits)
	explorationWeight := exploration * float32(math.Sqrt(float64(visits+1)))
	first := float32(firstWeight * (1 - (float32(n.wins)+1)/(visits+2) - firstPenalty))
	best, bestValue := 0, float32(-2)
	children := t.inPlay(n)
	for i := range children {
		child := &children[i]
		visits, raveVisits := float32(child.visits), float32(child.raveVisits)
		visitWeight := 1 + float32(raveVisits*raveBias)
		wins := float32(float32(child.wins)*visitWeight) + float32(child.raveWins) + first
		games := float32(visits*visitWeight) + raveVisits + firstWeight
		value := wins/games + explorationWeight*child.prior/(1+visits)
		if child.status != unproven {
			if child.status == won {
				return n.first + uint32(i)
			}
			value = -1
		}
		if value > bestValue {
			best, bestValue = i, value
		}
	}
	return n.first + uint32(best)
}

// chooseAtRoot takes the moves in turn, or, where the opponent may swap, prefers the most even one.
func (t *tree) chooseAtRoot(root *node) uint32 {
	if !t.balancing {
		return root.first + uint32(t.playouts/playoutsPerLeaf/2%int64(root.children))
	}
	best, bestValue := 0, math.Inf(-1)
	for i, child := range t.childrenOf(root) {
		uncertainty := 0.6 / math.Sqrt(float64(child.visits)+0.1)
		winRate := (float64(child.wins) + evenValue) / float64(child.visits+1)
		value := uncertainty - math.Abs(winRate-evenValue)
		if value > bestValue {
			best, bestValue = i, value
		}
	}
	return root.first + uint32(best)
}

// backUp adds a result to the path. wins is for the player who made the path's last move.
// With rave set, the board is full, and also counts for the all-moves-as-first results.
func (t *tree) backUp(depth int, wins, rave bool) {
	win := uint32(0)
	if wins {
		win = 1
	}
	for ; depth >= 0; depth-- {
		n := &t.nodes[t.path[depth]]
		n.visits++
		n.wins += win
		win ^= 1 // Its children and its parent are the other player's moves.
		if !rave {
			continue
		}
		mover := uint(t.position.Turn()^game.Color(depth)) & 1
		children := t.inPlay(n)
		for i := range children {
			got := uint32(t.owner(children[i].move)>>mover) & 1
			children[i].raveVisits += got
			children[i].raveWins += got & win
		}
	}
}

// propagateProof proves what follows for the path from the status of its last node.
func (t *tree) propagateProof(depth int) {
	for ; depth > 0; depth-- {
		parent := &t.nodes[t.path[depth-1]]
		switch t.nodes[t.path[depth]].status {
		case unproven:
			return
		case won:
			parent.status = lost
		case lost:
			parent.ruledOut = 0
			for _, child := range t.childrenOf(parent) {
				if child.status == lost {
					parent.ruledOut++
				}
			}
			if !parent.pruned && parent.ruledOut == parent.children {
				parent.status = won
			}
		}
	}
}

// expandAt gives the path's last node its children or its status, if there is room. The board holds its position.
func (t *tree) expandAt(depth int) bool {
	if len(t.nodes)+maxChildren > cap(t.nodes) {
		return false
	}
	p, moves := t.position, t.recent
	for _, index := range t.path[1 : depth+1] {
		p.Apply(t.nodes[index].move)
		moves = recent{t.nodes[index].move, moves[0]}
	}
	n := &t.nodes[t.path[depth]]
	if _, over := p.Winner(); over {
		n.status = won
		return true
	}
	var v verdict
	if t.without&Connections == 0 {
		v = t.connector.judge(&p)
	}
	switch candidates := v.candidates(&p); {
	case v.wins:
		n.status = lost
	case v.decided || candidates == cells{}:
		n.status = won
	default:
		t.addChildren(n, &p, moves, candidates, maxChildren)
	}
	return true
}

func (t *tree) addChildren(n *node, p *rules.Position, moves recent, candidates cells, most int) {
	t.featureFinder.prepare(p, &t.board, moves)
	list := t.featureFinder.rate(t.rated[:0], candidates, t.weights)
	n.pruned = len(list) > most
	list = list[:min(len(list), most)]
	var total float32
	for _, r := range list {
		total += expMinus(list[0].logit() - r.logit())
	}
	n.first, n.children = uint32(len(t.nodes)), uint16(len(list))
	for _, r := range list {
		t.nodes = append(t.nodes, node{move: r.move(), prior: expMinus(list[0].logit()-r.logit()) / total})
	}
}
