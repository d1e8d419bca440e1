package game

import (
	"fmt"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/text/spelling"
)

// MaxPlies is the length of the longest game. Only rules that switch their draws off come near it.
const MaxPlies = 10_000

// TooLong is the outcome of a game that is stopped at a limit of plies.
func TooLong(plies int) Outcome {
	return Draw(fmt.Sprintf("the game reached the limit of %d plies", plies))
}

// ErrOver is the reason against any move in a finished game.
var ErrOver = fault.Invalid.Errorf("the game is over")

// PlayAll plays moves in order. Its error names the move that is refused, and keeps the kind and cause of the refusal.
func PlayAll(s State, moves []string) (State, error) {
	if len(moves) > MaxPlies {
		return nil, fault.Invalid.Errorf("%d moves are more than the limit of %d", len(moves), MaxPlies)
	}
	for i, move := range moves {
		next, err := s.Play(move)
		if err != nil {
			return nil, fmt.Errorf("move %d, %s: %w", i+1, spelling.Quote(move), err)
		}
		s = next
	}
	return s, nil
}

// History returns the state that was set up, and the moves that lead from it to s.
func History(s State) (start State, moves []string) {
	for s.Previous() != nil {
		moves = append(moves, s.Last().Move)
		s = s.Previous()
	}
	slices.Reverse(moves)
	return s, moves
}

// States lists the state that was set up, and each that follows it up to s.
func States(s State) (states []State) {
	for ; s != nil; s = s.Previous() {
		states = append(states, s)
	}
	slices.Reverse(states)
	return states
}
