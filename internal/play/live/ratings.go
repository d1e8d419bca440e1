package live

import (
	"context"
	"errors"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

// Ratings is a bot's opinion of the moves at one ply, for the side to move.
type Ratings struct {
	Position string        `json:"position"`
	Bot      string        `json:"bot"`
	Ratings  []game.Rating `json:"ratings"`
}

// Rate rates the moves at a ply. It asks a fresh copy of a bot, so it cannot change play.
func (t *Table) Rate(ctx context.Context, ply int) (Ratings, error) {
	state, err := t.ToStudy(ply)
	if err != nil {
		return Ratings{}, err
	}
	result := Ratings{Position: state.Position(), Ratings: []game.Rating{}}
	for _, spec := range t.raters(state) {
		bot := spec.New(state.Rules(), 0)
		if rater, ok := bot.(game.Rater); ok {
			result.Bot = spec.Title()
			ratings, err := t.hall.pool.Rate(ctx, rater, state)
			result.Ratings = append(result.Ratings, ratings...)
			return result, err
		}
	}
	return result, nil
}

// ToStudy returns the state at a ply for an engine to look at, which would be unfair while a guest plays.
func (t *Table) ToStudy(ply int) (game.State, error) {
	t.mu.Lock()
	unfair := t.Invitation != nil && !t.outcome().Over()
	t.mu.Unlock()
	if unfair {
		return nil, errors.New("the engine stays out of a game with a guest until it is over")
	}
	return t.stateAt(ply)
}

// raters lists whom to ask: the bot to move, the bot that waits, and then the game's engine.
func (t *Table) raters(state game.State) []bot.Spec {
	var specs []bot.Spec
	for _, seat := range []game.Seat{game.SeatToMove(state), game.SeatToMove(state).Other()} {
		if t.machines[seat].bot != nil {
			specs = append(specs, t.machines[seat].spec)
		}
	}
	if best, err := bot.Parse(state.Rules().Game(), "engine"); err == nil {
		specs = append(specs, best)
	}
	return specs
}
