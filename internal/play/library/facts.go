package library

import (
	"encoding/json"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

// NameOf returns what a saved or imported game is called, which is its Event tag. It is "" for a game without a name.
func NameOf(stored store.Game) string {
	// Notes that cannot be read have no name. Opening the game reports them.
	notes, _ := notesOf(stored)
	name := pgn.Game{Notes: notes}.Tag("Event")
	if name == playedEvent || name == "?" {
		return ""
	}
	return name
}

// OwnSeatOf returns the user's seat, in a game that was played here and in which the user held just one.
func OwnSeatOf(stored store.Game) (_ game.Seat, ok bool) {
	var s gameplay.State
	if stored.Kind == store.Imported || json.Unmarshal([]byte(stored.Details), &s.Details) != nil {
		return 0, false
	}
	seats := s.SeatsOf(gameplay.Host)
	if len(seats) != 1 {
		return 0, false
	}
	return seats[0], true
}

// HostSeatOf returns the host's seat in a game with an invited guest, and nil for any other game.
func HostSeatOf(stored store.Game) *game.Seat {
	var details gameplay.Details
	if stored.Kind == store.Imported || json.Unmarshal([]byte(stored.Details), &details) != nil {
		return nil
	}
	if details.Invitation == nil {
		return nil
	}
	return new(details.Invitation.Seat.Other())
}
