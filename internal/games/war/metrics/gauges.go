package metrics

import (
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/stats"
)

// Gauges lists the mix of directions, and the worth of the least useful kind of piece.
func (s *Metrics) Gauges() []metrics.Gauge {
	uneven := game.Map(s.valued, func(k *rules.Kind) string { return "uneven " + k.Name })
	return []metrics.Gauge{
		diagonalShare, {Key: "least_piece_worth", Counts: uneven, Regresses: true, Measure: s.leastPieceWorth},
	}
}

// leastPieceWorth is what one more piece adds to an even score, for the kind that adds the least.
func (s *Metrics) leastPieceWorth(games *metrics.Sample) metrics.Figure {
	const (
		// With fewer games in which the sides had unequal numbers of a kind, nothing is known of it.
		fewestUneven = 10
		// The lowest of many upper bounds is too low by chance. This widens each to allow for ten, as Bonferroni does.
		widening = 2.81 / 1.96
	)
	least := stats.Interval{Value: 0.5, Low: 0.5, High: 0.5}
	weights, resampled := metrics.Regress(len(s.valued)+1, games)
	for i, k := range s.valued {
		gain := func(weights []float64) float64 { return stats.Sigmoid(weights[i]) - 0.5 }
		worth := stats.Percentiles(gain(weights), game.Map(resampled, gain))
		if games.DistinctTotal("uneven "+k.Name) < fewestUneven {
			worth.Low, worth.High = -0.5, 0.5
		}
		least.Value = min(least.Value, worth.Value)
		least.Low = min(least.Low, worth.Low)
		least.High = min(least.High, worth.Value+widening*(worth.High-worth.Value))
	}
	return metrics.Share("The least useful piece's worth", least)
}
