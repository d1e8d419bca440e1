package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nuid"
	"golang.org/x/sync/semaphore"

	"quarrel/internal/game"
)

const (
	// idlePause follows a look at several runs, none of which had a job.
	idlePause = 50 * time.Millisecond
	// arrivalRounds is how long a new worker looks around, before it concludes that it is of no use here.
	arrivalRounds = 2
)

// ErrTurnedAway ends a worker that finds only runs of other engines when it arrives.
var ErrTurnedAway = errors.New("turned away: this worker's engines differ from those of every run on the server")

var errIdle = errors.New("idle")

// Worker plays games for the runs on a server.
type Worker struct {
	Games     game.Catalog
	Name      string
	Signature string // of the engines
	Cores     int
	// Idle is how long it stays without a run. Zero is forever.
	Idle time.Duration

	id, only string
}

func (w *Worker) identify() member {
	if w.id == "" {
		w.id = nuid.Next()
	}
	return member{id: w.id, name: w.Name, signature: w.Signature, format: Format, cores: w.Cores, only: w.only}
}

// Work plays until ctx ends, and then hands back the games that it has begun.
func (w Worker) Work(ctx context.Context, link *Link) error {
	self := w.identify()
	service, err := link.announce(workerService, self)
	if err != nil {
		return err
	}
	defer service.Stop() //nolint:errcheck // The link may be closed already.
	working, stop := link.while(ctx)
	defer stop(nil)
	s := shift{Worker: w, cores: semaphore.NewWeighted(int64(w.Cores))}
	s.runs = &runList{link: link, worker: self, changed: make(chan struct{}, 1), runs: map[string]*knownRun{}}
	ended, err := link.conn.Subscribe(endedSubject, func(notice *nats.Msg) { s.runs.forget(string(notice.Data)) })
	if err != nil {
		return err
	}
	defer ended.Unsubscribe() //nolint:errcheck // The same.
	s.tasks.Go(func() { stop(s.watch(working, stop)) })
	s.takeJobs(working)
	s.tasks.Wait()
	_ = link.conn.FlushTimeout(retryPause) // An acknowledgment that is lost only makes a duplicate.
	if cause := context.Cause(working); ctx.Err() == nil && !errors.Is(cause, errIdle) {
		return cause
	}
	return nil
}

// shift is a worker at work.
type shift struct {
	Worker
	runs  *runList
	cores *semaphore.Weighted
	tasks sync.WaitGroup
}

func (s *shift) watch(ctx context.Context, stop func(error)) error {
	rounds, busy := 0, time.Now()
	return s.runs.link.survey(ctx, runService, func(m member) { s.runs.heard(ctx, m) }, func() {
		s.runs.round(ctx)
		switch rounds++; {
		case len(s.runs.inTurn()) > 0:
			rounds, busy = arrivalRounds+1, time.Now()
		case rounds <= arrivalRounds && s.runs.allDiffer():
			stop(ErrTurnedAway)
		case s.Idle > 0 && time.Since(busy) > s.Idle:
			s.runs.say("No run has needed this worker for %s.", s.Idle)
			stop(errIdle)
		case rounds == 1:
			s.runs.say("Connected. Waiting for a match or a study.")
		}
	})
}

// takeJobs asks for no more jobs than it has free cores, so that none waits here while another worker is idle.
func (s *shift) takeJobs(ctx context.Context) {
	for s.cores.Acquire(ctx, 1) == nil {
		s.cores.Release(1)
		runs, got := s.runs.inTurn(), 0
		for i := 0; i < len(runs) && got == 0; i++ {
			got = s.takeFrom(ctx, runs[i], len(runs) == 1)
		}
		if len(runs) == 0 {
			select {
			case <-ctx.Done():
			case <-s.runs.changed:
			}
		} else if len(runs) > 1 && got == 0 {
			pause(ctx, idlePause)
		}
	}
}

func (s *shift) takeFrom(ctx context.Context, r *knownRun, alone bool) (got int) {
	threads := int64(min(r.cores, s.Cores))
	// To wait for several cores keeps them from other runs, so it takes a job that is likely to be there.
	if !s.cores.TryAcquire(threads) && (!alone && !r.mayHaveJobs(ctx) || s.cores.Acquire(ctx, threads) != nil) {
		return 0
	}
	room := 1
	for alone && s.cores.TryAcquire(threads) {
		room++
	}
	start := func(message jetstream.Msg) {
		r.playing.Add(threads)
		s.tasks.Go(func() {
			s.serve(ctx, r, message, func() {
				r.playing.Add(-threads)
				s.cores.Release(threads)
			})
		})
	}
	if r.asked = time.Now(); alone {
		got = fetch(ctx, r.jobs, room, start)
	} else {
		batch, err := r.jobs.FetchNoWait(room)
		got = drain(ctx, batch, err, start)
	}
	s.cores.Release(int64(room-got) * threads)
	return got
}
