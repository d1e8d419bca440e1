package cluster

import (
	"context"
	"errors"
	"slices"

	"github.com/nats-io/nats.go/jetstream"
)

// The server's codes for refusals that nats.go does not name.
const (
	accountFull      jetstream.ErrorCode = 10002
	noPeers          jetstream.ErrorCode = 10005
	serverFull       jetstream.ErrorCode = 10023
	tooLittleStorage jetstream.ErrorCode = 10047
	badStreamConfig  jetstream.ErrorCode = 10052
	tooLarge         jetstream.ErrorCode = 10054
	notClustered     jetstream.ErrorCode = 10074
	streamFull       jetstream.ErrorCode = 10077
	sizeRequired     jetstream.ErrorCode = 10113
	sizeNotAllowed   jetstream.ErrorCode = 10122
)

func isRefusal(err error, codes ...jetstream.ErrorCode) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, refusal.ErrorCode)
}

// isFull reports whether a message was refused for want of room.
func isFull(err error) bool { return isRefusal(err, accountFull, serverFull, streamFull) }

// These bound the size of the stream, for an account that requires one. The first holds maxWidth jobs of War.
const mostStreamBytes, leastStreamBytes = 64 << 20, 16 << 10

// createStream asks for the best stream, and then for less, until the server agrees.
func (q queue) createStream(ctx context.Context) error {
	config := jetstream.StreamConfig{
		Name:        streamName,
		Description: "Games of Quarrel's matches and studies",
		Subjects:    []string{subjectRoot + ".*.*.*"},
		Retention:   jetstream.WorkQueuePolicy,
		// A stream that is full must refuse new messages, and not drop old ones in silence.
		Discard:    jetstream.DiscardNew,
		Storage:    q.storage,
		MaxAge:     leftoverAge,
		Duplicates: duplicateWindow,
		Replicas:   1,
	}
	if q.conn.ConnectedClusterName() != "" {
		config.Replicas = 3
	}
	for {
		_, err := q.js.CreateStream(ctx, config)
		switch {
		case errors.Is(err, jetstream.ErrStreamNameAlreadyInUse):
			return nil // Another run was quicker.
		case isRefusal(err, noPeers, notClustered) && config.Replicas > 1:
			// A leaf node has a cluster's name even if it stands alone.
			config.Replicas--
		case isRefusal(err, sizeRequired) && config.MaxBytes == 0:
			config.MaxBytes = mostStreamBytes
		case isRefusal(err, sizeNotAllowed, tooLittleStorage, noPeers) && config.MaxBytes > leastStreamBytes:
			config.MaxBytes /= 2
		case isRefusal(err, badStreamConfig) && config.Duplicates != 0:
			// The server allows only a shorter window, and uses that if none is given.
			config.Duplicates = 0
		default:
			return err
		}
	}
}
