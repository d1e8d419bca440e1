package live

import (
	"context"
	"errors"
	"fmt"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/store"
)

const (
	maxPace = 10 * time.Second
	// pacesPerClock keeps a bot from losing on time by its pace.
	pacesPerClock = 100
	// retryGap is how long a bot waits to move again, after its move could not be stored.
	retryGap = 3 * time.Second
)

// Playback steers the bots. Absent fields stay as they are.
type Playback struct {
	Paused *bool `json:"paused,omitempty"`
	Step   bool  `json:"step,omitempty"`   // pause, and play one move
	PaceMS *int  `json:"paceMs,omitempty"` // the least time that a bot's move takes
}

func parsePace(ms int) (time.Duration, error) {
	if ms < 0 || int64(ms) > maxPace.Milliseconds() {
		return 0, fmt.Errorf("the pace must be from 0 to %d ms", maxPace.Milliseconds())
	}
	return time.Duration(ms) * time.Millisecond, nil
}

// Steer pauses, steps or paces a game between two bots.
func (t *Table) Steer(playback Playback) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.onlyBots() {
		return errors.New("only a game between two bots can be paused or paced")
	}
	if err := t.callFlag(); err != nil {
		return err
	}
	return t.commit(func() (err error) {
		if playback.PaceMS != nil {
			if t.Pace, err = parsePace(*playback.PaceMS); err != nil {
				return err
			}
		}
		if playback.Paused != nil {
			t.Paused = *playback.Paused
		}
		if playback.Step {
			t.Paused, t.stepping = true, true
		}
		return nil
	})
}

// botIsDue reports whether a bot should be thinking. Two bots rest while nobody watches.
func (t *Table) botIsDue() bool {
	if t.closed.Load() || t.botFailed != "" || t.outcome().Over() || !t.isBot(game.SeatToMove(t.current())) {
		return false
	}
	return t.stepping || !t.onlyBots() || !t.Paused && len(t.watchers) > 0
}

func (t *Table) steerBot() {
	if missing := t.machines[game.SeatToMove(t.current())].missing; missing != nil && !t.outcome().Over() {
		t.botFailed = missing.Error()
	}
	if !t.botIsDue() {
		t.cancelBot()
		return
	}
	if t.stopBot != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	state, ply, pace := t.current(), len(t.steps), t.Pace
	if t.stepping {
		pace = 0
	} else if t.Setup.Clock != nil {
		pace = min(pace, t.Left[game.SeatToMove(state)]/pacesPerClock)
	}
	t.stopBot, t.queued = cancel, true
	t.withBots(func() { t.botMove(ctx, state, ply, pace) })
}

// withBots runs work after all that was given before. A bot serves one call at a time, and a canceled search may still
// be winding down.
func (t *Table) withBots(work func()) {
	earlier, done := t.botDone, make(chan struct{})
	t.botDone = done
	go func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		work()
	}()
}

func (t *Table) retireBots() {
	t.withBots(func() {
		for _, m := range t.machines {
			t.hall.pool.Release(m.bot)
		}
	})
}

// forgetSearch follows a change of the moves or the outcome.
func (t *Table) forgetSearch() {
	t.botFailed = ""
	t.cancelBot()
	if t.outcome().Over() {
		t.retireBots()
	}
}

func (t *Table) cancelBot() {
	if t.stopBot != nil {
		t.stopBot()
		t.stopBot = nil
	}
}

// SearchInfo is what a bot thinks, or last thought, of a position.
type SearchInfo struct {
	game.SearchResult
	Ply  int       `json:"ply"`
	Seat game.Seat `json:"seat"`
}

// progressGap keeps a fast search from flooding the watchers.
const progressGap = 150 * time.Millisecond

func (t *Table) botMove(ctx context.Context, state game.State, ply int, pace time.Duration) {
	// The pace lets people see one move end before the next begins.
	due := time.After(pace)
	seat, shown := game.SeatToMove(state), time.Now()
	show := func(found game.SearchResult) {
		t.mu.Lock()
		defer t.mu.Unlock()
		if ctx.Err() == nil {
			t.thought, shown = &SearchInfo{SearchResult: found, Ply: ply, Seat: seat}, time.Now()
			t.publish()
		}
	}
	searches := false
	found, err := t.hall.pool.Search(ctx, bot.Request{
		Bot: t.machines[seat].bot, State: state, Limits: t.limits(), Memory: bot.Cache,
		OnStart: func() { t.beginThinking(ctx) },
		OnProgress: func(found game.SearchResult) {
			searches = true
			if time.Since(shown) >= progressGap {
				show(found)
			}
		},
	})
	if err == nil && searches {
		show(found)
	}
	select {
	case <-due:
	case <-ctx.Done():
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	// Every change of the game cancels ctx under this lock, so the move cannot land in another position.
	if ctx.Err() != nil {
		return
	}
	if t.stepping = false; err == nil {
		err = t.callFlag()
	}
	if err == nil && ctx.Err() == nil {
		err = t.commit(func() error { return t.play(found.Move()) })
	}
	if err == nil || ctx.Err() != nil {
		return
	}
	t.botFailed = err.Error()
	t.publish()
	if errors.Is(err, store.ErrStorage) {
		time.AfterFunc(retryGap, t.retryBot)
	}
}

func (t *Table) retryBot() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.botFailed = ""
	t.publish()
}
