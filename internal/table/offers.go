package table

import (
	"context"
	"errors"
	"time"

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

// mayAct checks that a person holds the seat, and that the game goes on.
func (t *Table) mayAct(seat game.Seat) error {
	switch {
	case seat != game.First && seat != game.Second:
		return errors.New("the seat must be 0 or 1")
	case t.outcome().Over():
		return game.ErrOver
	case t.isBot(seat):
		return errors.New("a bot holds that seat")
	}
	return nil
}

// Resign gives up the game for a person.
func (t *Table) Resign(revision int, seat game.Seat) error {
	return t.change(revision, func() error {
		if err := t.mayAct(seat); err != nil {
			return err
		}
		loser := game.ColorOf(t.current(), seat)
		t.verdict = game.Win(loser.Other(), loser.String()+" resigned")
		t.revise()
		return nil
	})
}

// OfferDraw offers a draw for a person, or accepts the other seat's offer. A bot has answered when it returns.
func (t *Table) OfferDraw(ctx context.Context, revision int, seat game.Seat) error {
	var state game.State
	var plies int
	err := t.change(revision, func() error {
		if err := t.mayAct(seat); err != nil {
			return err
		}
		switch state, plies = t.current(), len(t.states)-1; {
		case !state.Rules().CanDraw():
			return errors.New(state.Rules().Game().Title() + " has no draws")
		case t.drawOffer != nil && *t.drawOffer != seat:
			t.agreeDraw()
		case !t.isBot(seat.Other()):
			t.drawOffer = &seat
			t.publish()
		}
		return nil
	})
	if err != nil || !t.isBot(seat.Other()) {
		return err
	}
	chances, err := t.botChances(ctx, seat.Other(), state)
	if err != nil || chances > evenChances || chances > losingChances && plies < longGame {
		return err
	}
	return t.change(revision, func() error {
		t.agreeDraw()
		return nil
	})
}

func (t *Table) agreeDraw() {
	t.verdict = game.Draw("both players agreed")
	t.revise()
}

// botChances asks a copy of a seat's bot, so that an offer changes nothing in how the bot itself plays on.
func (t *Table) botChances(ctx context.Context, seat game.Seat, state game.State) (chances float64, err error) {
	bot := t.players[seat].spec.New(state.Rules(), 0)
	defer t.pool.Retire(bot)
	err = t.pool.Run(ctx, bot, func() error {
		thought, err := bot.Think(ctx, state, game.Limits{MoveTime: offerTime}, game.Quietly)
		if err == nil {
			chances = thought.Lines[0].Chances
		}
		return err
	})
	if game.SeatToMove(state) != seat {
		chances = 1 - chances
	}
	return chances, err
}

// DeclineDraw ends the offer that stands.
func (t *Table) DeclineDraw(revision int, seat game.Seat) error {
	return t.change(revision, func() error {
		if err := t.mayAct(seat); err != nil {
			return err
		}
		t.drawOffer = nil
		t.publish()
		return nil
	})
}
