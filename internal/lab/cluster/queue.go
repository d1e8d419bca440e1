package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"quarrel/internal/fault"
)

// All runs share one work-queue stream. A run has a subject for every job and result. It has one consumer for its jobs,
// and one for its results.
const (
	streamName  = "QUARREL"
	subjectRoot = "quarrel"

	// endedSubject tells workers at once that a run is over. One that misses it finds out by itself.
	endedSubject = subjectRoot + ".ended"

	jobs    = "job"
	results = "result"
)

const (
	// leftoverAge and abandonedAfter clear away the messages and the consumers of a coordinator that was killed.
	leftoverAge    = 7 * 24 * time.Hour
	abandonedAfter = 10 * time.Minute
	// duplicateWindow covers a publication that is tried again. Its IDs cost the server memory, and the coordinator
	// drops a later duplicate anyway.
	duplicateWindow = 15 * time.Second
	maxWorkers      = 10_000

	// requestTimeout bounds one request to the server, and retryPause follows one that failed.
	requestTimeout = 3 * time.Second
	retryPause     = 250 * time.Millisecond
	// closeTimeout bounds what is still said to the server at the end.
	closeTimeout = time.Second
)

// queue is one run's part of the stream.
type queue struct {
	*Link
	run string
}

func (q queue) subject(kind string, index any) string {
	return fmt.Sprintf("%s.%s.%s.%v", subjectRoot, q.run, kind, index)
}

func (q queue) consumerName(kind string) string { return q.run + "_" + kind }

func (q queue) consumer(ctx context.Context, kind string) (jetstream.Consumer, error) {
	return q.js.Consumer(ctx, streamName, q.consumerName(kind))
}

// open makes what the server lacks of the queue, and returns the consumer of its results.
// A stream that exists is left as its operator has set it up.
func (q queue) open(ctx context.Context, ackWait time.Duration) (jetstream.Consumer, error) {
	// Fitting the queue to a server's limits can take a dozen requests. The client bounds each one by itself.
	_, err := q.findStream(ctx)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		err = q.createStream(ctx)
	}
	if err != nil {
		return nil, err
	}
	if _, err := q.openConsumer(ctx, jobs, ackWait); err != nil {
		return nil, err
	}
	return q.openConsumer(ctx, results, ackWait)
}

func (q queue) findStream(ctx context.Context) (jetstream.Stream, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return q.js.Stream(ctx, streamName)
}

func (q queue) openConsumer(ctx context.Context, kind string, ackWait time.Duration) (jetstream.Consumer, error) {
	consumer, err := q.consumer(ctx, kind)
	if !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return consumer, err
	}
	return q.js.CreateConsumer(ctx, streamName, jetstream.ConsumerConfig{
		Durable:           q.consumerName(kind),
		FilterSubject:     q.subject(kind, "*"),
		AckWait:           ackWait,
		MaxAckPending:     -1,
		MaxWaiting:        maxWorkers,
		InactiveThreshold: abandonedAfter,
	})
}

// publish keeps trying until the server has stored a message, or the coordinator has been handed a result.
func (q queue) publish(ctx context.Context, kind string, index, attempt int, message any) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	subject := q.subject(kind, index)
	for ctx.Err() == nil {
		try, cancel := context.WithTimeout(ctx, requestTimeout)
		_, err := q.js.Publish(try, subject, data, jetstream.WithMsgID(fmt.Sprint(subject, ".", attempt)))
		cancel()
		switch {
		case err == nil:
			return nil
		case errors.Is(err, nats.ErrMaxPayload):
			return fault.TooLarge.Errorf("a %s of %d bytes is more than the server's max_payload of %d",
				kind, len(data), q.conn.MaxPayload())
		case isRefusal(err, tooLarge):
			return fault.TooLarge.Errorf("a %s of %d bytes is more than the stream's max_msg_size", kind, len(data))
		case kind == results && isFull(err) && q.handOver(ctx, data):
			return nil
		case isFull(err):
			q.warn(fmt.Sprintf("The server has no room for the queue (%v). Games go on as room comes free.", err))
			pause(ctx, retryPause)
		case ctx.Err() == nil:
			q.warnOfRetry(err)
			pause(ctx, retryPause)
		}
	}
	return ctx.Err()
}

// handOverSubject is where a coordinator takes results that the server cannot store. It is named as an inbox, to which
// the permissions in the manual let everyone publish and subscribe.
func (q queue) handOverSubject() string { return nats.InboxPrefix + subjectRoot + "." + q.run }

// handOver sends a result straight to the coordinator, and reports whether it has arrived. Without this, a queue that
// is full of jobs would stay so, since a job leaves it only after its result.
func (q queue) handOver(ctx context.Context, result []byte) bool {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	_, err := q.conn.RequestWithContext(ctx, q.handOverSubject(), result)
	return err == nil
}

// hasLost reports whether the server says that it holds neither a job nor its result. A worker stores the result
// before it acknowledges the job, so that happens only when the server has lost data.
func (q queue) hasLost(ctx context.Context, stream jetstream.Stream, index int) bool {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	_, err := stream.GetLastMsgForSubject(ctx, q.subject("*", index))
	return errors.Is(err, jetstream.ErrMsgNotFound)
}

// remove clears the queue away. What it fails to remove expires.
func (q queue) remove(ctx context.Context, stream jetstream.Stream) {
	_ = q.conn.Publish(endedSubject, []byte(q.run))
	for _, kind := range []string{jobs, results} {
		_ = stream.DeleteConsumer(ctx, q.consumerName(kind))
	}
	_ = stream.Purge(ctx, jetstream.WithPurgeSubject(q.subject("*", "*")))
}

// pause waits for a time, and reports whether ctx has lasted.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
