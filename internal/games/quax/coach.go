package quax

import (
	"io/fs"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/exercises"
	"quarrel/internal/games/quax/explain"
	"quarrel/internal/games/quax/rules"
)

type coach struct{}

func (Game) Coach() game.Coach { return coach{} }

// Effort is in nodes, whose cost grows with the board.
func (coach) Effort(s game.State) int64 {
	size := int64(max(s.(*State).position.Size, 7))
	return 50_000 / (size * size)
}

func (coach) UsualLoss() float64 { return 0.3 }

func (coach) Explain(s game.State, played, best game.Line) game.Reason {
	p := s.(*State).position
	return explain.Why(p, follow(p, played.Moves), follow(p, best.Moves))
}

func (coach) Purpose(s game.State, best game.Line) game.Reason {
	p := s.(*State).position
	return explain.Purpose(p, follow(p, best.Moves))
}

func (coach) Survey(s game.State) []game.Mark { return explain.Survey(s.(*State).position) }

func (coach) Themes() []game.Theme { return explain.Themes }

func (coach) Exercises() fs.FS { return exercises.Files }

func (coach) Hint(s game.State, move string) game.Hint {
	p := s.(*State).position
	return explain.Hint(&p, follow(p, []string{move})[0])
}

// follow plays a line as far as the game goes.
func follow(p rules.Position, line []string) (moves []rules.Move) {
	for _, text := range line {
		m, err := p.ParseMove(text)
		if err != nil {
			break
		}
		moves = append(moves, m)
		p.Apply(m)
	}
	return moves
}
