package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nuid"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

const (
	// DefaultAckWait is how long a worker may be silent before its games go to others.
	DefaultAckWait = 15 * time.Second
	// maxFailures is how often a job may fail before it ends the run.
	maxFailures = 3
	// The queue holds two jobs for each game that the workers can play at once, and spareJobs more, so that no core
	// waits for one.
	spareJobs = 32
	maxWidth  = 20_000
	// resultBatch is how many results one request asks for.
	resultBatch = 512
	// openTimeout allows for a cluster that is electing a leader.
	openTimeout = 15 * time.Second
)

// Run is a match or a study, as the cluster knows it.
type Run struct {
	Title     string
	Signature string // of the engines
	Threads   int    // the cores that one game takes
	AckWait   time.Duration
	// Own plays games in this process, unless it has no cores.
	Own Worker
}

// Coordinator is the match.Executor whose games are played by workers.
type Coordinator struct {
	queue
	self    peer
	ackWait time.Duration
	stream  jetstream.Stream
	workers *workerRegistry
	local   match.Executor
	stop    func()

	awaited sync.Map    // a channel of results, by the index of their job
	heard   atomic.Bool // a result has come since watchSilence last looked
}

// Coordinate opens a run's queue, and calls for workers.
func Coordinate(ctx context.Context, link *Link, run Run) (*Coordinator, error) {
	self := peer{id: nuid.Next(), name: run.Title, signature: run.Signature, cores: max(run.Threads, 1)}
	c := &Coordinator{
		queue:   queue{link, self.id},
		self:    self,
		ackWait: run.AckWait,
		workers: newWorkerRegistry(self, link.say),
		local:   match.Local(runtime.GOMAXPROCS(0)),
	}
	consumer, err := c.openWithRetries(ctx)
	if err != nil {
		return nil, err
	}
	handedOver, err := link.conn.Subscribe(c.handOverSubject(), func(message *nats.Msg) {
		c.deliver(message.Data)
		_ = message.Respond(nil) // If this is lost, the result comes again.
	})
	if err != nil {
		return nil, err
	}
	service, err := link.announce(runService, self)
	if err != nil {
		return nil, errors.Join(err, handedOver.Unsubscribe())
	}
	ctx, cancel := link.bind(ctx)
	var tasks sync.WaitGroup
	tasks.Go(func() { c.collect(ctx, consumer) })
	tasks.Go(func() { c.watchSilence(ctx) })
	// The survey and the own worker fail only with the link, and then Play says why.
	tasks.Go(func() { _ = link.survey(ctx, workerService, c.workers.onAnswer, c.workers.onRound) })
	if run.Own.Cores > 0 {
		run.Own.onlyRun = self.id
		c.workers.onAnswer(run.Own.identify())
		tasks.Go(func() { _ = run.Own.Work(ctx, link) })
	}
	c.stop = func() {
		_ = service.Stop()
		_ = handedOver.Unsubscribe()
		cancel(nil)
		tasks.Wait()
	}
	return c, nil
}

func (c *Coordinator) openWithRetries(ctx context.Context) (jetstream.Consumer, error) {
	ctx, cancel := c.bind(ctx)
	defer cancel(nil)
	deadline := time.Now().Add(openTimeout)
	for {
		consumer, err := c.open(ctx, c.ackWait)
		if err == nil {
			c.stream, err = c.findStream(ctx)
		}
		// A cluster may be choosing a leader, and any server may be slow for a moment.
		mayPass := c.conn.ConnectedClusterName() != "" || errors.Is(err, context.DeadlineExceeded)
		switch {
		case err == nil:
			return consumer, nil
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case lacksJetStream(err):
			return nil, fault.Invalid.Errorf(
				"this NATS server offers no JetStream: start it with --jetstream, or enable that for the account")
		case !mayPass || time.Now().After(deadline):
			return nil, fault.Storage.Errorf("the server cannot keep the queue: %w", err)
		}
		pause(ctx, retryPause)
	}
}

func lacksJetStream(err error) bool {
	return errors.Is(err, nats.ErrNoResponders) ||
		errors.Is(err, jetstream.ErrJetStreamNotEnabled) ||
		errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount)
}

// Close ends the run, at which workers drop its games.
func (c *Coordinator) Close() {
	c.stop()
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	c.remove(ctx, c.stream)
}

// Workers lists the workers by name.
func (c *Coordinator) Workers() []WorkerStatus { return c.workers.statuses() }

// Width follows the workers' cores, so jobs are made only as they are needed.
func (c *Coordinator) Width() int { return min(2*int(c.workers.capacity.Load())+spareJobs, maxWidth) }

// collect passes each result to whoever awaits it. Any other is a duplicate.
func (c *Coordinator) collect(ctx context.Context, consumer jetstream.Consumer) {
	for ctx.Err() == nil {
		got := c.fetch(ctx, consumer, resultBatch, func(message jetstream.Msg) {
			c.deliver(message.Data())
			_ = message.Ack() // If this is lost, the result comes again.
		})
		if got > 0 {
			continue
		}
		// Silence may mean that the server has lost the queue.
		reopened, err := c.open(ctx, c.ackWait)
		if err == nil {
			consumer = reopened
		} else if ctx.Err() == nil {
			c.warnOfRetry(err)
			pause(ctx, retryPause)
		}
	}
}

func (c *Coordinator) deliver(message []byte) {
	var result resultMessage
	if json.Unmarshal(message, &result) != nil {
		return
	}
	c.heard.Store(true)
	if inbox, ok := c.awaited.Load(result.Index); ok {
		select {
		case inbox.(chan resultMessage) <- result:
		default: // Its job has several to read already, and is sent again if none will do.
		}
	}
}

// Restore counts a saved game in this process, since a job would play it again.
func (c *Coordinator) Restore(ctx context.Context, setup *match.Setup, saved match.Result) (match.Played, error) {
	return c.local.Restore(ctx, setup, saved)
}

// Do runs work in this process.
func (c *Coordinator) Do(ctx context.Context, work func() error) error { return c.local.Do(ctx, work) }

// Play sends a job out until a worker answers it with a game that is legal.
func (c *Coordinator) Play(ctx context.Context, setup *match.Setup, job match.Job) (match.Played, error) {
	if setup.Adjudicate != nil {
		return match.Played{}, errors.New("a job cannot ask a worker to adjudicate by a function")
	}
	ctx, cancel := c.bind(ctx)
	defer cancel(nil)
	inbox := make(chan resultMessage, maxFailures)
	c.awaited.Store(job.Index, inbox)
	defer c.awaited.Delete(job.Index)
	message := newJobMessage(setup, job)
	for failures := 0; ; message.Attempt++ {
		played, err := c.attempt(ctx, setup, message, inbox)
		_, failed := errors.AsType[workerFailure](err)
		switch {
		case err != nil && ctx.Err() != nil:
			return played, context.Cause(ctx)
		case errors.Is(err, errNotPlayed):
			continue
		case !failed:
			return played, err
		}
		failures++
		if failures == maxFailures {
			return played, fmt.Errorf("game %d failed %d times, last %w", job.Index+1, failures, err)
		}
		c.say(fmt.Sprintf("Game %d is played again. It failed %v", job.Index+1, err))
	}
}

var errNotPlayed = errors.New("the job was returned or lost")

type workerFailure struct{ worker, cause string }

func (f workerFailure) Error() string {
	return fmt.Sprintf("at the worker %s: %.500s", shorten(f.worker), f.cause)
}

// attempt sends a job once, and waits for its result. It takes a good game from any attempt, but a failure only from
// this one, so that none counts twice.
func (c *Coordinator) attempt(
	ctx context.Context, setup *match.Setup, sent jobMessage, inbox <-chan resultMessage,
) (match.Played, error) {
	if err := c.publish(ctx, jobs, sent.Job.Index, sent.Attempt, sent); err != nil {
		return match.Played{}, err
	}
	checks := time.Tick(c.ackWait)
	for {
		select {
		case <-ctx.Done():
			return match.Played{}, ctx.Err()
		case <-checks:
			if c.hasLost(ctx, c.stream, sent.Job.Index) && len(inbox) == 0 {
				return match.Played{}, errNotPlayed
			}
		case result := <-inbox:
			if played, err := c.accept(setup, sent.Job, result); err == nil || result.Attempt == sent.Attempt {
				return played, err
			}
		}
	}
}

// accept returns a result's game, or the reason why it does not count.
func (c *Coordinator) accept(setup *match.Setup, job match.Job, result resultMessage) (none match.Played, _ error) {
	switch {
	case result.Returned:
		return none, errNotPlayed
	case result.Abandoned:
		return none, fmt.Errorf("game %d was taken %d times and never finished: those workers died or froze",
			job.Index+1, maxDeliveries)
	case result.Failure != "":
		return none, workerFailure{result.Name, result.Failure}
	case result.Signature != c.self.signature:
		return none, workerFailure{result.Name, "its engines differ"}
	}
	played, err := result.verify(setup, job)
	if err != nil {
		return none, workerFailure{result.Name, "its game is refused: " + err.Error()}
	}
	// The worker's engines are this process's, since the signatures match.
	played.Engines = setup.Identify(job, [2]game.Bot{})
	c.workers.credit(result)
	return played, nil
}
