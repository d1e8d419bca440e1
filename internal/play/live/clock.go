package live

import (
	"context"
	"errors"
	"fmt"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/store"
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
	if most := maxClock.Milliseconds(); c.InitialMS < 1000 || c.InitialMS > most || c.IncrementMS < 0 || c.IncrementMS > most {
		return fmt.Errorf("a clock needs from 1,000 to %d ms, and an increment from 0 to as many", most)
	}
	return nil
}

func (c TimeControl) increment() time.Duration {
	return time.Duration(c.IncrementMS) * time.Millisecond
}

// Clocks is the time that the seats have left.
type Clocks struct {
	LeftMS  [2]int64 `json:"leftMs"`
	Running bool     `json:"running"` // for the seat to move
}

func (t *Table) clocks() *Clocks {
	if t.Setup.Clock == nil {
		return nil
	}
	t.chargeClock()
	return &Clocks{LeftMS: [2]int64{t.Left[0].Milliseconds(), t.Left[1].Milliseconds()}, Running: t.ticking != nil}
}

// chargeClock brings the running clock up to now. It must come before any change of the seat to move.
func (t *Table) chargeClock() {
	if t.ticking != nil {
		seat, now := game.SeatToMove(t.current()), time.Now()
		t.Left[seat], t.since = max(t.Left[seat]-now.Sub(t.since), 0), now
	}
}

// addIncrement gives or takes back the increment of the move that follows a ply. It never takes a last second.
func (t *Table) addIncrement(ply int, sign time.Duration) {
	if t.Setup.Clock != nil && ply >= freePlies {
		left := &t.Left[game.SeatToMove(t.states[ply])]
		*left = max(*left+sign*t.Setup.Clock.increment(), min(*left, time.Second))
	}
}

func (t *Table) stopClock() {
	if t.ticking != nil {
		t.ticking.Stop()
		t.ticking = nil
	}
}

// steerClock runs the clock of the seat to move, unless that is a bot that rests or waits for a core.
func (t *Table) steerClock() {
	seat := game.SeatToMove(t.current())
	runs := t.Setup.Clock != nil && !t.closed.Load() && !t.stalled && len(t.states) > freePlies && !t.outcome().Over() && (!t.isBot(seat) || t.botIsDue() && !t.queued)
	if !runs {
		t.chargeClock()
		t.stopClock()
	} else if t.ticking == nil {
		t.since, t.ticking = time.Now(), time.AfterFunc(t.Left[seat], t.tick)
	}
}

func (t *Table) tick() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ticking == nil {
		return
	}
	// Whatever went wrong, the next command will hear of it. A flag that cannot be stored is not tried without end.
	if err := t.callFlag(); err != nil && !errors.Is(err, ErrStale) {
		t.stopClock()
	}
	if t.ticking != nil {
		t.ticking.Reset(t.Left[game.SeatToMove(t.current())])
	}
}

// runningClock is what must be stored of a clock that runs.
func (t *Table) runningClock() (details store.Details, runs bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.chargeClock(); t.ticking == nil {
		return details, false
	}
	return store.Details{ID: t.id, Saves: t.saves, Text: t.details()}, true
}

// callFlag ends the game if the seat to move has no time left.
func (t *Table) callFlag() error {
	if t.chargeClock(); t.ticking == nil || t.Left[game.SeatToMove(t.current())] > 0 {
		return nil
	}
	return t.commit(func() error {
		loser := t.current().Turn()
		t.end(game.Win(loser.Other(), loser.String()+" ran out of time"))
		return nil
	})
}

// beginThinking starts the clock of a bot that has got a core, and tells it of the clocks.
func (t *Table) beginThinking(ctx context.Context) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.Setup.Clock != nil && ctx.Err() == nil {
		t.queued = false
		t.publish()
	}
}

func (t *Table) limits() (limits game.Limits) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if control := t.Setup.Clock; control != nil {
		seat := game.SeatToMove(t.current())
		limits.Clock = game.Clock{Left: max(t.Left[seat], time.Millisecond), Increment: control.increment()}
		limits.OtherClock = game.Clock{Left: t.Left[seat.Other()], Increment: control.increment()}
	}
	return limits
}
