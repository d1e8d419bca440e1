package quax

import (
	"context"
	"fmt"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/games/grid"
	"quarrel/internal/games/quax/rules"
)

// State is a position of Quax, with the moves that led to it.
type State struct {
	position rules.Position
	previous *State
	move     rules.Move // from previous
}

// PositionOf returns the position of a state of Quax.
func PositionOf(s game.State) rules.Position { return s.(*State).position }

func (s *State) Rules() game.Rules { return Rules{s.position.Rules()} }
func (s *State) Position() string  { return s.position.String() }
func (s *State) Turn() game.Color  { return s.position.Turn() }
func (s *State) Moves() []string   { return game.Map(s.position.AppendMoves(nil), s.position.Spell) }
func (s *State) Diagram() string   { return s.position.Diagram() }

func (s *State) Outline() string { return grid.Outline(s.Position()) }

func (s *State) Seat(c game.Color) game.Seat {
	if s.position.Pie() == rules.PieSwapped {
		return game.Seat(c).Other()
	}
	return game.Seat(c)
}

func (s *State) Outcome() game.Outcome {
	if winner, won := s.position.Winner(); won {
		return game.Win(winner, fmt.Sprintf("%s joined %s", winner, edgeNames[winner]))
	}
	return game.Unfinished
}

func (s *State) Play(move string) (game.State, error) {
	m, err := s.position.ParseMove(move)
	if err != nil {
		return nil, fault.IllegalMove.Wrap(err)
	}
	return s.after(m), nil
}

func (s *State) after(m rules.Move) *State {
	next := &State{position: s.position, previous: s, move: m}
	next.position.Apply(m)
	return next
}

func (s *State) Perft(ctx context.Context, depth int) uint64 { return s.position.Perft(ctx, depth) }

func (s *State) Previous() game.State {
	if s.previous == nil {
		return nil
	}
	return s.previous
}

func (s *State) Last() game.Step {
	if s.previous == nil {
		return game.Step{}
	}
	step := game.Step{Move: s.previous.position.Spell(s.move), Color: s.previous.Turn()}
	switch {
	case s.move == rules.Swap:
		step.Text = "The players swap colors"
	case s.move.IsTile():
		step.Text = fmt.Sprintf("%s puts a tile on %s", step.Color, step.Move)
	default:
		step.Text = fmt.Sprintf("%s puts a stone on %s", step.Color, step.Move)
	}
	return step
}
