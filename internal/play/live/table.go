// Package live runs live games: their seats, clocks and bots, and the people who watch. Every change is stored
// before anyone hears of it.
package live

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

// ErrStale refuses a command that was meant for an earlier state of the game.
var ErrStale = errors.New("the game has moved on since that was sent")

// machine is a seat's bot. It is zero for a person.
type machine struct {
	spec    bot.Spec
	bot     game.Bot
	missing error // why a stored game's bot cannot be made
}

// Table is one live game. Its methods are safe for concurrent use.
type Table struct {
	id        string
	hall      *Manager
	machines  [2]machine
	guestRate *rate.Limiter
	// These are the hall's to read, without waiting for a table that is saving.
	closed atomic.Bool
	used   time.Time // under the hall's lock

	mu sync.Mutex
	saved
	line
	saves    int
	version  int // counts all changes
	watchers map[*watcher]bool

	ticking *time.Timer // set while a clock runs
	stalled bool        // nothing can be stored, so nobody can move, and no clock runs
	since   time.Time   // up to when that clock has been charged

	stepping  bool               // one move is due despite the pause
	stopBot   context.CancelFunc // set while a bot is on its move
	queued    bool               // that bot still waits for a core
	botDone   chan struct{}      // closed when the last search has returned
	botFailed string
	thought   *SearchInfo
}

// ID is the table's unguessable name.
func (t *Table) ID() string { return t.id }

// Game is what is played at the table.
func (t *Table) Game() game.Game {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.current().Rules().Game()
}

func (t *Table) outcome() game.Outcome {
	if t.Verdict.Over() {
		return t.Verdict
	}
	return t.current().Outcome()
}

func (t *Table) isBot(seat game.Seat) bool { return t.Players[seat].Bot != "" }
func (t *Table) onlyBots() bool            { return t.isBot(game.First) && t.isBot(game.Second) }

// change runs a command, if the sender knew the game as it stands.
func (t *Table) change(revision int, command func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.callFlag(); err != nil {
		return err
	}
	if revision != t.Revision {
		return ErrStale
	}
	return t.commit(command)
}

// revise marks a change of the moves or the outcome, which outdates any offer and any search.
func (t *Table) revise() {
	t.Revision++
	t.DrawOffer, t.UndoOffer, t.RematchOffer = nil, nil, nil
}

func (t *Table) end(verdict game.Outcome) {
	t.Verdict = verdict
	t.revise()
}

// Play plays a person's move.
func (t *Table) Play(who Actor, revision int, move string) error {
	return t.change(revision, func() error {
		seat := game.SeatToMove(t.current())
		if !t.outcome().Over() && t.isBot(seat) {
			return errors.New("it is the bot's turn")
		}
		if err := t.mayAct(who, seat); err != nil {
			return err
		}
		return t.play(move)
	})
}

func (t *Table) play(move string) error {
	next, err := t.current().Play(move)
	if err != nil {
		return err
	}
	t.addIncrement(len(t.steps), 1)
	t.add(next)
	if len(t.states) > game.MaxPlies && !next.Outcome().Over() {
		t.Verdict = game.TooLong(game.MaxPlies)
	}
	t.revise()
	return nil
}

// Undo takes back the last move of a person, with the bot's answer. Between bots it takes back one ply, and pauses.
// Against a guest it asks for that, or grants what the other seat has asked.
func (t *Table) Undo(who Actor, revision int) error {
	return t.change(revision, func() error {
		if t.Invitation != nil {
			return t.offerUndo(who)
		}
		return t.takeBack(t.undoTarget(t.isPerson))
	})
}

func (t *Table) isPerson(seat game.Seat) bool { return t.onlyBots() || !t.isBot(seat) }

var errNoUndo = errors.New("there is no move to take back")

func (t *Table) takeBack(ply int) error {
	if ply < 0 {
		return errNoUndo
	}
	for undone := ply; undone < len(t.steps); undone++ {
		t.addIncrement(undone, -1)
	}
	t.cutTo(ply)
	t.Paused, t.stepping, t.thought = t.onlyBots(), false, nil
	t.revise()
	return nil
}

// undoTarget is the ply before the last move of a seat that counts, or -1.
func (t *Table) undoTarget(counts func(game.Seat) bool) int {
	if t.Verdict.Over() || t.Invitation != nil && t.outcome().Over() {
		return -1
	}
	ply := len(t.states) - 2
	for ply >= 0 && !counts(game.SeatToMove(t.states[ply])) {
		ply--
	}
	return ply
}
