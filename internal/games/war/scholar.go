package war

import (
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	warmetrics "quarrel/internal/games/war/metrics"
	"quarrel/internal/games/war/rules"
)

type scholar struct{ *warmetrics.Study }

func (Game) Scholar(r game.Rules) metrics.Scholar { return scholar{warmetrics.New(r.(Rules).Set)} }

func (scholar) Nodes() int64      { return 150 }
func (scholar) OpeningPlies() int { return -1 }

func (s scholar) Observe(final game.State) metrics.Observation {
	states := game.States(final)
	return s.Study.Observe(
		game.Map(states, func(s game.State) *rules.Position { return s.(*State).position }),
		game.Map(states[1:], func(s game.State) rules.Move { return s.(*State).move }))
}

func (scholar) Change(s game.State) any {
	state := s.(*State)
	return actionView(state.previous.position, state.move)
}
