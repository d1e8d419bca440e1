package war

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/explain"
)

type coach struct{}

func (Game) Coach() game.Coach { return coach{} }

func (coach) Effort(game.State) int64 { return 45_000 }

func (coach) Explain(s game.State, played, best game.Line) game.Reason {
	state := s.(*State)
	return explain.Why(state.position, state.follow(played), state.follow(best))
}

func (coach) Hint(s game.State, move string) game.Hint {
	state := s.(*State)
	return explain.Hint(state.position, state.follow(game.Line{Moves: []string{move}}).Moves[0])
}

// follow plays a line as far as the game goes.
func (s *State) follow(line game.Line) explain.Line {
	followed := explain.Line{Proven: line.Mate != 0}
	for _, move := range line.Moves {
		next, err := s.Play(move)
		if err != nil {
			break
		}
		s = next.(*State)
		followed.Moves = append(followed.Moves, s.move)
		followed.Outcome = s.outcome
	}
	return followed
}
