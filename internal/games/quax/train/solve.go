package train

import (
	"context"
	"math"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/rules"
)

// Proof is what the solver has found of a first stone.
type Proof struct {
	Stone        string
	Solved, Wins bool
	Nodes        int64
}

// SolveFirstStones proves which first stones win without the pie rule, from the center outward, with a table of some
// bytes. When ctx ends, it reports the stone that it was at as not solved, and stops.
func SolveFirstStones(ctx context.Context, pool *bot.Pool, size int, tableBytes int64, report func(Proof)) error {
	if size < rules.MinSize || size > rules.MaxSize {
		return fault.Invalid.Errorf("the size must be from %d to %d", rules.MinSize, rules.MaxSize)
	}
	return pool.Do(ctx, func() error {
		solver := engine.NewSolver(tableBytes)
		defer solver.Release()
		for _, point := range lowerLeftQuarter(size) {
			p, stone := (&rules.RuleSet{Size: size}).Start(), rules.Stone(point)
			p.Apply(stone)
			reply := solver.Solve(ctx, p, math.MaxInt64)
			report(Proof{Stone: point.String(), Solved: reply.Solved, Wins: !reply.Wins, Nodes: reply.Nodes})
			if !reply.Solved {
				break
			}
		}
		return nil
	})
}

// lowerLeftQuarter lists its points by their distance from the center. The other quarters are its mirror images.
func lowerLeftQuarter(size int) (points []rules.Point) {
	middle := (size - 1) / 2
	for distance := range 2*middle + 1 {
		for left := max(distance-middle, 0); left <= min(distance, middle); left++ {
			down := distance - left
			points = append(points, rules.PointAt(middle-left, middle-down))
		}
	}
	return points
}
