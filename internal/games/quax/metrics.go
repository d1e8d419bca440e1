package quax

import (
	"context"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	quaxmetrics "quarrel/internal/games/quax/metrics"
	"quarrel/internal/games/quax/rules"
)

type gameMetrics struct{ quaxmetrics.Metrics }

func (Game) Metrics(r game.Rules) metrics.Metrics {
	return gameMetrics{quaxmetrics.Metrics{Set: r.(Rules).Set}}
}

func (gameMetrics) Nodes() int64 { return 10 }

func (gameMetrics) DrawKinds() []metrics.DrawKind { return nil }
func (gameMetrics) Gauges() []metrics.Gauge       { return nil }
func (m gameMetrics) Describe() []string          { return metrics.DescribeKeys(Rules{m.Set}.Form().Keys()) }

// OpeningPlies is 0, since a random first stone would give the game to whoever may swap it.
func (gameMetrics) OpeningPlies() int { return 0 }

func (m gameMetrics) Compare(earlier game.Rules) metrics.Comparison {
	return m.Metrics.Compare(earlier.(Rules).Set)
}

func (m gameMetrics) Observe(ctx context.Context, final game.State) (metrics.Observation, error) {
	positions := game.Map(game.States(final), func(s game.State) rules.Position { return s.(*State).position })
	return m.Metrics.Observe(ctx, positions, final.(*State).history())
}

// Change is what a move adds to a View.
type Change struct {
	Cell  string     `json:"cell,omitempty"` // absent for a swap
	Color game.Color `json:"color"`
	Chain []string   `json:"chain,omitempty"`
}

func (gameMetrics) Change(s game.State) any {
	state := s.(*State)
	change := Change{Color: state.previous.Turn(), Chain: game.Map(state.position.Chain(), rules.Point.String)}
	if state.move != rules.Swap {
		change.Cell = rules.CellName(state.move)
	}
	return change
}
