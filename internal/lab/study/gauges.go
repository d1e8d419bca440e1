package study

import (
	"maps"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
)

// The figures that every game has.
var (
	blackScoreGauge = metrics.Gauge{
		Key: "black_score", Counts: []string{blackPoints, metrics.Draws},
		Measure: func(games *metrics.Sample) metrics.Figure { return score(games, "Black's score", blackPoints) },
	}
	firstSeatGauge = metrics.Gauge{
		Key: "first_seat_score", Counts: []string{firstSeatPoints, metrics.Draws},
		Measure: func(games *metrics.Sample) metrics.Figure {
			return score(games, "The first player's score", firstSeatPoints)
		},
	}
	drawGauge = metrics.Gauge{
		Key: "draw_rate", Counts: []string{metrics.Draws},
		Measure: func(games *metrics.Sample) metrics.Figure {
			return metrics.Share("Draws", games.Rate(metrics.Draws, metrics.Games))
		},
	}
	lengthGauge = metrics.Gauge{
		Key: "plies", Counts: []string{plies},
		Measure: func(games *metrics.Sample) metrics.Figure {
			return metrics.Number("Length in plies", games.Ratio(plies, metrics.Games))
		},
	}
)

// Gauges lists the main figures of a summary, and then the game's own.
func Gauges(rules game.Rules) []metrics.Gauge {
	common := []metrics.Gauge{blackScoreGauge, firstSeatGauge, drawGauge, lengthGauge}
	return append(common, metrics.For(rules).Gauges()...)
}

// Meter adds up ordinary games as a study does. It keeps only what some gauges read, so that hundreds fit in memory.
type Meter struct {
	gauges []metrics.Gauge
	tally
}

// NewMeter starts with no games.
func NewMeter(gauges []metrics.Gauge) *Meter { return &Meter{gauges: gauges, tally: newTally()} }

// Add counts a game that has been observed.
func (m *Meter) Add(g match.Game) {
	addCommonCounts(g, game.Black)
	maps.DeleteFunc(g.Observation.Counts, func(name string, _ float64) bool {
		reads := func(gauge metrics.Gauge) bool { return slices.Contains(gauge.Counts, name) }
		return !slices.ContainsFunc(m.gauges, reads)
	})
	if !slices.ContainsFunc(m.gauges, func(gauge metrics.Gauge) bool { return gauge.Regresses }) {
		g.Observation.Traits = nil
	}
	m.add(g)
}

// Figures measures each gauge, by its key.
func (m *Meter) Figures() map[string]metrics.Figure {
	figures := map[string]metrics.Figure{}
	for _, gauge := range m.gauges {
		figures[gauge.Key] = gauge.Measure(&m.sample)
	}
	return figures
}
