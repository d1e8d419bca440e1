package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nuid"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

const (
	// DefaultAckWait is how long a worker may be silent before its games go to others.
	DefaultAckWait = 15 * time.Second
	// maxFailures is how often a job may fail before it ends the run.
	maxFailures = 3
	// A queue holds a job for each game in play and, so that no core waits, as many again and these.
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

// Coordinator is the venue whose games are played by workers.
type Coordinator struct {
	queue
	ackWait time.Duration
	stream  jetstream.Stream
	crew    workerRegistry
	stop    func()

	awaited sync.Map // a channel of reports, by the index of their job
}

// Coordinate opens a run's queue, and calls for workers.
func Coordinate(ctx context.Context, link *Link, run Run) (*Coordinator, error) {
	self := member{id: nuid.Next(), name: run.Title, signature: run.Signature, cores: max(run.Threads, 1)}
	c := &Coordinator{queue: queue{link, self.id}, ackWait: run.AckWait, crew: workerRegistry{run: self, say: link.say, hands: map[string]*workerState{}}}
	consumer, err := c.openPatiently(ctx)
	if err != nil {
		return nil, err
	}
	service, err := link.announce(runService, self)
	if err != nil {
		return nil, err
	}
	ctx, cancel := link.while(ctx)
	var tasks sync.WaitGroup
	tasks.Go(func() { c.collect(ctx, consumer) })
	tasks.Go(func() { _ = link.survey(ctx, workerService, c.crew.heard, c.crew.round) }) // It fails only with the link.
	if run.Own.Cores > 0 {
		run.Own.only = self.id
		c.crew.heard(run.Own.identify())
		tasks.Go(func() { _ = run.Own.Work(ctx, link) }) // The same.
	}
	c.stop = func() {
		_ = service.Stop()
		cancel(nil)
		tasks.Wait()
	}
	return c, nil
}

func (c *Coordinator) openPatiently(ctx context.Context) (consumer jetstream.Consumer, err error) {
	ctx, cancel := c.while(ctx)
	defer cancel(nil)
	for deadline := time.Now().Add(openTimeout); ; pause(ctx, retryPause) {
		try, cancel := context.WithTimeout(ctx, requestTimeout)
		if consumer, err = c.open(try, c.ackWait); err == nil {
			c.stream, err = c.js.Stream(try, streamName)
		}
		switch cancel(); {
		case err == nil:
			return consumer, nil
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
			return nil, errors.New("this NATS server offers no JetStream: start it with --jetstream, or enable that for the account")
		case c.conn.ConnectedClusterName() == "" || time.Now().After(deadline):
			return nil, fmt.Errorf("the server cannot keep the queue: %w", err)
		}
	}
}

// Close ends the run, at which workers drop its games.
func (c *Coordinator) Close() {
	c.stop()
	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	c.remove(ctx, c.stream)
}

// Standings lists the workers by name.
func (c *Coordinator) Standings() []Standing { return c.crew.standings() }

// Width follows the workers' cores, so jobs are made only as they are needed.
func (c *Coordinator) Width() int { return min(2*int(c.crew.games.Load())+spareJobs, maxWidth) }

// collect hands each result to whoever awaits it. Any other is a duplicate.
func (c *Coordinator) collect(ctx context.Context, consumer jetstream.Consumer) {
	for ctx.Err() == nil {
		got := fetch(ctx, consumer, resultBatch, func(message jetstream.Msg) {
			var r report
			if json.Unmarshal(message.Data(), &r) == nil {
				c.deliver(r)
			}
			_ = message.Ack() // If this is lost, the result comes again.
		})
		if got > 0 {
			continue
		}
		// Silence may mean that the server has lost the queue.
		try, cancel := context.WithTimeout(ctx, requestTimeout)
		_, err := c.open(try, c.ackWait)
		if cancel(); err != nil && ctx.Err() == nil {
			c.setback(err)
			pause(ctx, retryPause)
		}
	}
}

func (c *Coordinator) deliver(r report) {
	if reports, ok := c.awaited.Load(r.Index); ok {
		select {
		case reports.(chan report) <- r:
		default: // Its job has several to read already, and is sent again if none will do.
		}
	}
}

// Player sends each job out until a worker answers it with a game that stands up to a replay.
func (c *Coordinator) Player(rules game.Rules, specs []bot.Spec, terms match.Terms) match.Player {
	common := order{Game: rules.Game().ID(), Rules: rules.Text(), Bots: game.Map(specs, bot.Spec.String), Terms: terms}
	return func(ctx context.Context, job match.Job) (match.Result, error) {
		ctx, cancel := c.while(ctx)
		defer cancel(nil)
		reports := make(chan report, maxFailures)
		c.awaited.Store(job.Index, reports)
		defer c.awaited.Delete(job.Index)
		o := common
		o.Job = job
		for failures := 0; ; o.Attempt++ {
			var result match.Result
			err := c.publish(ctx, jobs, job.Index, o.Attempt, o)
			if err == nil {
				result, err = c.await(ctx, rules, o, reports)
			}
			_, failed := errors.AsType[workerFailure](err)
			switch {
			case err != nil && ctx.Err() != nil:
				return result, context.Cause(ctx)
			case errors.Is(err, errNotPlayed):
				continue
			case !failed:
				return result, err
			}
			if failures++; failures == maxFailures {
				return result, fmt.Errorf("game %d failed %d times, last %w", job.Index+1, failures, err)
			}
			c.say(fmt.Sprintf("Game %d is played again. It failed %v", job.Index+1, err))
		}
	}
}

var errNotPlayed = errors.New("the job was returned or lost")

type workerFailure struct{ worker, cause string }

func (f workerFailure) Error() string {
	return fmt.Sprintf("at the worker %s: %.500s", shorten(f.worker), f.cause)
}

// await takes a good game from any attempt, but bad news only from the latest, so that no failure counts twice.
func (c *Coordinator) await(ctx context.Context, rules game.Rules, o order, reports <-chan report) (match.Result, error) {
	check := time.NewTicker(c.ackWait)
	defer check.Stop()
	for {
		select {
		case <-ctx.Done():
			return match.Result{}, ctx.Err()
		case <-check.C:
			try, cancel := context.WithTimeout(ctx, requestTimeout)
			lost := c.hasLost(try, c.stream, o.Job.Index)
			if cancel(); lost && len(reports) == 0 {
				return match.Result{}, errNotPlayed
			}
		case r := <-reports:
			if result, err := c.judge(rules, o, r); err == nil || r.Attempt == o.Attempt {
				return result, err
			}
		}
	}
}

func (c *Coordinator) judge(rules game.Rules, o order, r report) (match.Result, error) {
	result := r.result(o.Job)
	switch {
	case r.Returned:
		return result, errNotPlayed
	case r.Abandoned:
		return result, fmt.Errorf("game %d was taken %d times and never finished: those workers died or froze", o.Job.Index+1, maxDeliveries)
	case r.Failure != "":
		return result, workerFailure{r.Name, r.Failure}
	case r.Signature != c.crew.run.signature:
		return result, workerFailure{r.Name, "its engines differ"}
	}
	if err := result.Verify(rules, o.Terms); err != nil {
		return result, workerFailure{r.Name, "its game is refused: " + err.Error()}
	}
	c.crew.credit(r)
	return result, nil
}
