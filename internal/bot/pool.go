package bot

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// Pool is the gate by which every search enters. It shares the cores between searches in the order in which they
// ask, turns their panics into errors, and bounds the memory of idle bots.
type Pool struct {
	cores   *semaphore.Weighted
	size    int
	waiting atomic.Int32
	idle    *idleBots
	// background leads to the threads that search, if the pool has its own.
	background chan func()
}

// NewPool makes a pool that runs this many searches at once.
func NewPool(cores int) *Pool {
	cores = max(cores, 1)
	return &Pool{cores: semaphore.NewWeighted(int64(cores)), size: cores, idle: newIdleBots(max(cores, 2))}
}

// NewBackgroundPool makes a pool whose searches give way to all else, such as a person's move. Its threads last as
// long as the program, since a bot that is another program ends with the thread that started it.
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

// Size is the number of searches that run at once.
func (p *Pool) Size() int { return p.size }

// Do waits for a core, and runs work on it. It gives up if ctx ends first. A panic in work becomes a *PanicError.
// Search and Rate build on it, and so does other work that runs an engine, such as measuring a game.
func (p *Pool) Do(ctx context.Context, work func() error) error {
	p.waiting.Add(1)
	err := p.cores.Acquire(ctx, 1)
	p.waiting.Add(-1)
	if err != nil {
		return err
	}
	defer p.cores.Release(1)
	if meter, metered := ctx.Value(meterKey{}).(Meter); metered {
		if err := meter.Check(); err != nil {
			return err
		}
		began := time.Now()
		defer func() { meter.Spend(time.Since(began)) }()
	}
	if p.background == nil {
		return recovering(work)
	}
	done := make(chan error, 1)
	p.background <- func() { done <- recovering(work) }
	return <-done
}

// Meter counts the time for which someone has had a core.
type Meter interface {
	// Check fails while they may have no more.
	Check() error
	Spend(time.Duration)
}

type meterKey struct{}

// WithMeter has every pool ask a meter before the work of a context, and tell it afterwards.
func WithMeter(ctx context.Context, meter Meter) context.Context {
	return context.WithValue(ctx, meterKey{}, meter)
}

// PanicError is a bug in a search. The program goes on without that search's result.
type PanicError struct{ Value any }

func (e *PanicError) Error() string { return fmt.Sprint("the search crashed: ", e.Value) }

func recovering(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &PanicError{Value: value}
			slog.Error("a search crashed", "panic", value, "stack", string(debug.Stack()))
		}
	}()
	return work()
}
