package gameplay

import (
	"time"

	"quarrel/internal/game"
)

// Snapshot is all that the page shows of a live game.
type Snapshot struct {
	ID        string       `json:"id"`
	Version   int          `json:"version"`  // the higher of two snapshots is the newer
	Revision  int          `json:"revision"` // commands quote it, so that a late or repeated one is refused
	Setup     Setup        `json:"setup"`
	Rules     RulesInfo    `json:"rules"`
	Players   [2]Player    `json:"players"` // by seat
	Steps     []game.Step  `json:"steps"`
	Frame     Frame        `json:"frame"`
	Outcome   game.Outcome `json:"outcome"`
	CanUndo   bool         `json:"canUndo"`
	DrawOffer *game.Seat   `json:"drawOffer,omitempty"`
	Thinking  bool         `json:"thinking"`
	Paused    bool         `json:"paused"`
	PaceMS    int          `json:"paceMs"`
	Search    *SearchInfo  `json:"thought,omitempty"`
	BotFailed string       `json:"botFailed,omitempty"`
	Seats     []game.Seat  `json:"seats"` // those that the reader holds
	Clocks    *Clocks      `json:"clocks,omitempty"`
	// These belong to a game with a guest.
	Invitation   *Invitation `json:"invitation,omitempty"`
	UndoOffer    *game.Seat  `json:"undoOffer,omitempty"`
	RematchOffer *game.Seat  `json:"rematchOffer,omitempty"`
	Rematch      string      `json:"rematch,omitempty"` // the ID of the game that follows
	// Site belongs to a game between two people of a site, which has those offers too.
	Site *SiteInfo `json:"site,omitempty"`
}

// Clocks is the time that the seats have left.
type Clocks struct {
	LeftMS  [2]int64 `json:"leftMs"`
	Running bool     `json:"running"` // for the seat to move
}

// Invitation describes a game with a guest.
type Invitation struct {
	Code     string    `json:"code"`
	Seat     game.Seat `json:"seat"`
	Taken    bool      `json:"taken"`
	Present  [2]bool   `json:"present"` // whether each seat's page is open
	Watching int       `json:"watching"`
}

// Snapshot shows the game to a reader at a time, given those who watch it.
func (s State) Snapshot(reader Actor, watchers []Actor, now time.Time) Snapshot {
	_, canUndo := s.undoTargetFor(reader)
	snapshot := Snapshot{
		ID:           s.nameFor(reader),
		Version:      s.Version,
		Revision:     s.Revision,
		Setup:        s.Setup,
		Rules:        s.rules,
		Players:      s.Players,
		Steps:        s.steps,
		Frame:        s.frame(),
		Outcome:      s.Outcome(),
		CanUndo:      canUndo,
		DrawOffer:    s.DrawOffer,
		Thinking:     s.bot.searching,
		Paused:       s.Paused,
		PaceMS:       int(s.Pace.Milliseconds()),
		Search:       s.bot.info,
		BotFailed:    s.bot.failure,
		Seats:        s.SeatsOf(reader),
		UndoOffer:    s.UndoOffer,
		RematchOffer: s.RematchOffer,
		Rematch:      s.rematchFor(reader),
	}
	if s.Setup.Clock != nil {
		left := s.DetailsAt(now).Left
		leftMS := [2]int64{left[0].Milliseconds(), left[1].Milliseconds()}
		snapshot.Clocks = &Clocks{LeftMS: leftMS, Running: s.ClockRuns()}
	}
	if s.Invitation != nil {
		snapshot.Invitation = s.describeInvitation(reader, watchers)
	}
	if s.Site != nil {
		snapshot.Site = s.describeSite(reader, watchers, now)
	}
	return snapshot
}

// nameFor keeps the ID from a guest, who knows a game only by the code of its invitation.
func (s State) nameFor(reader Actor) string {
	if reader == Host || s.Site != nil {
		return s.ID
	}
	return reader.code
}

func (s State) rematchFor(reader Actor) string {
	switch {
	case s.Rematch != nil && (reader == Host || s.Site != nil):
		return s.Rematch.ID
	case s.Rematch != nil && reader.IsGuest():
		return s.Rematch.Code
	}
	return ""
}

func (s State) describeInvitation(reader Actor, watchers []Actor) *Invitation {
	// A guest whose seat was freed must not learn the new code.
	described := &Invitation{Code: reader.code, Seat: s.Invitation.Seat, Taken: s.Invitation.Key != ""}
	if reader == Host {
		described.Code = s.Invitation.Code
	}
	for _, watcher := range watchers {
		if seats := s.SeatsOf(watcher); len(seats) > 0 {
			described.Present[seats[0]] = true
		} else {
			described.Watching++
		}
	}
	return described
}
