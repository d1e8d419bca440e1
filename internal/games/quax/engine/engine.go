// Package engine is Quax's strong bot: a tree search that a network guides, with a solver.
package engine

import (
	"context"
	"math/rand/v2"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/quax/rules"
)

// Technique is a part of the search that can be switched off, to measure its worth.
type Technique uint

// The techniques.
const (
	Reuse Technique = 1 << iota
	Solving
)

// Options set up an engine.
type Options struct {
	game.Resources
	Without Technique
	// Temperature is a level's handicap, or 0 to play the best move.
	Temperature float32
	Network     *network.Network // nil for the built-in one
}

// Engine searches. What it learns in one search serves the next.
type Engine struct {
	options Options
	seeds   *rand.PCG
	tree    *tree
	workers []*worker // one for each thread
	solver  *Solver
}

// New makes an engine. It takes memory only when it searches.
func New(options Options, seed uint64) *Engine {
	return &Engine{options: options, seeds: rand.NewPCG(seed, 0), tree: new(tree)}
}

// Release frees the engine's tree and proofs.
func (e *Engine) Release() {
	e.tree.block.Free()
	e.tree.spare.Free()
	e.solver.Release()
	e.tree, e.workers, e.solver = new(tree), nil, nil
}

// Start loads the network, which would otherwise cost the first search its first milliseconds.
func (e *Engine) Start(context.Context) error {
	e.network()
	return nil
}

func (e *Engine) network() *network.Network {
	if e.options.Network == nil {
		return network.BuiltIn()
	}
	return e.options.Network
}

func (e *Engine) memoryBytes() int64 { return int64(e.options.Memory) << 20 }

// reserve takes the memory for a search of some nodes, or of unknown length if that is 0. It returns the tree's room.
func (e *Engine) reserve(expected int64) (room int) {
	for len(e.workers) < e.options.Threads {
		rater := newRater(e.network(), e.seeds.Uint64())
		e.workers = append(e.workers, &worker{rater: rater})
	}
	// The tree has two blocks of nodes. The rest of the memory is for the solver and the program.
	nodes, proofs := e.memoryBytes()*5/8/2/nodeBytes, e.memoryBytes()/8/proofBytes
	if expected > 0 && expected < nodes {
		nodes = min(nodes, 2*expected*maxChildren)
		proofs = min(proofs, expected)
	}
	solves := e.options.Without&Solving == 0 && proofs > firstProofAt
	if solves && (e.solver == nil || int64(len(e.solver.proofs.Items)) < proofs/2) {
		e.solver.Release()
		e.solver = newSolver(e.network(), proofs*proofBytes)
	}
	return int(nodes) + 2*(rootRoom+len(e.workers)*maxChildren)
}

// RootVisits returns how often the last search tried each move.
func (e *Engine) RootVisits() map[rules.Move]int64 {
	visits := map[rules.Move]int64{}
	for _, n := range e.tree.rootChildren() {
		visits[n.move] = int64(n.visits)
	}
	return visits
}
