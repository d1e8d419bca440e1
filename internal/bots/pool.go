package bots

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"quarrel/internal/game"
)

// Pool shares the cores between searches, in the order in which they ask. It bounds their memory too:
// only the few bots that ran last keep their tables and processes.
type Pool struct {
	cores   *semaphore.Weighted
	size    int
	waiting atomic.Int32
	maxWarm int

	mu   sync.Mutex
	warm []game.Releaser // idle, the longest so first
}

// NewPool makes a pool that runs this many searches at once.
func NewPool(cores int) *Pool {
	return &Pool{cores: semaphore.NewWeighted(int64(max(cores, 1))), size: max(cores, 1), maxWarm: max(cores, 2)}
}

// Run waits for a core, and runs a bot's search on it. It gives up if ctx ends first.
func (p *Pool) Run(ctx context.Context, bot game.Bot, search func() error) error {
	p.waiting.Add(1)
	err := p.cores.Acquire(ctx, 1)
	if p.waiting.Add(-1); err != nil {
		return err
	}
	defer p.cores.Release(1)
	if releaser, ok := bot.(game.Releaser); ok {
		p.take(releaser)
		defer p.keep(releaser)
	}
	return search()
}

// Size is the number of searches that run at once.
func (p *Pool) Size() int { return p.size }

// Wanted reports whether a search waits for a core. One that has no end of its own should then give way.
func (p *Pool) Wanted() bool { return p.waiting.Load() > 0 }

// Retire releases a bot that is idle, and will not be run again soon.
func (p *Pool) Retire(bot game.Bot) {
	if releaser, ok := bot.(game.Releaser); ok && p.take(releaser) {
		releaser.Release()
	}
}

func (p *Pool) take(bot game.Releaser) (wasWarm bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	index := slices.Index(p.warm, bot)
	if index >= 0 {
		p.warm = slices.Delete(p.warm, index, index+1)
	}
	return index >= 0
}

func (p *Pool) keep(bot game.Releaser) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.warm = append(p.warm, bot); len(p.warm) > p.maxWarm {
		// Under the lock, so that its owner cannot start it meanwhile.
		p.warm[0].Release()
		p.warm = slices.Delete(p.warm, 0, 1)
	}
}
