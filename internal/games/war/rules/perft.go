package rules

import (
	"context"
	"slices"
)

// Perft counts the continuations of depth plies, given the keys of the positions before this one.
func (p *Position) Perft(ctx context.Context, earlier []uint64, depth int) uint64 {
	counter := perft{position: p.Clone(), keys: slices.Clone(earlier), moves: make([]Move, 0, MaxMoves)}
	return counter.count(ctx, depth)
}

type perft struct {
	position *Position
	keys     []uint64
	moves    []Move
}

func (c *perft) count(ctx context.Context, depth int) (total uint64) {
	p := c.position
	if depth == 0 {
		return 1
	}
	if ending, _ := p.Verdict(p.TimesSeen(c.keys)); ending != NotOver {
		return 0
	}
	if depth > 2 && ctx.Err() != nil { // Nearer the leaves, asking would cost more than counting.
		return 0
	}
	if depth == 1 {
		return uint64(p.CountMoves())
	}
	first := len(c.moves)
	c.moves = p.AppendMoves(c.moves)
	c.keys = append(c.keys, p.Key())
	var undo Undo
	for _, m := range c.moves[first:] {
		p.Apply(m, &undo)
		total += c.count(ctx, depth-1)
		p.Revert(&undo)
	}
	c.moves = c.moves[:first]
	c.keys = c.keys[:len(c.keys)-1]
	return total
}
