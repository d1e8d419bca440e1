package bot

import (
	"slices"
	"sync"

	"quarrel/internal/game"
)

// idleBots lets only the few bots that searched last keep their tables and processes.
type idleBots struct {
	limit int

	mu   sync.Mutex
	kept []game.Releaser // the longest idle first
	// releasing holds a channel for each bot that is being released, which takes a program some time.
	releasing map[game.Releaser]chan struct{}
}

func newIdleBots(limit int) *idleBots {
	return &idleBots{limit: limit, releasing: map[game.Releaser]chan struct{}{}}
}

// remove makes a bot the caller's alone, and reports whether it was kept.
func (b *idleBots) remove(bot game.Releaser) bool {
	b.mu.Lock()
	index := slices.Index(b.kept, bot)
	if index >= 0 {
		b.kept = slices.Delete(b.kept, index, index+1)
	}
	released := b.releasing[bot]
	b.mu.Unlock()
	if released != nil {
		<-released
	}
	return index >= 0
}

// add keeps a bot, and releases the longest idle one if that makes too many.
func (b *idleBots) add(bot game.Releaser) {
	b.mu.Lock()
	b.kept = append(b.kept, bot)
	if len(b.kept) <= b.limit {
		b.mu.Unlock()
		return
	}
	oldest := b.kept[0]
	b.kept = slices.Delete(b.kept, 0, 1)
	released := make(chan struct{})
	b.releasing[oldest] = released
	b.mu.Unlock()

	defer func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.releasing, oldest)
		close(released)
	}()
	oldest.Release()
}
