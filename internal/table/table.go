// Package table runs live games: their seats, their bots, and the people who watch.
package table

import (
	"context"
	"errors"
	"sync"
	"time"

	"quarrel/internal/bots"
	"quarrel/internal/game"
)

// ErrStale refuses a command that was meant for an earlier state of the game.
var ErrStale = errors.New("the game has moved on since that was sent")

// player holds a seat. A person has no bot.
type player struct {
	name string
	spec bots.Spec
	bot  game.Bot
}

// Table is one live game. Its methods are safe for concurrent use.
type Table struct {
	id      string
	setup   Setup
	players [2]player
	pool    *bots.Pool

	mu        sync.Mutex
	states    []game.State // the start, and one for each ply
	verdict   game.Outcome // of a resignation or an agreement
	drawOffer *game.Seat
	revision  int // counts changes of the moves and the outcome
	version   int // counts all changes
	touched   time.Time
	watchers  map[chan struct{}]bool
	closed    bool

	paused    bool
	stepping  bool // one move is due despite the pause
	pace      time.Duration
	stopBot   context.CancelFunc // set while a bot is on its move
	botDone   chan struct{}      // closed when the last search has returned
	botFailed string
	thought   *Considering
}

// ID is the table's unguessable name.
func (t *Table) ID() string { return t.id }

func (t *Table) current() game.State { return t.states[len(t.states)-1] }

func (t *Table) outcome() game.Outcome {
	if t.verdict.Over() {
		return t.verdict
	}
	return t.current().Outcome()
}

func (t *Table) isBot(seat game.Seat) bool { return t.players[seat].bot != nil }
func (t *Table) onlyBots() bool            { return t.isBot(game.First) && t.isBot(game.Second) }

// change runs a command under the lock, if the sender knew the game as it stands.
func (t *Table) change(revision int, command func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if revision != t.revision || t.closed {
		return ErrStale
	}
	return command()
}

// revise follows a change of the moves or the outcome, which outdates any offer and any search.
func (t *Table) revise() {
	t.revision++
	t.drawOffer, t.botFailed = nil, ""
	t.cancelBot()
	if t.outcome().Over() {
		t.retireBots()
	}
	t.publish()
}

// publish starts a bot that is due, and wakes the watchers.
func (t *Table) publish() {
	t.version++
	t.touched = time.Now()
	t.steerBot()
	for watcher := range t.watchers {
		select {
		case watcher <- struct{}{}:
		default:
		}
	}
}

// Play plays a person's move.
func (t *Table) Play(revision int, move string) error {
	return t.change(revision, func() error {
		if t.outcome().Over() {
			return game.ErrOver
		}
		if t.isBot(game.SeatToMove(t.current())) {
			return errors.New("it is the bot's turn")
		}
		return t.play(move)
	})
}

func (t *Table) play(move string) error {
	next, err := t.current().Play(move)
	if err != nil {
		return err
	}
	t.states = append(t.states, next)
	if len(t.states) > game.MaxPlies && !next.Outcome().Over() {
		t.verdict = game.TooLong(game.MaxPlies)
	}
	t.revise()
	return nil
}

// Undo takes back the last move of a person, with the bot's answer. Between bots it takes back one ply, and pauses.
func (t *Table) Undo(revision int) error {
	return t.change(revision, func() error {
		ply := t.undoTarget()
		if ply < 0 {
			return errors.New("there is no move to take back")
		}
		t.states, t.paused, t.stepping = t.states[:ply+1], t.onlyBots(), false
		t.thought = nil
		t.revise()
		return nil
	})
}

// undoTarget is the ply to which Undo returns, or -1.
func (t *Table) undoTarget() int {
	if t.verdict.Over() {
		return -1
	}
	ply := len(t.states) - 2
	for !t.onlyBots() && ply >= 0 && t.isBot(game.SeatToMove(t.states[ply])) {
		ply--
	}
	return ply
}

// Watch returns a channel that is signaled at once and after every change, and closed with the table.
func (t *Table) Watch() (changes <-chan struct{}, stop func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	watcher := make(chan struct{}, 1)
	if t.closed {
		close(watcher)
		return watcher, func() {}
	}
	t.watchers[watcher] = true
	t.publish()
	return watcher, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.watchers, watcher)
		t.steerBot()
	}
}

// close ends the table. The channel is closed once its bots have let go of their memory and processes.
func (t *Table) close() <-chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	t.cancelBot()
	for watcher := range t.watchers {
		close(watcher)
	}
	clear(t.watchers)
	t.retireBots()
	return t.botDone
}
