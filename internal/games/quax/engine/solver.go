package engine

import (
	"context"
	"unsafe"

	"quarrel/internal/bot/offheap"
	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/quax/rules"
)

// proof is a solved position. The winner needs only the carrier's cells, whoever gets all the others.
type proof struct {
	key     uint64
	carrier rules.Cells
	move    rules.Move // that wins
	wins    bool       // for the side to move
}

const proofBytes = int64(unsafe.Sizeof(proof{}))

// Solver proves who wins. It is a depth-first search that prunes by carriers: once a move has lost to a plan, so does
// every other move that lies outside the plan's cells. The network orders the moves.
type Solver struct {
	connector
	rater
	proofs      *offheap.Block[proof]
	moves       []rated // a stack
	isOutOfTime func() bool
	nodes       int64
	budget      int64
}

// solve decides a position that is not over, leaving the pie rule aside. It gives up when its budget is spent.
func (s *Solver) solve(p *rules.Position) (result proof, solved bool) {
	key := p.Key()
	slot := &s.proofs.Items[key%uint64(len(s.proofs.Items))]
	if slot.key == key {
		return *slot, true
	}
	if s.nodes == s.budget || s.isOutOfTime() {
		return result, false
	}
	s.nodes++
	v := s.judge(p)
	result = proof{key: key, wins: v.wins, move: v.key}
	if v.decided || v.threatened {
		result.carrier = v.carrier
	}
	if !v.decided && !s.tryMoves(p, &v, &result) {
		return result, false
	}
	*slot = result
	return result, true
}

func (s *Solver) tryMoves(p *rules.Position, v *verdict, result *proof) (solved bool) {
	// open holds the cells that are in every plan found so far.
	open := p.Empty()
	if v.threatened {
		open = v.carrier
	}
	_, moves := s.rate(p, v.candidates(p))
	first := len(s.moves)
	s.moves = append(s.moves, keepBest(moves, len(moves))...)
	defer func() { s.moves = s.moves[:first] }()
	for _, r := range s.moves[first:] {
		m := r.move
		if !open.Has(m) {
			continue
		}
		undo := p.Apply(m)
		reply, solved := s.solve(p)
		p.Revert(undo)
		switch {
		case !solved:
			return false
		case !reply.wins:
			result.wins, result.move, result.carrier = true, m, reply.carrier
			result.carrier.Add(m)
			return true
		}
		open = open.And(reply.carrier)
		result.carrier = result.carrier.Or(reply.carrier)
	}
	// A tile that was left untried is no better than a stone beside it only while those octagons stay empty.
	result.carrier.Octagons = result.carrier.Octagons.Or(rules.Corners(open.Rhombi).And(p.EmptyOctagons()))
	return true
}

// NewSolver makes a solver that keeps its proofs in so many bytes.
func NewSolver(bytes int64) *Solver { return newSolver(network.BuiltIn(), bytes) }

func newSolver(net *network.Network, bytes int64) *Solver {
	return &Solver{
		rater:  newRater(net, 0),
		proofs: offheap.New[proof](int(max(bytes/proofBytes, 1))),
		moves:  make([]rated, 0, 4096),
	}
}

// Release frees the proofs. A nil solver has none.
func (s *Solver) Release() {
	if s != nil {
		s.proofs.Free()
	}
}

// Solution is a solver's answer.
type Solution struct {
	Solved bool
	Wins   bool       // for the side to move
	Move   rules.Move // that wins
	Nodes  int64
}

// Solve decides a position that is not over, leaving the pie rule aside, within a number of nodes.
func (s *Solver) Solve(ctx context.Context, p rules.Position, nodes int64) Solution {
	return s.solveUntil(func() bool { return ctx.Err() != nil }, p, nodes)
}

func (s *Solver) solveUntil(isOutOfTime func() bool, p rules.Position, nodes int64) Solution {
	s.isOutOfTime, s.nodes, s.budget = isOutOfTime, 0, nodes
	result, solved := s.solve(&p)
	return Solution{Solved: solved, Wins: result.wins, Move: result.move, Nodes: s.nodes}
}
