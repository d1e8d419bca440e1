package engine

import (
	"context"
	"unsafe"

	"quarrel/internal/games/quax/rules"
)

// proof is a solved position. The winner needs only the carrier's cells, whoever gets all the others.
type proof struct {
	key     uint64
	carrier cells
	move    rules.Move // that wins
	wins    bool       // for the side to move
}

const proofBytes = int64(unsafe.Sizeof(proof{}))

// solver is a depth-first search that prunes by carriers: once a move has lost to a plan, so does every other move
// that lies outside the plan's cells.
type solver struct {
	connector
	featureFinder
	board  board
	proofs []proof
	moves  []rated // a stack
	ctx    context.Context
	nodes  int64
	budget int64
}

// solve decides a position that is not over, leaving the pie rule aside. It gives up when its budget is spent.
func (s *solver) solve(p *rules.Position, moves recent) (result proof, solved bool) {
	key := p.Key()
	slot := &s.proofs[key%uint64(len(s.proofs))]
	if slot.key == key {
		return *slot, true
	}
	s.nodes++
	if s.nodes > s.budget || s.nodes%64 == 0 && s.ctx.Err() != nil {
		s.budget = 0
		return result, false
	}
	v := s.judge(p)
	result = proof{key: key, wins: v.wins, move: v.key}
	if v.decided || v.threatened {
		result.carrier = v.carrier
	}
	if !v.decided && !s.tryMoves(p, moves, &v, &result) {
		return result, false
	}
	*slot = result
	return result, true
}

func (s *solver) tryMoves(p *rules.Position, moves recent, v *verdict, result *proof) (solved bool) {
	// open holds the cells that are in every plan found so far.
	open := cells{p.EmptyOctagons(), p.EmptyRhombi()}
	if v.threatened {
		open = v.carrier
	}
	s.board.load(p)
	s.prepare(p, &s.board, moves)
	first := len(s.moves)
	s.moves = s.rate(s.moves, v.candidates(p), learnedPriors())
	defer func() { s.moves = s.moves[:first] }()
	for _, r := range s.moves[first:] {
		m := r.move()
		if !open.has(m) {
			continue
		}
		undo := p.Apply(m)
		reply, solved := s.solve(p, recent{m, moves[0]})
		p.Revert(undo)
		switch {
		case !solved:
			return false
		case !reply.wins:
			result.wins, result.move, result.carrier = true, m, reply.carrier
			result.carrier.add(m)
			return true
		}
		open = open.and(reply.carrier)
		result.carrier = result.carrier.or(reply.carrier)
	}
	// A tile that was left untried is no better than a stone beside it only while those octagons stay empty.
	result.carrier.octagons = result.carrier.octagons.Or(rules.Corners(open.rhombi).And(p.EmptyOctagons()))
	return true
}

// Solver proves who wins.
type Solver struct{ solver }

// NewSolver makes a solver that keeps its proofs in so many bytes.
func NewSolver(bytes int64) *Solver {
	return &Solver{solver{proofs: make([]proof, max(bytes/proofBytes, 1)), moves: make([]rated, 0, 4096)}}
}

// Solution is a solver's answer.
type Solution struct {
	Solved bool
	Wins   bool       // for the side to move
	Move   rules.Move // that wins
	Nodes  int64
}

// Solve decides a position that is not over, leaving the pie rule aside, within a number of nodes.
func (s *Solver) Solve(ctx context.Context, p rules.Position, history []rules.Move, nodes int64) Solution {
	s.ctx, s.nodes, s.budget = ctx, 0, nodes
	result, solved := s.solve(&p, recentOf(history))
	return Solution{Solved: solved, Wins: result.wins, Move: result.move, Nodes: s.nodes}
}
