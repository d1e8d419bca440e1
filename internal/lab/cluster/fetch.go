package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// fetchWait is how long one request waits for messages.
const fetchWait = time.Second

// fetch takes up to a number of messages as they come, and returns how many it got. It lets the server end the
// request: a deadline of our own would drop the messages that are on their way.
func (l *Link) fetch(ctx context.Context, consumer jetstream.Consumer, most int, take func(jetstream.Msg)) int {
	// The server writes its own limit into each consumer, and refuses a request for more.
	if limit := consumer.CachedInfo().Config.MaxRequestBatch; limit > 0 {
		most = min(most, limit)
	}
	batch, err := consumer.Fetch(most, jetstream.FetchMaxWait(fetchWait))
	if err != nil {
		l.afterFailedFetch(ctx, err)
		return 0
	}
	return l.drain(ctx, batch, take)
}

// fetchNoWait takes one message if one is waiting, and reports whether it did.
func (l *Link) fetchNoWait(ctx context.Context, consumer jetstream.Consumer, take func(jetstream.Msg)) bool {
	batch, err := consumer.FetchNoWait(1)
	if err != nil {
		l.afterFailedFetch(ctx, err)
		return false
	}
	return l.drain(ctx, batch, take) > 0
}

func (l *Link) drain(ctx context.Context, batch jetstream.MessageBatch, take func(jetstream.Msg)) (got int) {
	for {
		select {
		case <-ctx.Done():
			return got
		case message, open := <-batch.Messages():
			if !open {
				if batch.Error() != nil && got == 0 {
					l.afterFailedFetch(ctx, batch.Error())
				}
				return got
			}
			take(message)
			got++
		}
	}
}

// passingErrors end a request when its run is over, or its server is changing. Neither needs a word to the user.
var passingErrors = []error{
	nats.ErrNoResponders,
	jetstream.ErrConsumerDeleted,
	jetstream.ErrConsumerLeadershipChanged,
	jetstream.ErrServerShutdown,
}

// afterFailedFetch tells of a refusal, which would otherwise look like an empty queue, and pauses before the next try.
func (l *Link) afterFailedFetch(ctx context.Context, err error) {
	if !slices.ContainsFunc(passingErrors, func(passing error) bool { return errors.Is(err, passing) }) {
		l.warnOfRetry(err)
	}
	pause(ctx, retryPause)
}
