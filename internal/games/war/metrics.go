package war

import (
	"context"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	warmetrics "quarrel/internal/games/war/metrics"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/tweaks"
)

type gameMetrics struct {
	*warmetrics.Metrics
	set *rules.RuleSet
}

func (Game) Metrics(r game.Rules) metrics.Metrics {
	set := r.(Rules).Set
	return gameMetrics{warmetrics.New(set), set}
}

func (gameMetrics) Nodes() int64      { return 150 }
func (gameMetrics) OpeningPlies() int { return -1 }

func (m gameMetrics) Tweaks() []metrics.Tweak { return tweaks.Of(m.set) }

func (m gameMetrics) Compare(earlier game.Rules) metrics.Comparison {
	return m.Metrics.Compare(earlier.(Rules).Set)
}

func (m gameMetrics) Observe(_ context.Context, final game.State) (metrics.Observation, error) {
	states := game.States(final)
	positions := game.Map(states, func(s game.State) *rules.Position { return s.(*State).position })
	moves := game.Map(states[1:], func(s game.State) rules.Move { return s.(*State).move })
	last := final.(*State)
	ending, _ := last.position.Verdict(last.timesSeen())
	return m.Metrics.Observe(positions, moves, ending), nil
}

func (gameMetrics) Change(s game.State) any {
	state := s.(*State)
	return actionView(state.previous.position, state.move)
}
