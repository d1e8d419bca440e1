package live

import (
	"context"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// Ratings is a bot's opinion of the moves at one ply, for the side to move.
type Ratings struct {
	Position string        `json:"position"`
	Bot      string        `json:"bot"`
	Ratings  []game.Rating `json:"ratings"`
}

// Rate rates the moves at a ply. It asks a fresh copy of a bot, so it cannot change play.
func (t *Table) Rate(ctx context.Context, pool *bot.Pool, ply int) (Ratings, error) {
	state, err := t.ForEngine(ply)
	if err != nil {
		return Ratings{}, err
	}
	result := Ratings{Position: state.Position(), Ratings: []game.Rating{}}
	for _, spec := range t.bots.raters(state) {
		rater, canRate := spec.New(state.Rules(), 0).(game.Rater)
		if !canRate {
			continue
		}
		ratings, err := pool.Rate(ctx, rater, state)
		result.Bot = spec.Title()
		result.Ratings = append(result.Ratings, ratings...)
		return result, err
	}
	return result, nil
}

// ForEngine returns the state at a ply for an engine to look at, which would be unfair while two people play.
func (t *Table) ForEngine(ply int) (game.State, error) {
	state := t.State()
	if state.BetweenTwo() && !state.Outcome().Over() {
		return nil, fault.Invalid.Errorf("the engine stays out of a game with a guest until it is over")
	}
	return state.At(ply)
}

// raters lists whom to ask: the bot to move, the bot that waits, and then the game's engine.
func (r *botRunner) raters(state game.State) []bot.Spec {
	var specs []bot.Spec
	toMove := game.SeatToMove(state)
	for _, seat := range []game.Seat{toMove, toMove.Other()} {
		if r.seats[seat].bot != nil {
			specs = append(specs, r.seats[seat].spec)
		}
	}
	if engine, err := bot.Parse(state.Rules().Game(), "engine"); err == nil {
		specs = append(specs, engine)
	}
	return specs
}
