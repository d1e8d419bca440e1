package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// forgetAfter is how many pings a run may miss before its games are dropped. That outlasts a server's restart.
const forgetAfter = 120

// runList is what a worker knows of the runs on its server.
type runList struct {
	link   *Link
	worker peer
	// changed wakes a worker that has no run to serve.
	changed chan struct{}
	// matched is set once a run of the same version has answered.
	matched bool

	mu   sync.Mutex
	runs map[string]*knownRun
}

func newRunList(link *Link, worker peer) *runList {
	return &runList{link: link, worker: worker, changed: make(chan struct{}, 1), runs: map[string]*knownRun{}}
}

func (l *runList) waitForChange(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-l.changed:
	}
}

type knownRun struct {
	peer
	queue
	// jobs is nil for a run that this worker cannot serve.
	jobs    jetstream.Consumer
	ackWait time.Duration
	// ctx ends with the run.
	ctx context.Context
	end context.CancelFunc

	missed  int          // pings in a row
	asked   time.Time    // for jobs
	playing atomic.Int64 // cores
	played  atomic.Int64
}

// say tells the user of something. A coordinator's own worker is silent, since the coordinator knows it all.
func (l *runList) say(format string, values ...any) {
	if l.worker.onlyRun == "" {
		l.link.say(fmt.Sprintf(format, values...))
	}
}

// onAnswer notes a run that has answered a ping.
func (l *runList) onAnswer(ctx context.Context, p peer) {
	l.mu.Lock()
	known := l.runs[p.id]
	if known != nil {
		known.missed = 0
	}
	l.mu.Unlock()
	if known == nil && (l.worker.onlyRun == "" || l.worker.onlyRun == p.id) {
		l.join(ctx, p)
	}
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

func (l *runList) join(ctx context.Context, p peer) {
	r := &knownRun{peer: p, queue: queue{l.link, p.id}}
	if mismatch := p.mismatch(l.worker.signature); mismatch != "" {
		l.say("Turned away by the %s: %s. Both need the same version of Quarrel.", p.name, mismatch)
	} else {
		l.matched = true
		try, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		consumer, err := r.consumer(try, jobs)
		if err != nil {
			l.link.warnOfRetry(err)
			return // It is tried again at the next ping.
		}
		r.jobs = consumer
		r.ackWait = max(r.jobs.CachedInfo().Config.AckWait, pingGap)
		l.say("Playing for the %s.", p.name)
	}
	// A worker that is leaving still returns its jobs.
	r.ctx, r.end = context.WithCancel(context.WithoutCancel(ctx))
	l.mu.Lock()
	defer l.mu.Unlock()
	l.runs[p.id] = r
}

// onRound forgets the runs that have ended. One that is only silent may be back, so its games go on for a while.
func (l *runList) onRound(ctx context.Context) {
	silent := map[*knownRun]int{}
	l.mu.Lock()
	for _, r := range l.runs {
		r.missed++
		if r.missed > 1 {
			silent[r] = r.missed
		}
	}
	l.mu.Unlock()
	for r, missed := range silent {
		if missed > forgetAfter || r.isRemoved(ctx) {
			l.forget(r.id)
		}
	}
}

// forget stops a run's games.
func (l *runList) forget(id string) {
	l.mu.Lock()
	r := l.runs[id]
	delete(l.runs, id)
	l.mu.Unlock()
	if r == nil {
		return
	}
	r.end()
	if r.jobs != nil {
		l.say("The %s is over. Games played here: %d.", r.name, r.played.Load())
	}
}

func (r *knownRun) isRemoved(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, retryPause)
	defer cancel()
	_, err := r.consumer(ctx, jobs)
	return errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrStreamNotFound)
}

// mayHaveJobs also holds now and then for an empty queue, since jobs that are due again do not count as pending.
func (r *knownRun) mayHaveJobs(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	fresh, err := r.consumer(ctx, jobs)
	return err == nil && (fresh.CachedInfo().NumPending > 0 || time.Since(r.asked) > 4*r.ackWait)
}

// servable lists the runs that can be served, first the one that has the fewest cores here or has waited longest.
func (l *runList) servable() []*knownRun {
	l.mu.Lock()
	defer l.mu.Unlock()
	var runs []*knownRun
	for _, r := range l.runs {
		if r.jobs != nil && r.missed <= missedPings {
			runs = append(runs, r)
		}
	}
	slices.SortFunc(runs, func(a, b *knownRun) int {
		return cmp.Or(cmp.Compare(a.playing.Load(), b.playing.Load()), a.asked.Compare(b.asked))
	})
	return runs
}

// allDiffer reports whether there are runs, and this worker can serve none of them.
func (l *runList) allDiffer() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.runs) > 0 && !l.matched
}
