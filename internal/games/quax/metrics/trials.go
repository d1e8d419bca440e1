package metrics

import (
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/quax/rules"
)

// quarterSide is the side of the board's lower left quarter. Every other first stone mirrors one in there.
func (s Metrics) quarterSide() int { return (s.Set.Size + 1) / 2 }

// trialOf is the index of the trial that opens with a stone, or with its mirror image.
func (s Metrics) trialOf(file, rank int) int {
	last := s.Set.Size - 1
	return min(rank, last-rank)*s.quarterSide() + min(file, last-file)
}

// Trials plays on from each first stone, as if it were not swapped.
func (s Metrics) Trials() (trials []metrics.Trial) {
	withoutPie := *s.Set
	withoutPie.PieRule = false
	side := s.quarterSide()
	for i := range side * side {
		stone := rules.PointAt(i%side, i/side)
		p := withoutPie.Start()
		p.Apply(rules.Stone(stone))
		trials = append(trials, metrics.Trial{
			Name:   "first stone " + stone.String(),
			Share:  1 / float64(side*side),
			Starts: []metrics.Start{{Position: p.String(), Subject: game.Black}},
		})
	}
	return trials
}
