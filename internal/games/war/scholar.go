package war

import (
	"quarrel/internal/evidence"
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/study"
)

type scholar struct{ *study.Study }

func (Game) Scholar(r game.Rules) evidence.Scholar { return scholar{study.New(r.(Rules).Set)} }

func (scholar) Nodes() int64      { return 150 }
func (scholar) OpeningPlies() int { return -1 }

func (s scholar) Observe(final game.State) evidence.Observation {
	states := game.States(final)
	return s.Study.Observe(
		game.Map(states, func(s game.State) *rules.Position { return s.(*State).position }),
		game.Map(states[1:], func(s game.State) rules.Move { return s.(*State).move }))
}

func (scholar) Change(s game.State) any {
	state := s.(*State)
	return actionView(state.previous.position, state.move)
}
