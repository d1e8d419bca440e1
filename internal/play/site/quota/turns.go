package quota

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Turns lets each key do one thing at a time, so that its others wait behind their own, and in front of nobody's.
type Turns[Key comparable] struct {
	mu     sync.Mutex
	queues map[Key]*queue
}

type queue struct {
	turn   *semaphore.Weighted
	length int
}

// Wait waits for a key's turn, which lasts until it is released.
func (t *Turns[Key]) Wait(ctx context.Context, key Key) (release func(), err error) {
	q := t.join(key)
	if err := q.turn.Acquire(ctx, 1); err != nil {
		t.leave(key)
		return nil, err
	}
	return func() {
		q.turn.Release(1)
		t.leave(key)
	}, nil
}

func (t *Turns[Key]) join(key Key) *queue {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queues == nil {
		t.queues = map[Key]*queue{}
	}
	if t.queues[key] == nil {
		t.queues[key] = &queue{turn: semaphore.NewWeighted(1)}
	}
	t.queues[key].length++
	return t.queues[key]
}

func (t *Turns[Key]) leave(key Key) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.queues[key].length--
	if t.queues[key].length == 0 {
		delete(t.queues, key)
	}
}
