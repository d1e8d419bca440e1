package gameplay

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// MaxName is the number of characters in the longest name of a player.
const MaxName = 40

// InvitedSeat is the seat of a guest.
type InvitedSeat struct {
	Code string    `json:"code"` // lets anyone watch, and the first who asks take the seat
	Seat game.Seat `json:"seat"`
	Key  string    `json:"key,omitempty"` // the hash of its holder's token; empty while it is free
}

// Join gives the invited seat to the guest who sends it, and who then holds it by the token.
type Join struct{ Name string }

func (Join) class() class { return guestAction }

func (j Join) apply(t *transition) error {
	switch {
	case !t.MayWatch(t.by):
		return ErrForbidden
	case t.Invitation.Key != "":
		return fault.Invalid.Errorf("the seat is taken, but you may watch")
	case t.Outcome().Over():
		return game.ErrOver
	}
	seat := *t.Invitation
	seat.Key = t.by.key
	return t.seatGuest(seat, j.Name)
}

// FreeSeat replaces the invitation, for a guest who has lost the token or is not the one who was invited.
type FreeSeat struct{ NewCode string }

func (FreeSeat) class() class { return hostAction }

func (f FreeSeat) apply(t *transition) error {
	if t.Invitation == nil {
		return fault.Invalid.Errorf("this game has no guest")
	}
	if t.Outcome().Over() {
		return game.ErrOver
	}
	t.DrawOffer = nil
	t.UndoOffer = nil
	return t.seatGuest(InvitedSeat{Code: f.NewCode, Seat: t.Invitation.Seat}, "")
}

func (d *Details) seatGuest(invited InvitedSeat, name string) (err error) {
	d.Invitation = &invited
	d.Players[invited.Seat].Name, err = cleanName(name, "Guest")
	return err
}

func cleanName(name, otherwise string) (string, error) {
	words := strings.FieldsFunc(name, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
	name = strings.Join(words, " ")
	if utf8.RuneCountInString(name) > MaxName {
		return "", fault.Invalid.Errorf("a name has at most %d characters", MaxName)
	}
	return cmp.Or(name, otherwise), nil
}
