package gameplay

import (
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

const (
	maxClock = 24 * time.Hour
	// freePlies let each side make a first move before its clock runs.
	freePlies = 2
)

// TimeControl is the time that each seat gets.
type TimeControl struct {
	InitialMS   int64 `json:"initialMs"`
	IncrementMS int64 `json:"incrementMs"`
}

func (c TimeControl) check() error {
	most := maxClock.Milliseconds()
	if c.InitialMS < 1000 || c.InitialMS > most || c.IncrementMS < 0 || c.IncrementMS > most {
		return fault.Invalid.Errorf("a clock needs from 1,000 to %d ms, and an increment from 0 to as many", most)
	}
	return nil
}

func (c TimeControl) initial() time.Duration { return time.Duration(c.InitialMS) * time.Millisecond }
func (c TimeControl) increment() time.Duration {
	return time.Duration(c.IncrementMS) * time.Millisecond
}

// ClockRuns reports whether the seat to move is losing time.
func (s State) ClockRuns() bool { return !s.clockSince.IsZero() }

// DetailsAt returns the details, with the running clock brought up to a time.
func (s State) DetailsAt(now time.Time) Details {
	details := s.Details
	if s.ClockRuns() {
		seat := s.seatToMove()
		details.Left[seat] = max(s.Left[seat]-now.Sub(s.clockSince), 0)
	}
	return details
}

// Alarm returns when a Tick will next change the game, or the zero time for never.
func (s State) Alarm() time.Time {
	switch {
	case s.ClockRuns():
		return s.clockSince.Add(s.Left[s.seatToMove()])
	case s.deadlineCounts():
		return s.Deadline
	case !s.stopped && !s.presence.heldUntil.IsZero():
		return s.presence.heldUntil
	}
	return s.bot.retryAt
}

func (t *transition) chargeClock(now time.Time) {
	if t.ClockRuns() {
		t.Details = t.DetailsAt(now)
		t.clockSince = now
	}
}

func (t *transition) stopClock() { t.clockSince = time.Time{} }

func (t *transition) outOfTime() bool {
	// On a site, a failed save does not spare a player whose time was up by then.
	counts := t.ClockRuns() || t.IsLive() && !t.Outcome().Over()
	return counts && t.Left[t.seatToMove()] == 0 || t.deadlineCounts() && !t.now.Before(t.Deadline)
}

// addIncrement gives or takes back the increment of the move that follows a ply. It never takes a last second.
func (t *transition) addIncrement(ply int, sign time.Duration) {
	if t.Setup.Clock == nil || ply < freePlies {
		return
	}
	seat := game.SeatToMove(t.states[ply])
	least := min(t.Left[seat], time.Second)
	t.Left[seat] = max(t.Left[seat]+sign*t.Setup.Clock.increment(), least)
}

// scheduleClock starts or stops the clock of the seat to move.
func (t *transition) scheduleClock() {
	if !t.clockIsDue() {
		t.stopClock()
	} else if !t.ClockRuns() {
		t.clockSince = t.now
	}
	t.effects.Alarm = t.Alarm()
}

func (s State) clockIsDue() bool {
	if s.Setup.Clock == nil || s.stopped || s.saveFailed || s.Plies() < freePlies || s.Outcome().Over() {
		return false
	}
	if !s.presence.heldUntil.IsZero() {
		return false
	}
	// A bot loses no time while it is paused or waits for a core.
	return !s.isBot(s.seatToMove()) || s.bot.searching && s.bot.hasCore
}

// Tick ends the game if the seat to move has no time left, and has a bot try again once that is due.
type Tick struct{}

func (Tick) class() class { return event }

func (Tick) apply(t *transition) error {
	switch loser := t.Current().Turn(); {
	case !t.outOfTime():
	case t.mayAbort():
		t.abort(loser.String() + " did not move, so the game was aborted")
		t.effects.Save = true
	default:
		t.end(game.Win(loser.Other(), loser.String()+" ran out of time"))
		t.effects.Save = true
	}
	if !t.now.Before(t.presence.heldUntil) {
		t.presence.heldUntil = time.Time{}
	}
	if !t.bot.retryAt.IsZero() && !t.now.Before(t.bot.retryAt) {
		t.bot.failure = ""
	}
	return nil
}
