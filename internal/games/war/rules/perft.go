package rules

import "context"

// Perft counts the continuations of depth plies, given the keys of the positions before this one.
func (p *Position) Perft(ctx context.Context, earlier []uint64, depth int) uint64 {
	counter := perft{position: p.Clone(), moves: make([]Move, 0, MaxMoves)}
	counter.earlier.Reset(earlier, 0)
	return counter.count(ctx, depth)
}

type perft struct {
	position *Position
	earlier  KeyCounts // before the root
	keys     []uint64  // from the root on
	moves    []Move
}

// timesSeen counts how often the position has occurred, this time included.
func (c *perft) timesSeen(key uint64) int {
	seen := 1 + c.earlier.Count(key)
	// Only a position with the same side to move can be the same.
	for at := len(c.keys) - 2; at >= 0; at -= 2 {
		if c.keys[at] == key {
			seen++
		}
	}
	return seen
}

func (c *perft) count(ctx context.Context, depth int) (total uint64) {
	p := c.position
	if depth == 0 {
		return 1
	}
	key := p.Key()
	if ending, _ := p.Verdict(c.timesSeen(key)); ending != NotOver {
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
	c.keys = append(c.keys, key)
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
