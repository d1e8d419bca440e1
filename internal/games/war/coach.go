package war

import (
	"io/fs"

	"quarrel/internal/game"
	"quarrel/internal/games/war/exercises"
	"quarrel/internal/games/war/explain"
)

type coach struct{}

func (Game) Coach() game.Coach { return coach{} }

func (coach) Effort(game.State) int64 { return 18_000 }

func (coach) UsualLoss() float64 { return 0.07 }

func (coach) Explain(s game.State, played, best game.Line) game.Reason {
	state := s.(*State)
	return explain.Why(state.position, state.follow(played), state.follow(best))
}

func (coach) Purpose(s game.State, best game.Line) game.Reason {
	state := s.(*State)
	return explain.Purpose(state.position, state.follow(best))
}

func (coach) Survey(s game.State) []game.Mark { return explain.Survey(s.(*State).position) }

func (coach) Themes() []game.Theme { return explain.Themes }

func (coach) Exercises() fs.FS { return exercises.Files }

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
