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

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
)

const (
	// idlePause follows a look at several runs, none of which had a job.
	idlePause = 50 * time.Millisecond
	// arrivalRounds is how many pings a new worker sends, before it concludes that it can serve no run here.
	arrivalRounds = 2
)

// ErrTurnedAway ends a worker that finds only runs of another version when it arrives.
var ErrTurnedAway = fault.Invalid.Errorf(
	"turned away: every run on the server needs another version of Quarrel than this worker's")

var errIdle = errors.New("idle")

// Worker plays games for the runs on a server.
type Worker struct {
	Games     game.Catalog
	Name      string
	Signature string // of the engines
	Cores     int
	// Idle is how long it stays without a run. Zero is forever.
	Idle time.Duration

	id string
	// onlyRun is the run of a coordinator's own worker, which serves no other.
	onlyRun string
}

func (w *Worker) identify() peer {
	if w.id == "" {
		w.id = nuid.Next()
	}
	return peer{id: w.id, name: w.Name, signature: w.Signature, format: Format, cores: w.Cores, onlyRun: w.onlyRun}
}

// Work plays until ctx ends, and then returns the games that it has begun.
func (w Worker) Work(ctx context.Context, link *Link) error {
	self := w.identify()
	service, err := link.announce(workerService, self)
	if err != nil {
		return err
	}
	defer service.Stop() //nolint:errcheck // The link may be closed already.
	working, stop := link.bind(ctx)
	defer stop(nil)
	active := activeWorker{
		Worker: w,
		runs:   newRunList(link, self),
		cores:  semaphore.NewWeighted(int64(w.Cores)),
		pool:   bot.NewPool(w.Cores),
	}
	ended, err := link.conn.Subscribe(endedSubject, func(notice *nats.Msg) { active.runs.forget(string(notice.Data)) })
	if err != nil {
		return err
	}
	defer ended.Unsubscribe() //nolint:errcheck // The link may be closed already.
	active.tasks.Go(func() { stop(active.watchRuns(working, stop)) })
	active.takeJobs(working)
	active.tasks.Wait()
	_ = link.conn.FlushTimeout(retryPause) // An acknowledgment that is lost only makes a duplicate.
	if cause := context.Cause(working); ctx.Err() == nil && !errors.Is(cause, errIdle) {
		return cause
	}
	return nil
}

// activeWorker is a worker while it is connected.
type activeWorker struct {
	Worker
	runs *runList
	// A game reserves its cores for its whole length, so its searches never wait in the pool.
	cores *semaphore.Weighted
	pool  *bot.Pool
	tasks sync.WaitGroup
}

// watchRuns keeps the list of runs up to date, and stops the worker if it is of no use.
func (w *activeWorker) watchRuns(ctx context.Context, stop func(error)) error {
	rounds := 0
	lastNeeded := time.Now()
	onRound := func() {
		w.runs.onRound(ctx)
		rounds++
		switch {
		case len(w.runs.servable()) > 0:
			lastNeeded = time.Now()
		case rounds <= arrivalRounds && w.runs.allDiffer():
			stop(ErrTurnedAway)
		case w.Idle > 0 && time.Since(lastNeeded) > w.Idle:
			w.runs.say("No run has needed this worker for %s.", w.Idle)
			stop(errIdle)
		case rounds == 1:
			w.runs.say("Connected. Waiting for a match or a study.")
		}
	}
	return w.runs.link.survey(ctx, runService, func(p peer) { w.runs.onAnswer(ctx, p) }, onRound)
}

// takeJobs asks for no more jobs than it has free cores, so that none waits here while another worker is idle.
func (w *activeWorker) takeJobs(ctx context.Context) {
	for w.waitForCore(ctx) {
		runs := w.runs.servable()
		switch len(runs) {
		case 0:
			w.runs.waitForChange(ctx)
		case 1:
			w.takeFromOnlyRun(ctx, runs[0])
		default:
			w.takeFromAnyRun(ctx, runs)
		}
	}
}

func (w *activeWorker) waitForCore(ctx context.Context) bool {
	if w.cores.Acquire(ctx, 1) != nil {
		return false
	}
	w.cores.Release(1)
	return true
}

// threadsFor is the number of cores that a game of a run takes here.
func (w *activeWorker) threadsFor(run *knownRun) int64 { return int64(min(run.cores, w.Cores)) }

// takeFromOnlyRun asks for a job for all free cores at once, and waits a while for them.
func (w *activeWorker) takeFromOnlyRun(ctx context.Context, run *knownRun) {
	threads := w.threadsFor(run)
	if w.cores.Acquire(ctx, threads) != nil {
		return
	}
	wanted := 1
	for w.cores.TryAcquire(threads) {
		wanted++
	}
	run.asked = time.Now()
	got := run.fetch(ctx, run.jobs, wanted, func(message jetstream.Msg) { w.start(ctx, run, message) })
	w.cores.Release(int64(wanted-got) * threads)
}

// takeFromAnyRun takes one job, from the first run that has one.
func (w *activeWorker) takeFromAnyRun(ctx context.Context, runs []*knownRun) {
	for _, run := range runs {
		threads := w.threadsFor(run)
		if !w.cores.TryAcquire(threads) {
			// Waiting for several cores keeps them from the other runs, so there must be a job to wait for.
			if !run.mayHaveJobs(ctx) || w.cores.Acquire(ctx, threads) != nil {
				continue
			}
		}
		run.asked = time.Now()
		if run.fetchNoWait(ctx, run.jobs, func(message jetstream.Msg) { w.start(ctx, run, message) }) {
			return
		}
		w.cores.Release(threads)
	}
	pause(ctx, idlePause)
}

// start plays a job on the cores that have been reserved for it.
func (w *activeWorker) start(ctx context.Context, run *knownRun, message jetstream.Msg) {
	threads := w.threadsFor(run)
	run.playing.Add(threads)
	freeCores := func() {
		run.playing.Add(-threads)
		w.cores.Release(threads)
	}
	w.tasks.Go(func() { w.serve(ctx, run, message, freeCores) })
}
