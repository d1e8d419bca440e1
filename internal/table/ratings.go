package table

import (
	"context"

	"quarrel/internal/bots"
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
	state, err := t.stateAt(ply)
	if err != nil {
		return Ratings{}, err
	}
	result := Ratings{Position: state.Position(), Ratings: []game.Rating{}}
	for _, spec := range t.raters(state) {
		bot := spec.New(state.Rules(), 0)
		if rater, ok := bot.(game.Rater); ok {
			defer t.pool.Retire(bot)
			result.Bot = spec.Title()
			err := t.pool.Run(ctx, bot, func() error {
				result.Ratings = append(result.Ratings, rater.Rate(ctx, state)...)
				return ctx.Err()
			})
			return result, err
		}
	}
	return result, nil
}

// raters lists whom to ask: the bot to move, the bot that waits, and then the game's engine.
func (t *Table) raters(state game.State) []bots.Spec {
	var specs []bots.Spec
	for _, seat := range []game.Seat{game.SeatToMove(state), game.SeatToMove(state).Other()} {
		if t.isBot(seat) {
			specs = append(specs, t.players[seat].spec)
		}
	}
	if best, err := bots.Parse(state.Rules().Game(), "engine"); err == nil {
		specs = append(specs, best)
	}
	return specs
}
