package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// maxDeliveries is how often the server may hand a job out without an answer. Such a job may be what kills its workers.
const maxDeliveries = 5

// serve acknowledges a job only once its report is stored. Until then it keeps the server from giving it to another.
func (s *shift) serve(ctx context.Context, r *knownRun, message jetstream.Msg, freeCores func()) {
	holding, release := context.WithCancel(r.over)
	defer release()
	wasFrozen := hold(holding, message, r.ackWait)
	playing, stop := context.WithCancel(holding)
	defer stop()
	defer context.AfterFunc(ctx, func() {
		stop()
		time.AfterFunc(farewell, release)
	})()
	answer := s.answer(playing, message)
	// A clock that ran out while the machine slept says nothing of the bot.
	answer.Returned = answer.Returned || answer.Forfeit && wasFrozen()
	freeCores()
	err := r.publish(holding, results, answer.Index, answer.Attempt, answer)
	if err != nil && holding.Err() == nil {
		answer.Moves, answer.Failure = "", err.Error()
		err = r.publish(holding, results, answer.Index, answer.Attempt, answer)
	}
	if answer.Failure != "" {
		s.runs.say("Game %d of the %s failed: %s", answer.Index+1, r.name, answer.Failure)
	} else if !answer.Returned && !answer.Abandoned {
		r.played.Add(1)
	}
	if err == nil {
		_ = message.Ack() // If it is lost, the game is played twice and counted once.
	}
}

// hold marks a job as in progress until ctx ends. The function reports whether this process stood still meanwhile.
func hold(ctx context.Context, message jetstream.Msg, ackWait time.Duration) (wasFrozen func() bool) {
	gap := min(ackWait/4, time.Second)
	var last atomic.Int64
	var froze atomic.Bool
	last.Store(time.Now().UnixNano())
	wasFrozen = func() bool { return time.Since(time.Unix(0, last.Load())) > 3*gap || froze.Load() }
	go func() {
		for pause(ctx, gap); ctx.Err() == nil; pause(ctx, gap) {
			froze.Store(wasFrozen())
			last.Store(time.Now().UnixNano())
			_ = message.InProgress() // The next one may get through.
		}
	}()
	return wasFrozen
}

func (s *shift) answer(ctx context.Context, message jetstream.Msg) (answer report) {
	defer func() {
		if fault := recover(); fault != nil {
			answer.Failure = fmt.Sprint("the engine crashed: ", fault)
		}
	}()
	var o order
	err := json.Unmarshal(message.Data(), &o)
	// The subject tells which job it is, even if the rest cannot be read.
	index, _ := strconv.Atoi(message.Subject()[strings.LastIndex(message.Subject(), ".")+1:])
	answer = report{Index: index, Attempt: o.Attempt, Worker: s.id, Name: s.Name, Signature: s.Signature}
	if about, unknown := message.Metadata(); unknown == nil && about.NumDelivered > maxDeliveries {
		answer.Abandoned = true
		return answer
	}
	if err != nil {
		answer.Failure = err.Error()
		return answer
	}
	switch result, err := o.play(ctx, s.Games); {
	case err == nil:
		answer.record(result)
	case ctx.Err() != nil:
		answer.Returned = true
	default:
		answer.Failure = err.Error()
	}
	return answer
}
