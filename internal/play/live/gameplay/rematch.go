package gameplay

import (
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
)

// OfferRematch offers a new game with the seats exchanged, or accepts the other seat's offer.
type OfferRematch struct {
	Next Names // of the new game, if this command makes one
}

func (OfferRematch) class() class { return playerAction }

func (o OfferRematch) apply(t *transition) error {
	if !t.BetweenTwo() || !t.Outcome().Over() {
		return fault.Invalid.Errorf("a rematch follows a finished game with a guest")
	}
	seat, err := t.senderSeat()
	if err != nil {
		return err
	}
	if t.Rematch != nil {
		return nil
	}
	if t.Site != nil && t.Site.Accounts[seat.Other()] < 0 {
		return fault.Invalid.Errorf("your opponent has deleted their account")
	}
	if t.RematchOffer == nil || *t.RematchOffer == seat {
		t.RematchOffer = &seat
		return nil
	}
	if t.IsLive() && !t.presence.awaySince[seat.Other()].IsZero() {
		return fault.Conflict.Errorf("%s has left this board, so a live game cannot start",
			t.Players[seat.Other()].Name)
	}
	next, err := t.newRematch(o.Next, t.now)
	if err != nil {
		return err
	}
	t.RematchOffer = nil
	t.Rematch = &o.Next
	t.effects.Rematch = &next
	return nil
}

func (s State) newRematch(names Names, now time.Time) (State, error) {
	if s.Site != nil {
		site := *s.Site
		site.Accounts = [2]int64{site.Accounts[1], site.Accounts[0]}
		players := [2]string{s.Players[1].Name, s.Players[0].Name}
		return NewOnSite(names.ID, s.Setup, s.states[0], site, players, now)
	}
	invited := InvitedSeat{Code: names.Code, Seat: s.Invitation.Seat.Other(), Key: s.Invitation.Key}
	setup := s.Setup
	setup.Guest = &invited.Seat
	setup.Shuffle = false
	// It begins at this game's own start, whatever has become of the rule set that the setup names.
	next, err := New(setup, s.states[0], bot.Roster{}, Chance{Names: names})
	if err != nil {
		return State{}, err
	}
	err = next.seatGuest(invited, s.Players[s.Invitation.Seat].Name)
	return next, err
}

// DeclineRematch ends the offer of a rematch. Either player may send it.
type DeclineRematch struct{}

func (DeclineRematch) class() class { return playerAction }

func (DeclineRematch) apply(t *transition) error {
	t.RematchOffer = nil
	_, err := t.senderSeat()
	return err
}
