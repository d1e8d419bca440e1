// Package live runs the games that are being played. The logic of one is in package gameplay. This package puts the
// store, the timers, the bots and the watchers around it, and stores every change before anyone hears of it.
package live

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

// Table is one live game in memory. Its methods are safe for concurrent use.
type Table struct {
	id        string
	games     game.Catalog
	store     Store
	guestRate *rate.Limiter
	options   *Options
	owner     atomic.Int64
	stalled   *atomic.Bool
	// closed lets the manager pass over a table without waiting for one that is saving.
	closed atomic.Bool

	// mu lets one command run at a time, from its check to its effects.
	mu       sync.Mutex
	state    gameplay.State
	saves    int // the store's count for that state
	alarm    *time.Timer
	bots     *botRunner
	watchers watchers
}

// Owner says whose game it is.
func (t *Table) Owner() int64 { return t.owner.Load() }

// State returns the game as it stands.
func (t *Table) State() gameplay.State {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.state
}

// Snapshot shows the game as it stands to a reader.
func (t *Table) Snapshot(reader gameplay.Actor) gameplay.Snapshot {
	t.mu.Lock()
	state := t.state
	present := t.watchers.actors()
	t.mu.Unlock()
	return state.Snapshot(reader, present, t.options.Now())
}

// Do runs a command. When it returns, the change is stored, and a bot that was offered a draw has answered.
func (t *Table) Do(ctx context.Context, command gameplay.Command) error {
	effects, err := t.run(ctx, command)
	if err != nil || effects.DrawQuestion == nil {
		return err
	}
	answer, err := t.bots.answerDraw(ctx, *effects.DrawQuestion)
	if err != nil {
		return err
	}
	return t.report(answer)
}

// report runs an event from a timer or a bot.
func (t *Table) report(event gameplay.Action) error {
	_, err := t.run(context.Background(), fromSystem(event))
	return err
}

func fromSystem(event gameplay.Action) gameplay.Command {
	return gameplay.Command{By: gameplay.System, Action: event}
}

func (t *Table) run(ctx context.Context, command gameplay.Command) (gameplay.Effects, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := t.options.Now()
	// The timer may be late, and a command must not get ahead of it.
	if alarm := t.state.Alarm(); !alarm.IsZero() && !now.Before(alarm) {
		if _, err := t.commit(ctx, fromSystem(gameplay.Tick{}), now); err != nil {
			return gameplay.Effects{}, err
		}
		now = t.options.Now()
	}
	return t.commit(ctx, command, now)
}

// commit applies a command, stores the result if it must be, and only then takes it as the table's state.
// Every move, by a person or a bot, is stored here. This and the methods below need the lock.
func (t *Table) commit(ctx context.Context, command gameplay.Command, now time.Time) (gameplay.Effects, error) {
	next, effects, err := gameplay.Apply(t.state, command, now)
	if err != nil {
		return effects, err
	}
	if !effects.Save {
		t.publish(next, effects)
		return effects, nil
	}
	var added []store.Game
	if effects.Rematch != nil {
		added = append(added, toStored(*effects.Rematch, 0))
	}
	err = t.store.Save(ctx, toStored(next, t.saves), added...)
	if err != nil {
		return gameplay.Effects{}, t.afterFailedSave(ctx, err, now)
	}
	t.saves++
	t.state = next
	t.note(gameplay.Saved{}, t.options.Now())
	// Players follow a live game at its board, and need no other word of each move.
	if next.Site != nil && (!next.IsLive() || next.Outcome().Over()) {
		t.options.Changed(next.Site.Accounts)
	}
	return effects, nil
}

// note applies an event that needs no save. Only a closed table refuses one, and then there is nothing to do.
func (t *Table) note(event gameplay.Action, now time.Time) {
	next, effects, err := gameplay.Apply(t.state, fromSystem(event), now)
	if err == nil {
		t.publish(next, effects)
	}
}

// publish takes a state as the table's, and tells the bots, the timer and the watchers.
func (t *Table) publish(next gameplay.State, effects gameplay.Effects) {
	t.state = next
	t.bots.carryOut(effects, t.report)
	if t.alarm != nil {
		t.alarm.Stop()
	}
	if !effects.Alarm.IsZero() {
		// If the tick cannot be saved, the clock stops, and the next command hears why.
		t.alarm = time.AfterFunc(effects.Alarm.Sub(t.options.Now()), func() { _ = t.report(gameplay.Tick{}) })
	}
	t.watchers.notify(next)
}

// afterFailedSave catches up with another copy of the program, or else stops the clock at the time of the attempt.
func (t *Table) afterFailedSave(ctx context.Context, err error, attempt time.Time) error {
	if errors.Is(err, store.ErrConflict) {
		err = t.reload(ctx)
		if err == nil {
			return gameplay.ErrStale
		}
	}
	// A sender who has left says nothing of the store.
	if ctx.Err() == nil {
		t.note(gameplay.SaveFailed{}, attempt)
		t.stalled.Store(true)
	}
	return err
}

// reload takes over what was done to the game elsewhere. It closes the table if the game was deleted.
func (t *Table) reload(ctx context.Context) error {
	stored, err := t.store.Load(ctx, t.id)
	if errors.Is(err, store.ErrNotFound) {
		t.stop()
	}
	if err != nil {
		return err
	}
	state, err := fromStored(stored, t.games)
	if err != nil {
		return err
	}
	t.saves = stored.Saves
	t.owner.Store(stored.Owner)
	t.note(gameplay.Reload{Details: state.Details, History: state.History}, t.options.Now())
	return nil
}

// stop closes the table. Its game goes on in the store.
func (t *Table) stop() {
	t.closed.Store(true)
	t.note(gameplay.Stop{}, t.options.Now())
	t.watchers.dismiss()
}
