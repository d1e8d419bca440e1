package live

import "fmt"

// MaxWatchers is the number of guests' pages that may follow one game.
const MaxWatchers = 100

var errCrowded = fmt.Errorf("%w: %d guests are watching, which is the limit", ErrBusy, MaxWatchers)

type watcher struct {
	who     Actor
	changes chan struct{}
}

// publish starts a bot or a clock that is due, and wakes the watchers.
func (t *Table) publish() {
	t.version++
	t.steerBot()
	t.steerClock()
	for w := range t.watchers {
		if w.who.guest && w.who.code != t.Invitation.Code {
			close(w.changes)
			delete(t.watchers, w)
			continue
		}
		select {
		case w.changes <- struct{}{}:
		default:
		}
	}
}

// Watch returns a channel that is signaled at once and after every change, and closed with the table.
func (t *Table) Watch(who Actor) (changes <-chan struct{}, stop func(), err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed.Load() {
		return nil, nil, ErrStale
	}
	// A crowd never keeps a player out, but one player's pages are limited too.
	_, err = t.seatOf(who)
	if seated := err == nil; who.guest && (!seated && len(t.watchers) >= MaxWatchers || len(t.watchers) >= 2*MaxWatchers) {
		return nil, nil, errCrowded
	}
	w := &watcher{who: who, changes: make(chan struct{}, 1)}
	t.watchers[w] = true
	t.publish()
	return w.changes, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.watchers, w)
		t.publish()
	}, nil
}

// shut ends the table, but not its game.
func (t *Table) shut() {
	if t.closed.Load() {
		return
	}
	t.closed.Store(true)
	t.stopClock()
	t.cancelBot()
	for w := range t.watchers {
		close(w.changes)
	}
	clear(t.watchers)
	t.retireBots()
}

// close shuts the table. The channel is closed once its bots have let go of their memory and processes.
func (t *Table) close() <-chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.shut()
	return t.botDone
}

// rest shuts the table if nothing goes on at it.
func (t *Table) rest() bool {
	// Whoever holds the lock is using it.
	if !t.mu.TryLock() {
		return false
	}
	defer t.mu.Unlock()
	if len(t.watchers) == 0 && t.ticking == nil && t.stopBot == nil {
		t.shut()
	}
	return t.closed.Load()
}
