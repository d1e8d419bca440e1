// Package gameplay is the logic of a live game, as a pure function: Apply takes a state, a command and the time, and
// returns the next state with its effects. It has no database, timer, lock or source of chance. Package live has those.
package gameplay

import (
	"time"

	"quarrel/internal/fault"
)

// Reasons to refuse a command.
var (
	ErrStale     = fault.Conflict.Errorf("the game has moved on since that was sent")
	ErrForbidden = fault.Forbidden.Errorf("that seat is not yours")
)

// Command is an action with its sender.
type Command struct {
	By Actor
	// Revision is that of the game as the sender saw it. A player's action that is late or repeated is refused by it.
	Revision int
	Action   Action
}

// Action is something that can happen to a game, such as a Move or a Tick.
type Action interface {
	class() class
	apply(*transition) error
}

// The events, which only System sends.
var _ = []Action{
	Start{}, Stop{}, Tick{}, Saved{}, SaveFailed{}, Reload{}, Watched(true), Present{},
	BotStarted{}, BotProgress{}, BotMove{}, BotFailed{}, BotDrawAnswer{},
}

// class says who may send an action, and whether it is saved.
type class int

const (
	playerAction class = iota // by whoever holds a seat, with a revision; saved
	hostAction                // saved
	guestAction               // saved
	event                     // by System; saved only if it says so
)

// Effects is what must be done outside the state, for a command to count.
type Effects struct {
	// Save asks to store the next state before anyone hears of it. If that succeeds, apply Saved to the next state,
	// which starts the clocks and the bots. If it fails, drop the next state, and apply SaveFailed to the old one.
	Save bool
	// Rematch is a new game, to be stored in the same transaction.
	Rematch *State
	// DrawQuestion asks a bot how it stands, once the state is saved. Its answer is a BotDrawAnswer.
	DrawQuestion *DrawQuestion

	StopSearch  bool
	StartSearch *Search
	ReleaseBots bool
	// Alarm is when to apply Tick, in place of any earlier alarm. It is zero for never.
	Alarm time.Time
}

// transition is a command under way. Its State is a copy, so a refusal has nothing to undo.
type transition struct {
	State
	effects Effects
	by      Actor
	now     time.Time
}

// Apply returns the state after a command, with its effects. It changes nothing that the given state refers to.
// If the command is refused, the state is the given one.
func Apply(s State, c Command, now time.Time) (State, Effects, error) {
	t := transition{State: s, by: c.By, now: now}
	t.chargeClock(now)
	if err := t.admit(c); err != nil {
		return s, Effects{}, err
	}
	t.effects.Save = c.Action.class() != event
	if err := c.Action.apply(&t); err != nil {
		return s, Effects{}, err
	}
	// Clocks and bots wait for the save, so that a slow disk costs nobody time.
	if !t.effects.Save {
		t.Version++
		t.scheduleBot()
		t.scheduleClock()
	}
	return t.State, t.effects, nil
}

func (t *transition) admit(c Command) error {
	actionClass := c.Action.class()
	switch {
	case !c.By.maySend(actionClass):
		return ErrForbidden
	case t.stopped:
		return ErrStale
	case actionClass == playerAction && (c.Revision != t.Revision || t.outOfTime()):
		return ErrStale
	}
	return nil
}
