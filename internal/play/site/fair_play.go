package site

import (
	"context"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

var (
	errRatedLive = fault.Forbidden.Errorf(
		"the engine and the bots are off for you until your rated live game is over")
	errRatedPosition = fault.Forbidden.Errorf(
		"this is, or mirrors, the position of a rated game of yours: the engine stays out of it until that moves on")
)

// CheckEngine fails if the engine's view of a state, or of one that led to it, could help a visitor in a rated game.
// A correspondence game lasts for weeks, so it bars only its own position.
func (s *Site) CheckEngine(ctx context.Context, v Visitor, final game.State) error {
	pairings, err := s.Store.For(v.Number).PairingsInProgress(ctx)
	barred := map[string]bool{}
	for _, p := range pairings {
		if p.Rated && p.Live {
			return errRatedLive
		}
		if p.Outline != "" {
			barred[p.Outline] = true
		}
	}
	for state := final; state != nil && len(barred) > 0; state = state.Previous() {
		if barred[game.OutlineOf(state)] {
			return errRatedPosition
		}
	}
	return err
}
