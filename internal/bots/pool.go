package bots

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// Pool shares cores between searches, in the order in which they ask.
type Pool struct{ cores *semaphore.Weighted }

// NewPool makes a pool that runs this many searches at once.
func NewPool(cores int) *Pool { return &Pool{cores: semaphore.NewWeighted(int64(max(cores, 1)))} }

// Run waits for a core, and runs a search on it. It gives up if ctx ends first.
func (p *Pool) Run(ctx context.Context, search func() error) error {
	if err := p.cores.Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.cores.Release(1)
	return search()
}
