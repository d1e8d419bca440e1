package war

import (
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// Skip makes all the moves on one position. Copying it for each would take a third of a coordinator's time.
func (s *State) Skip(moves []string) (game.State, int, error) {
	p := s.position.Clone()
	var seen rules.KeyCounts
	seen.Reset(append(s.earlierKeys(), s.key), len(moves))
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
		p.Apply(m, &undo)
		outcome = p.Outcome(seen.Add(p.Key()))
	}
	return &State{position: p, key: p.Key(), outcome: outcome}, 0, nil
}
