package live

import (
	"context"
	"errors"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

const (
	// A bot takes a draw when it stands worse than this,
	losingChances = 0.4
	// or when a long game has left it no better than this.
	evenChances = 0.55
	longGame    = 60 // plies
	offerTime   = 300 * time.Millisecond
)

func checkSeat(seat game.Seat) error {
	if seat != game.First && seat != game.Second {
		return errors.New("the seat must be 0 or 1")
	}
	return nil
}

// mayAct checks that the sender holds the seat, and that the game goes on.
func (t *Table) mayAct(who Actor, seat game.Seat) error {
	switch err := checkSeat(seat); {
	case err != nil:
		return err
	case t.outcome().Over():
		return game.ErrOver
	case t.isBot(seat):
		return errors.New("a bot holds that seat")
	case !t.holds(who, seat):
		return ErrForbidden
	}
	return nil
}

// Resign gives up the game for a person.
func (t *Table) Resign(who Actor, revision int, seat game.Seat) error {
	return t.change(revision, func() error {
		if err := t.mayAct(who, seat); err != nil {
			return err
		}
		loser := game.ColorOf(t.current(), seat)
		t.end(game.Win(loser.Other(), loser.String()+" resigned"))
		return nil
	})
}

var agreedDraw = game.Draw("both players agreed")

// OfferDraw offers a draw for a person, or accepts the other seat's offer. A bot has answered when it returns.
func (t *Table) OfferDraw(ctx context.Context, who Actor, revision int, seat game.Seat) error {
	var state game.State
	var plies int
	err := t.change(revision, func() error {
		if err := t.mayAct(who, seat); err != nil {
			return err
		}
		switch state, plies = t.current(), len(t.steps); {
		case !state.Rules().CanDraw():
			return errors.New(state.Rules().Game().Title() + " has no draws")
		case t.DrawOffer != nil && *t.DrawOffer != seat:
			t.end(agreedDraw)
		case !t.isBot(seat.Other()):
			t.DrawOffer = &seat
		}
		return t.machines[seat.Other()].missing
	})
	if err != nil || t.machines[seat.Other()].bot == nil {
		return err
	}
	chances, err := t.botChances(ctx, seat.Other(), state)
	if err != nil || chances > evenChances || chances > losingChances && plies < longGame {
		return err
	}
	return t.change(revision, func() error {
		t.end(agreedDraw)
		return nil
	})
}

// botChances asks a copy of a seat's bot, so that an offer changes nothing in how the bot itself plays on.
func (t *Table) botChances(ctx context.Context, seat game.Seat, state game.State) (chances float64, err error) {
	found, err := t.hall.pool.Search(ctx, bot.Request{
		Bot: t.machines[seat].spec.New(state.Rules(), 0), State: state,
		Limits: game.Limits{MoveTime: offerTime}, Memory: bot.Discard,
	})
	if err != nil {
		return 0, err
	}
	chances = found.Lines[0].Chances
	if game.SeatToMove(state) != seat {
		chances = 1 - chances
	}
	return chances, err
}

// DeclineDraw ends the offer that stands.
func (t *Table) DeclineDraw(who Actor, revision int, seat game.Seat) error {
	return t.change(revision, func() error {
		t.DrawOffer = nil
		return t.mayAct(who, seat)
	})
}
