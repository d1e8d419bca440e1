package match

import (
	"context"
	"fmt"
	"iter"
	"log/slog"
	"runtime/debug"
	"time"
)

const (
	// lookAhead times the width is how far work may get ahead of the oldest that is unfinished.
	lookAhead = 16
	// widthCheck is how soon a greater width is noticed while no work ends.
	widthCheck = 50 * time.Millisecond
)

// work is something to do on a goroutine of its own.
type work[T any] func(context.Context) (T, error)

// failure is work that fails at once, so that its error is seen after the results before it.
func failure[T any](err error) work[T] {
	return func(context.Context) (none T, _ error) { return none, err }
}

// CatchPanic calls a function, and turns a panic into an error. A study may run inside a server, which a bug in the
// study must not end.
func CatchPanic(call func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the run crashed: %v", value)
			slog.Error("a run crashed", "panic", value, "stack", string(debug.Stack()))
		}
	}()
	return call()
}

// inOrder does work side by side, and yields the results in the order of the work: the order of finishing would
// favor short games. It takes work only when there is room for it. When it returns, none is running.
func inOrder[T any](ctx context.Context, width func() int, all iter.Seq[work[T]]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		d := dispatcher[T]{width: width, finished: make(chan *slot[T]), ordered: make(chan *slot[T])}
		go d.run(ctx, all)
		defer func() {
			cancel()
			for range d.ordered { //nolint:revive // It waits for the channel to close, once the last work has stopped.
			}
		}()
		for s := range d.ordered {
			if !yield(s.result, s.err) {
				return
			}
		}
	}
}

// slot is the place of one result in the order.
type slot[T any] struct {
	result T
	err    error
	ready  bool
}

// dispatcher runs apart from whoever takes the results, so that the cores stay busy while that is slow.
type dispatcher[T any] struct {
	width             func() int
	finished, ordered chan *slot[T]

	pending []*slot[T] // started and not yet passed on, the oldest first
	running int
	checks  <-chan time.Time
}

func (d *dispatcher[T]) run(ctx context.Context, all iter.Seq[work[T]]) {
	defer close(d.ordered)
	d.checks = time.Tick(widthCheck)
	err := CatchPanic(func() error {
		for next := range all {
			for ctx.Err() == nil && !d.hasRoom() {
				d.advance()
			}
			if ctx.Err() != nil {
				break
			}
			d.start(ctx, next)
		}
		return nil
	})
	if err != nil {
		d.start(ctx, failure[T](err))
	}
	for len(d.pending) > 0 {
		d.advance()
	}
}

func (d *dispatcher[T]) hasRoom() bool {
	width := d.width()
	return d.running < width && len(d.pending) < lookAhead*width
}

func (d *dispatcher[T]) start(ctx context.Context, do work[T]) {
	s := new(slot[T])
	d.pending = append(d.pending, s)
	d.running++
	go func() {
		s.err = CatchPanic(func() (err error) {
			s.result, err = do(ctx)
			return err
		})
		d.finished <- s
	}()
}

// advance waits until some work has finished, the oldest result has been taken, or the width may have changed.
func (d *dispatcher[T]) advance() {
	var oldest *slot[T]
	var out chan<- *slot[T] // While it is nil, nothing is sent.
	if len(d.pending) > 0 && d.pending[0].ready {
		oldest = d.pending[0]
		out = d.ordered
	}
	select {
	case s := <-d.finished:
		s.ready = true
		d.running--
	case out <- oldest:
		d.pending[0] = nil
		d.pending = d.pending[1:]
	case <-d.checks:
	}
}
