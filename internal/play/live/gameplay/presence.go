package gameplay

import (
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

const (
	// ClaimWait is how long a player must have been away on their own turn, before the other may claim a live game.
	ClaimWait = time.Minute
	// ReturnWait is how long the clock waits for a player to come back after a restart.
	ReturnWait = 30 * time.Second
)

// presence says who is at the board of a site's game.
type presence struct {
	awaySince [2]time.Time // by seat; zero for one who is there
	turnSince time.Time
	heldUntil time.Time // the clock does not run before then
}

func (p *presence) beginTurn(now time.Time) {
	p.turnSince = now
	p.heldUntil = time.Time{}
}

// awaitPlayers is for a game that has just come into memory, where nobody can have been yet.
func (t *transition) awaitPlayers() {
	t.presence = presence{awaySince: [2]time.Time{t.now, t.now}, turnSince: t.now}
	if t.IsLive() && t.Plies() >= freePlies && !t.Outcome().Over() {
		t.presence.heldUntil = t.now.Add(ReturnWait)
	}
}

// Present reports whether each seat's page is open, each time that a page comes or goes.
type Present [2]bool

// PresenceOf returns which seats are among those who watch.
func (s State) PresenceOf(watchers []Actor) (present Present) {
	for _, watcher := range watchers {
		for _, seat := range s.SeatsOf(watcher) {
			present[seat] = true
		}
	}
	return present
}

func (Present) class() class { return event }

func (p Present) apply(t *transition) error {
	for seat, present := range p {
		if present {
			t.presence.awaySince[seat] = time.Time{}
		} else if t.presence.awaySince[seat].IsZero() {
			t.presence.awaySince[seat] = t.now
		}
	}
	if p[t.seatToMove()] {
		t.presence.heldUntil = time.Time{}
	}
	return nil
}

// claimTime returns from when on an actor may claim the game, as things stand, or the zero time for never.
func (s State) claimTime(who Actor) time.Time {
	mover := s.seatToMove()
	since := s.presence.awaySince[mover]
	if !s.IsLive() || s.Plies() < freePlies || s.Outcome().Over() || since.IsZero() || !s.holds(who, mover.Other()) {
		return time.Time{}
	}
	if s.presence.turnSince.After(since) {
		since = s.presence.turnSince
	}
	return since.Add(ClaimWait)
}

// Claim wins a live game whose other player has left.
type Claim struct{}

func (Claim) class() class { return playerAction }

func (Claim) apply(t *transition) error {
	if _, err := t.senderSeat(); err != nil {
		return err
	}
	if from := t.claimTime(t.by); from.IsZero() || t.now.Before(from) {
		return fault.Invalid.Errorf(
			"a live game can be claimed once your opponent has been away for a minute of their turn")
	}
	loser := t.Current().Turn()
	t.end(game.Win(loser.Other(), loser.String()+" left the game"))
	return nil
}
