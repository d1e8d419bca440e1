package live

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"quarrel/internal/game"
	"quarrel/internal/store"
)

// Limits on guests.
const (
	MaxName    = 40 // characters
	GuestRate  = 20 // commands a second, at one table
	guestBurst = 200
)

// ErrForbidden refuses a command for a seat that the sender does not hold.
var ErrForbidden = errors.New("that seat is not yours")

// Actor is the sender of a command.
type Actor struct {
	guest bool
	code  string // of the invitation by which a guest came
	key   string // the hash of a guest's token
}

// Host is the program's user, who holds every person's seat but an invited one.
var Host Actor

// Guest is a visitor, who holds a seat if the token is that seat's.
func Guest(code, token string) Actor { return Actor{guest: true, code: code, key: keyOf(token)} }

func keyOf(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

type invitation struct {
	Code string    `json:"code"` // lets anyone watch, and the first who asks take the seat
	Seat game.Seat `json:"seat"`
	Key  string    `json:"key,omitempty"` // the hash of its holder's token
}

// sequel names a rematch, as the host and as guests know it.
type sequel struct {
	ID   string `json:"id"`
	Code string `json:"code"`
}

// Invitation describes a game with a guest.
type Invitation struct {
	Code     string    `json:"code"`
	Seat     game.Seat `json:"seat"`
	Taken    bool      `json:"taken"`
	Present  [2]bool   `json:"present"` // whether each seat's page is open
	Watching int       `json:"watching"`
}

func (t *Table) describeInvitation(who Actor) *Invitation {
	if t.Invitation == nil {
		return nil
	}
	described := &Invitation{Code: cmp.Or(who.code, t.Invitation.Code), Seat: t.Invitation.Seat, Taken: t.Invitation.Key != ""}
	for w := range t.watchers {
		if seat, err := t.seatOf(w.who); err == nil {
			described.Present[seat] = true
		} else {
			described.Watching++
		}
	}
	return described
}

func (t *Table) holds(who Actor, seat game.Seat) bool {
	if t.Invitation != nil && t.Invitation.Seat == seat {
		return who.guest && who.key == t.Invitation.Key
	}
	return !who.guest && !t.isBot(seat)
}

func (t *Table) seatsOf(who Actor) []game.Seat {
	return slices.DeleteFunc([]game.Seat{game.First, game.Second}, func(seat game.Seat) bool { return !t.holds(who, seat) })
}

// seatOf returns the first seat that a sender holds.
func (t *Table) seatOf(who Actor) (game.Seat, error) {
	if seats := t.seatsOf(who); len(seats) > 0 {
		return seats[0], nil
	}
	return 0, ErrForbidden
}

// Admit lets a guest send a command. One who only watches is refused first, and so cannot use up the player's rate.
func (t *Table) Admit(who Actor) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, err := t.seatOf(who); err != nil {
		return err
	}
	if !t.guestRate.Allow() {
		return fmt.Errorf("%w: the limit is %d commands a second", ErrBusy, GuestRate)
	}
	return nil
}

func cleanName(name, otherwise string) (string, error) {
	name = strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
	if utf8.RuneCountInString(name) > MaxName {
		return "", fmt.Errorf("a name has at most %d characters", MaxName)
	}
	return cmp.Or(name, otherwise), nil
}

// Join gives the invited seat to a guest, who keeps it by the token.
func (t *Table) Join(name string) (token string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	token = store.NewID()
	err = t.commit(func() error {
		if t.Invitation == nil || t.Invitation.Key != "" {
			return errors.New("the seat is taken, but you may watch")
		}
		if t.outcome().Over() {
			return game.ErrOver
		}
		return t.seatGuest(name, keyOf(token))
	})
	if err != nil {
		return "", err
	}
	return token, nil
}

// FreeSeat replaces the invitation, for a guest who has lost the token or is not the one who was invited.
func (t *Table) FreeSeat() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.commit(func() error {
		if t.Invitation == nil {
			return errors.New("this game has no guest")
		}
		if t.outcome().Over() {
			return game.ErrOver
		}
		t.Invitation, t.DrawOffer, t.UndoOffer = &invitation{Code: store.NewID(), Seat: t.Invitation.Seat}, nil, nil
		return t.seatGuest("", "")
	})
}

func (t *Table) seatGuest(name, key string) (err error) {
	t.Invitation = &invitation{Code: t.Invitation.Code, Seat: t.Invitation.Seat, Key: key}
	t.Players[t.Invitation.Seat].Name, err = cleanName(name, "Guest")
	return err
}

func (t *Table) offerUndo(who Actor) error {
	seat, err := t.seatOf(who)
	if err != nil {
		return err
	}
	asker := *cmp.Or(t.UndoOffer, &seat)
	ply := t.undoTarget(func(mover game.Seat) bool { return mover == asker })
	if asker != seat || ply < 0 {
		return t.takeBack(ply)
	}
	t.UndoOffer = &seat
	return nil
}

// OfferRematch offers a new game with the seats exchanged, or accepts the other seat's offer.
func (t *Table) OfferRematch(who Actor, revision int) error {
	return t.change(revision, func() error {
		seat, err := t.seatOf(who)
		switch {
		case t.Invitation == nil || !t.outcome().Over():
			return errors.New("a rematch follows a finished game with a guest")
		case err != nil || t.Rematch != nil:
			return err
		case t.RematchOffer == nil || *t.RematchOffer == seat:
			t.RematchOffer = &seat
			return nil
		}
		setup := t.Setup
		setup.Guest, setup.Shuffle = new(t.Invitation.Seat.Other()), false
		// From this game's own start, whatever has become of the rule set that it names.
		next, err := t.hall.layTable(setup, t.states[0])
		if err == nil {
			err = next.seatGuest(t.Players[t.Invitation.Seat].Name, t.Invitation.Key)
		}
		if err != nil {
			return err
		}
		t.RematchOffer, t.Rematch = nil, &sequel{ID: next.id, Code: next.Invitation.Code}
		return t.hall.store.Add(next.stored())
	})
}

// DeclineUndo ends the offer of a takeback. Its sender may do so too.
func (t *Table) DeclineUndo(who Actor, revision int) error {
	return t.decline(who, revision, &t.UndoOffer)
}

// DeclineRematch is DeclineUndo for a rematch.
func (t *Table) DeclineRematch(who Actor, revision int) error {
	return t.decline(who, revision, &t.RematchOffer)
}

func (t *Table) decline(who Actor, revision int, offer **game.Seat) error {
	return t.change(revision, func() error {
		*offer = nil
		_, err := t.seatOf(who)
		return err
	})
}
