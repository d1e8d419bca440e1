package live

import (
	"maps"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/play/live/gameplay"
)

// Limits on guests at one table.
const (
	MaxWatchers = 100 // pages
	GuestRate   = 20  // commands a second
	guestBurst  = 200
)

var (
	errCrowded = fault.Busy.Errorf("too busy: %d guests are watching, which is the limit", MaxWatchers)
	errTooFast = fault.Busy.Errorf("too busy: the limit is %d commands a second", GuestRate)
)

// watchers holds a channel for each page that follows a game, with who is behind it.
type watchers map[chan struct{}]gameplay.Actor

func (w watchers) actors() []gameplay.Actor { return slices.Collect(maps.Values(w)) }

// notify signals each watcher, and dismisses those whose invitation has been replaced.
func (w watchers) notify(state gameplay.State) {
	for changed, who := range w {
		if !state.MayWatch(who) {
			close(changed)
			delete(w, changed)
			continue
		}
		// One signal that waits is enough, since the watcher reads the newest state.
		select {
		case changed <- struct{}{}:
		default:
		}
	}
}

func (w watchers) dismiss() {
	for changed := range w {
		close(changed)
	}
	clear(w)
}

// Watch returns a channel that is signaled at once and after every change, and closed with the table.
func (t *Table) Watch(who gameplay.Actor) (changed <-chan struct{}, stop func(), err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	// Neither a crowd nor the opponent can keep a player out, but one player's own pages are limited too.
	counted := t.watchers.actors()
	if len(t.state.SeatsOf(who)) > 0 {
		counted = slices.DeleteFunc(counted, func(other gameplay.Actor) bool { return other != who })
	}
	switch {
	case t.closed.Load():
		return nil, nil, gameplay.ErrStale
	case !t.state.MayWatch(who):
		return nil, nil, gameplay.ErrForbidden
	case who != gameplay.Host && len(counted) >= MaxWatchers:
		return nil, nil, errCrowded
	}
	signals := make(chan struct{}, 1)
	t.watchers[signals] = who
	t.noteWatchers()
	return signals, func() { t.unwatch(signals) }, nil
}

func (t *Table) unwatch(signals chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.watchers, signals)
	t.noteWatchers()
}

func (t *Table) noteWatchers() {
	if t.state.Site != nil {
		t.note(t.state.PresenceOf(t.watchers.actors()), t.options.Now())
	}
	t.note(gameplay.Watched(len(t.watchers) > 0), t.options.Now())
}

// Admit lets a guest send a command. One who only watches is refused first, and so cannot use up the player's rate.
func (t *Table) Admit(guest gameplay.Actor) error {
	if len(t.State().SeatsOf(guest)) == 0 {
		return gameplay.ErrForbidden
	}
	if !t.guestRate.Allow() {
		return errTooFast
	}
	return nil
}
