package game

import (
	"fmt"

	"quarrel/internal/text/spelling"
)

// Skipper is a state that can check many moves faster than Play, by keeping none of the states between them.
type Skipper interface {
	// Skip returns the state after some moves, with their outcome but with no previous state.
	// If it refuses a move, it returns that move's index and the reason.
	Skip(moves []string) (end State, refused int, err error)
}

// SkipAll is PlayAll for a caller that needs only a game's start and its end. The result's previous state may be the
// start. It then has no last move, and must not be given to a bot or to metrics.
func SkipAll(start State, moves []string) (State, error) {
	skipper, ok := start.(Skipper)
	if !ok || len(moves) > MaxPlies {
		return PlayAll(start, moves)
	}
	end, refused, err := skipper.Skip(moves)
	if err != nil {
		return nil, fmt.Errorf("move %d, %s: %w", refused+1, spelling.Quote(moves[refused]), err)
	}
	return skipped{State: end, start: start}, nil
}

type skipped struct {
	State
	start State
}

func (s skipped) Previous() State { return s.start }
