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
		if rater, ok := spec.New(0).(game.Rater); ok {
			result.Bot = spec.Title()
			err := t.pool.Run(ctx, func() error {
				result.Ratings = append(result.Ratings, rater.Rate(ctx, state)...)
				return ctx.Err()
			})
			return result, err
		}
	}
	return result, nil
}

// raters lists whom to ask: the bot to move, the bot that waits, and then the game's own bots.
func (t *Table) raters(state game.State) []bots.Spec {
	var specs []bots.Spec
	for _, seat := range []game.Seat{game.SeatToMove(state), game.SeatToMove(state).Other()} {
		if t.isBot(seat) {
			specs = append(specs, t.players[seat].spec)
		}
	}
	g := state.Rules().Game()
	for _, kind := range g.Bots() {
		if spec, err := bots.Parse(g, kind.Name); err == nil {
			specs = append(specs, spec)
		}
	}
	return specs
}
