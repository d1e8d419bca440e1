package gameplay

import (
	"crypto/sha256"
	"encoding/hex"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// Actor is the sender of a command. The zero value is nobody, who holds no seat and may do nothing.
type Actor struct {
	role    role
	code    string // of the invitation by which a guest came
	key     string // the hash of a guest's token
	account int64  // of a visitor to a site
}

type role int

const (
	nobody role = iota
	host
	guest
	visitor
	system
)

var (
	// Host is the program's user, who holds every person's seat but an invited one.
	Host = Actor{role: host}
	// System is the program itself, which reports on timers, bots and the store.
	System = Actor{role: system}
)

// Guest is a visitor, who holds a seat if the token is that seat's.
func Guest(code, token string) Actor {
	hash := sha256.Sum256([]byte(token))
	return Actor{role: guest, code: code, key: hex.EncodeToString(hash[:])}
}

// Visitor is someone on a site, who may watch any game between two of its people, and holds their account's seat.
func Visitor(account int64) Actor { return Actor{role: visitor, account: account} }

// IsGuest reports whether the actor came by an invitation.
func (a Actor) IsGuest() bool { return a.role == guest }

func (a Actor) maySend(c class) bool {
	switch a.role {
	case host:
		return c == playerAction || c == hostAction
	case guest:
		return c == playerAction || c == guestAction
	case visitor:
		return c == playerAction
	case system:
		return c == event
	}
	return false
}

func (s State) holds(who Actor, seat game.Seat) bool {
	if s.Site != nil {
		// Below 0 are those who have no account, or no longer.
		return who.role == visitor && who.account >= 0 && who.account == s.Site.Accounts[seat]
	}
	if s.Invitation != nil && s.Invitation.Seat == seat {
		return who.role == guest && who.key == s.Invitation.Key
	}
	return who.role == host && !s.isBot(seat)
}

// SeatsOf lists the seats that an actor holds.
func (s State) SeatsOf(who Actor) []game.Seat {
	seats := []game.Seat{}
	for _, seat := range []game.Seat{game.First, game.Second} {
		if s.holds(who, seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// MayWatch reports whether an actor is the host, has the game's present invitation, or visits its site.
func (s State) MayWatch(who Actor) bool {
	if s.Site != nil {
		return who.role == visitor
	}
	if who.role == guest {
		return s.Invitation != nil && s.Invitation.Code == who.code
	}
	return who.role == host
}

// senderSeat returns the first seat that the command's sender holds.
func (t *transition) senderSeat() (game.Seat, error) {
	seats := t.SeatsOf(t.by)
	if len(seats) == 0 {
		return 0, ErrForbidden
	}
	return seats[0], nil
}

// checkMayAct checks that the game goes on, and that the command's sender holds a seat.
func (t *transition) checkMayAct(seat game.Seat) error {
	if err := checkSeat(seat); err != nil {
		return err
	}
	switch {
	case t.Outcome().Over():
		return game.ErrOver
	case t.isBot(seat):
		return fault.Invalid.Errorf("a bot holds that seat")
	case !t.holds(t.by, seat):
		return ErrForbidden
	}
	return nil
}

func checkSeat(seat game.Seat) error {
	if seat != game.First && seat != game.Second {
		return fault.Invalid.Errorf("the seat must be 0 or 1")
	}
	return nil
}
