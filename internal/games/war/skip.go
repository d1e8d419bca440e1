package war

import (
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// Skip makes all the moves on one position. Copying it for each would take a third of a coordinator's time.
func (s *State) Skip(moves []string) (game.State, int, error) {
	p := s.position.Clone()
	keys := s.earlierKeys()
	outcome := s.outcome
	var undo rules.Undo
	for i, text := range moves {
		if outcome.Over() {
			return nil, i, fault.IllegalMove.Wrap(game.ErrOver)
		}
		m, err := p.ParseMove(text)
		if err != nil {
			return nil, i, fault.IllegalMove.Wrap(err)
		}
		keys = append(keys, p.Key())
		p.Apply(m, &undo)
		outcome = p.Outcome(p.TimesSeen(keys))
	}
	return &State{position: p, key: p.Key(), outcome: outcome}, 0, nil
}
