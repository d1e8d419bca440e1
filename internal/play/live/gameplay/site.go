package gameplay

import (
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
)

const (
	// MaxDays is the longest time for a move of a correspondence game.
	MaxDays = 14
	// FirstMoveTime is how long a live game waits for each side's first move, before it is aborted.
	FirstMoveTime = 2 * time.Minute
)

// SiteGame is what two people of a site have agreed on, beside the setup.
type SiteGame struct {
	Accounts [2]int64 `json:"accounts"` // by seat
	Rated    bool     `json:"rated,omitempty"`
	Days     int      `json:"days,omitempty"` // for each move, in place of a clock
}

// NewOnSite makes a game between two people of a site, who go by these names.
func NewOnSite(id string, setup Setup, start game.State, site SiteGame, names [2]string, now time.Time) (State, error) {
	if (setup.Clock == nil) == (site.Days == 0) || site.Days < 0 || site.Days > MaxDays {
		return State{}, fault.Invalid.Errorf("a game needs either a clock, or from 1 to %d days a move", MaxDays)
	}
	s, err := New(setup, start, bot.Roster{}, Chance{Names: Names{ID: id}})
	if err != nil {
		return State{}, err
	}
	s.Site = &site
	s.Players = [2]Player{{Name: names[0]}, {Name: names[1]}}
	s.setDeadline(now)
	return s, nil
}

// IsLive reports whether the game is a site's, with a clock.
func (s State) IsLive() bool { return s.Site != nil && s.Site.Days == 0 }

func (s State) isRated() bool { return s.Site != nil && s.Site.Rated }

// AsSeenFrom returns a site's game as one player's library keeps it: as if they had invited the other.
func (s State) AsSeenFrom(seat game.Seat) State {
	s.Site, s.Rematch, s.RematchOffer = nil, nil, nil
	s.Setup.Playtest = ""
	s.Invitation = &InvitedSeat{Seat: seat.Other()}
	return s
}

// setDeadline begins the time for a move.
func (s *State) setDeadline(now time.Time) {
	s.Deadline = time.Time{}
	switch {
	case s.Site == nil || s.Outcome().Over():
	case !s.IsLive():
		s.Deadline = now.Add(time.Duration(s.Site.Days) * 24 * time.Hour)
	case s.Plies() < freePlies:
		s.Deadline = now.Add(FirstMoveTime)
	}
}

func (s State) deadlineCounts() bool { return !s.Deadline.IsZero() && !s.stopped && !s.saveFailed }

func (s State) mayAbort() bool { return s.Site != nil && s.Plies() < freePlies && !s.Outcome().Over() }

// Abort ends a site's game without a result, before both sides have moved.
type Abort struct{}

func (Abort) class() class { return playerAction }

func (Abort) apply(t *transition) error {
	seat, err := t.senderSeat()
	if err != nil {
		return err
	}
	if !t.mayAbort() {
		return fault.Invalid.Errorf("a game with another player can be aborted only until both have moved")
	}
	t.abort(game.ColorOf(t.Current(), seat).String() + " aborted the game")
	return nil
}

func (t *transition) abort(reason string) {
	t.Aborted = true
	t.end(game.Draw(reason))
}

// Leave is the command by which a player gives a game up: it aborts the game if it may, and otherwise resigns.
func (s State) Leave(who Actor) Command {
	command := Command{By: who, Revision: s.Revision, Action: Abort{}}
	if seats := s.SeatsOf(who); !s.mayAbort() && len(seats) > 0 {
		command.Action = Resign{Seat: seats[0]}
	}
	return command
}

// SiteInfo describes a game between two people of a site.
type SiteInfo struct {
	Rated    bool `json:"rated"`
	Days     int  `json:"days,omitempty"`
	Aborted  bool `json:"aborted"`
	CanAbort bool `json:"canAbort"`
	// DeadlineMS is the time left for this move, where no clock runs.
	DeadlineMS *int64 `json:"deadlineMs,omitempty"`
	// ClaimMS is the time until the reader may claim the game, if their opponent stays away.
	ClaimMS  *int64  `json:"claimMs,omitempty"`
	Present  [2]bool `json:"present"` // whether each seat's page is open
	Watching int     `json:"watching"`
}

func (s State) describeSite(reader Actor, watchers []Actor, now time.Time) *SiteInfo {
	until := func(then time.Time) *int64 {
		if then.IsZero() {
			return nil
		}
		return new(max(then.Sub(now).Milliseconds(), 0))
	}
	info := &SiteInfo{
		Rated: s.Site.Rated, Days: s.Site.Days, Aborted: s.Aborted, CanAbort: s.mayAbort(),
		DeadlineMS: until(s.Deadline), ClaimMS: until(s.claimTime(reader)), Present: s.PresenceOf(watchers),
	}
	for _, watcher := range watchers {
		if len(s.SeatsOf(watcher)) == 0 {
			info.Watching++
		}
	}
	return info
}
