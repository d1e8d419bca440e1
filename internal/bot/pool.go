package bot

import (
	"context"
	"runtime"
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
	// background leads to the threads that search, if the pool has its own.
	background chan func()

	mu   sync.Mutex
	warm []game.Releaser // idle, the longest so first
	// cooling holds those that are being released, which takes a program some time.
	cooling map[game.Releaser]chan struct{}
}

// NewPool makes a pool that runs this many searches at once.
func NewPool(cores int) *Pool {
	return &Pool{cores: semaphore.NewWeighted(int64(max(cores, 1))), size: max(cores, 1), maxWarm: max(cores, 2), cooling: map[game.Releaser]chan struct{}{}}
}

// NewBackgroundPool makes a pool whose searches give way to all else, such as a person's move. Its threads last as long
// as the program, since a bot that is another program ends with the thread that started it.
func NewBackgroundPool(cores int) *Pool {
	p := NewPool(cores)
	p.background = make(chan func())
	for range p.size {
		go func() {
			runtime.LockOSThread()
			lowerThreadPriority()
			for work := range p.background {
				work()
			}
		}()
	}
	return p
}

// Run waits for a core, and runs a bot's search on it. It gives up if ctx ends first. The bot may stay warm for its next.
func (p *Pool) Run(ctx context.Context, bot game.Bot, search func() error) error {
	return p.onCore(ctx, func() error {
		if releaser, ok := bot.(game.Releaser); ok {
			p.take(releaser)
			defer p.keep(releaser)
		}
		return search()
	})
}

// RunOnce is Run for a bot that has no next search, and so must not take the place of one that has.
func (p *Pool) RunOnce(ctx context.Context, bot game.Bot, search func() error) error {
	return p.onCore(ctx, func() error {
		defer game.Release(bot)
		return search()
	})
}

func (p *Pool) onCore(ctx context.Context, work func() error) error {
	p.waiting.Add(1)
	err := p.cores.Acquire(ctx, 1)
	if p.waiting.Add(-1); err != nil {
		return err
	}
	defer p.cores.Release(1)
	if p.background == nil {
		return work()
	}
	done := make(chan error, 1)
	p.background <- func() { done <- work() }
	return <-done
}

// queued is a bot that waits its turn for each move. It keeps its tables, and so plays as it would anywhere else.
type queued struct {
	bot  game.Bot
	pool *Pool
}

func (q queued) Search(ctx context.Context, s game.State, limits game.Limits, progress func(game.SearchResult)) (found game.SearchResult, err error) {
	err = q.pool.onCore(ctx, func() (err error) {
		found, err = q.bot.Search(ctx, s, limits, progress)
		return err
	})
	return found, err
}

func (q queued) Release() { game.Release(q.bot) }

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
	index, cooled := slices.Index(p.warm, bot), p.cooling[bot]
	if index >= 0 {
		p.warm = slices.Delete(p.warm, index, index+1)
	}
	p.mu.Unlock()
	if cooled != nil {
		<-cooled
	}
	return index >= 0
}

func (p *Pool) keep(bot game.Releaser) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.warm = append(p.warm, bot); len(p.warm) <= p.maxWarm {
		return
	}
	oldest, cooled := p.warm[0], make(chan struct{})
	p.warm, p.cooling[oldest] = slices.Delete(p.warm, 0, 1), cooled
	p.mu.Unlock()
	oldest.Release()
	p.mu.Lock()
	delete(p.cooling, oldest)
	close(cooled)
}
