package gameplay

import (
	"quarrel/internal/fault"
	"quarrel/internal/game"
)

const (
	// A bot takes a draw when its chances are no better than this,
	losingChances = 0.4
	// or when a long game has left them no better than this.
	evenChances = 0.55
	longGame    = 60 // plies
)

var agreedDraw = game.Draw("both players agreed")

// OfferDraw offers a draw for a person, or accepts the other seat's offer.
type OfferDraw struct{ Seat game.Seat }

func (OfferDraw) class() class { return playerAction }

func (o OfferDraw) apply(t *transition) error {
	if err := t.checkMayAct(o.Seat); err != nil {
		return err
	}
	other := o.Seat.Other()
	rules := t.Current().Rules()
	switch {
	case !rules.CanDraw():
		return fault.Invalid.Errorf("%s has no draws", rules.Game().Title())
	case t.MissingBots[other] != nil:
		return t.MissingBots[other]
	case t.isBot(other):
		t.effects.DrawQuestion = &DrawQuestion{Seat: other, State: t.Current(), Revision: t.Revision}
	case t.DrawOffer != nil && *t.DrawOffer == other:
		t.end(agreedDraw)
	default:
		t.DrawOffer = &o.Seat
	}
	return nil
}

// DeclineDraw ends the offer that stands.
type DeclineDraw struct{ Seat game.Seat }

func (DeclineDraw) class() class { return playerAction }

func (d DeclineDraw) apply(t *transition) error {
	t.DrawOffer = nil
	return t.checkMayAct(d.Seat)
}

// DrawQuestion asks the bot of a seat, which has been offered a draw, to judge a state.
type DrawQuestion struct {
	Seat     game.Seat
	State    game.State
	Revision int
}

// BotDrawAnswer ends the game in a draw, if the bot's chances are poor enough.
type BotDrawAnswer struct {
	DrawQuestion
	Chances float64 // of the player to move, as a search gives them
}

func (BotDrawAnswer) class() class { return event }

func (a BotDrawAnswer) apply(t *transition) error {
	chances := a.Chances
	if game.SeatToMove(a.State) != a.Seat {
		chances = 1 - chances
	}
	accepts := chances <= losingChances || chances <= evenChances && t.Plies() >= longGame
	if !accepts {
		return nil
	}
	if a.Revision != t.Revision {
		return ErrStale
	}
	t.end(agreedDraw)
	t.effects.Save = true
	return nil
}
