package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// forgetAfter is how many pings a run may miss before its games are dropped. They outlast a restart of the server.
const forgetAfter = 120

// runList is what a worker knows of the runs on its server.
type runList struct {
	link   *Link
	worker member
	// changed wakes a worker that has no run to serve.
	changed chan struct{}
	// wanted is set once a run with the same engines has been heard of.
	wanted bool

	mu   sync.Mutex
	runs map[string]*knownRun
}

type knownRun struct {
	member
	queue
	// jobs is nil for a run that this worker cannot serve.
	jobs    jetstream.Consumer
	ackWait time.Duration
	// over ends with the run.
	over context.Context
	end  context.CancelFunc

	missed  int
	asked   time.Time
	playing atomic.Int64
	played  atomic.Int64
}

// say keeps a coordinator's own worker from telling it about itself.
func (l *runList) say(format string, values ...any) {
	if l.worker.only == "" {
		l.link.say(fmt.Sprintf(format, values...))
	}
}

func (l *runList) heard(ctx context.Context, m member) {
	l.mu.Lock()
	known := l.runs[m.id]
	if known != nil {
		known.missed = 0
	}
	l.mu.Unlock()
	if known == nil && (l.worker.only == "" || l.worker.only == m.id) {
		l.join(ctx, m)
	}
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

func (l *runList) join(ctx context.Context, m member) {
	r := &knownRun{member: m, queue: queue{l.link, m.id}}
	if difference := m.difference(l.worker.signature); difference != "" {
		l.say("Turned away by the %s: %s. Both need the same version of Quarrel.", m.name, difference)
	} else {
		l.wanted = true
		try, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		var err error
		if r.jobs, err = r.consumer(try, jobs); err != nil {
			l.link.setback(err)
			return // It is tried again at the next ping.
		}
		r.ackWait = max(r.jobs.CachedInfo().Config.AckWait, pingEvery)
		l.say("Playing for the %s.", m.name)
	}
	// A worker that is leaving still hands its jobs back.
	r.over, r.end = context.WithCancel(context.WithoutCancel(ctx))
	l.mu.Lock()
	defer l.mu.Unlock()
	l.runs[m.id] = r
}

// round forgets the runs that have ended. One that is only silent may be back, so its games go on for a while.
func (l *runList) round(ctx context.Context) {
	silent := map[*knownRun]int{}
	l.mu.Lock()
	for _, r := range l.runs {
		if r.missed++; r.missed > 1 {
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
	if r.end(); r.jobs != nil {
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

// inTurn lists the runs that can be served, first the one that has the fewest cores here or has waited longest.
func (l *runList) inTurn() []*knownRun {
	l.mu.Lock()
	defer l.mu.Unlock()
	runs := slices.DeleteFunc(slices.Collect(maps.Values(l.runs)), func(r *knownRun) bool { return r.jobs == nil || r.missed > missedPings })
	slices.SortFunc(runs, func(a, b *knownRun) int {
		return cmp.Or(cmp.Compare(a.playing.Load(), b.playing.Load()), a.asked.Compare(b.asked))
	})
	return runs
}

// allDiffer reports whether there are runs, and this worker can serve none of them.
func (l *runList) allDiffer() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.runs) > 0 && !l.wanted
}
