package cluster

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"quarrel/internal/lab/match"
)

// maxDeliveries is how often the server may give a job out without an answer. Such a job may be what kills its workers.
const maxDeliveries = 5

// serve plays a job, and acknowledges it only once its result is stored. Until then it keeps the server from giving
// the job to another worker.
func (w *activeWorker) serve(ctx context.Context, run *knownRun, message jetstream.Msg, freeCores func()) {
	holding, release := context.WithCancel(run.ctx)
	defer release()
	wasFrozen := keepInProgress(holding, message, run.ackWait)
	playing, stopPlaying := context.WithCancel(holding)
	defer stopPlaying()
	// A worker that is leaving stops the game at once, and has a moment to say so.
	stopWatching := context.AfterFunc(ctx, func() {
		stopPlaying()
		time.AfterFunc(closeTimeout, release)
	})
	defer stopWatching()

	result := w.answer(playing, message)
	// A clock that ran out while the machine slept says nothing of the bot.
	if result.Forfeit && wasFrozen() {
		result.Returned = true
	}
	freeCores()
	err := run.publish(holding, results, result.Index, result.Attempt, result)
	if err != nil && holding.Err() == nil {
		// The result is too large for the server, and the coordinator should hear of that.
		result.gameMessage = gameMessage{}
		result.Failure = err.Error()
		err = run.publish(holding, results, result.Index, result.Attempt, result)
	}
	if result.Failure != "" {
		w.runs.say("Game %d of the %s failed: %s", result.Index+1, run.name, result.Failure)
	} else if !result.Returned && !result.Abandoned {
		run.played.Add(1)
	}
	if err == nil {
		_ = message.Ack() // If it is lost, the game is played twice and counted once.
	}
}

// keepInProgress marks a job as in progress until ctx ends. The function that it returns reports whether this process
// has stood still meanwhile.
func keepInProgress(ctx context.Context, message jetstream.Msg, ackWait time.Duration) (wasFrozen func() bool) {
	gap := min(ackWait/4, time.Second)
	var lastMark atomic.Int64
	var froze atomic.Bool
	lastMark.Store(time.Now().UnixNano())
	wasFrozen = func() bool { return time.Since(time.Unix(0, lastMark.Load())) > 3*gap || froze.Load() }
	go func() {
		for pause(ctx, gap) {
			froze.Store(wasFrozen())
			lastMark.Store(time.Now().UnixNano())
			_ = message.InProgress() // The next one may get through.
		}
	}()
	return wasFrozen
}

func (w *activeWorker) answer(ctx context.Context, message jetstream.Msg) resultMessage {
	var job jobMessage
	err := json.Unmarshal(message.Data(), &job)
	// The subject tells which job it is, even if the rest cannot be read.
	subject := message.Subject()
	index, _ := strconv.Atoi(subject[strings.LastIndex(subject, ".")+1:])
	result := resultMessage{Index: index, Attempt: job.Attempt, Worker: w.id, Name: w.Name, Signature: w.Signature}
	if about, err := message.Metadata(); err == nil && about.NumDelivered > maxDeliveries {
		result.Abandoned = true
		return result
	}
	if err == nil {
		err = match.CatchPanic(func() (err error) {
			result.gameMessage, err = job.play(ctx, w.Games, w.pool)
			return err
		})
	}
	if err != nil && ctx.Err() != nil {
		result.Returned = true
	} else if err != nil {
		result.Failure = err.Error()
	}
	return result
}
