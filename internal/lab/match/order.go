package match

import (
	"context"
	"iter"
	"time"
)

const (
	// lookAhead times the width is how far tasks may get ahead of the oldest unfinished one.
	lookAhead = 16
	// widthCheck is how soon a greater width is noticed while no task ends.
	widthCheck = 50 * time.Millisecond
)

// InOrder does tasks side by side, and yields their results as they were scheduled: the order of finishing would favor
// short games. It asks for a task only when there is room for one. When it returns, no task is running.
func InOrder[Task, Done any](ctx context.Context, width func() int, next func() (Task, bool), do func(context.Context, Task) (Done, error)) iter.Seq2[Done, error] {
	return func(yield func(Done, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		ordered := make(chan *outcome[Done])
		go dispatch(ctx, width, next, do, ordered)
		for task := range ordered {
			if !yield(task.result, task.err) {
				break
			}
		}
		cancel()
		// It closes once the last task has stopped.
		for range ordered {
		}
	}
}

type outcome[Done any] struct {
	result Done
	err    error
	ready  bool
}

// dispatch runs apart from whoever takes the results, so that the cores stay busy while that is slow.
func dispatch[Task, Done any](ctx context.Context, width func() int, next func() (Task, bool), do func(context.Context, Task) (Done, error), ordered chan<- *outcome[Done]) {
	defer close(ordered)
	ticker := time.NewTicker(widthCheck)
	defer ticker.Stop()
	var pending []*outcome[Done]
	finished, running, more := make(chan *outcome[Done]), 0, true
	for {
		for room := width(); more && running < room && len(pending) < lookAhead*room; {
			task, ok := next()
			if more = ok && ctx.Err() == nil; more {
				slot := new(outcome[Done])
				pending, running = append(pending, slot), running+1
				go func() {
					slot.result, slot.err = do(ctx, task)
					finished <- slot
				}()
			}
		}
		if len(pending) == 0 && (!more || ctx.Err() != nil) {
			return
		}
		var head *outcome[Done]
		var out chan<- *outcome[Done]
		if len(pending) > 0 && pending[0].ready {
			head, out = pending[0], ordered
		}
		select {
		case slot := <-finished:
			slot.ready, running = true, running-1
		case out <- head:
			pending[0], pending = nil, pending[1:]
		case <-ticker.C:
		}
	}
}
