package cluster_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"quarrel/internal/bot"
	"quarrel/internal/lab/cluster"
)

// BenchmarkIntake has a real coordinator take in games as fast as it can. They were played beforehand, so the
// stand-in for a hundred cores needs little of the machine. The CPU time is all that the coordinator's process uses,
// with its NATS server, its start and its final report.
func BenchmarkIntake(b *testing.B) {
	// The first run with --listen takes the signature, and the measured ones are spared that.
	quarrel(b, "match quax random random --games 1 --listen 127.0.0.1:0").wantExit(0)
	signature := bot.Signature(quarrel(b, "bench").wantExit(0).out.waitFor(b, `signature (\w+)`), catalog)
	const games = 4000
	for _, run := range []struct{ name, command string }{
		// These bots are quick, and their games are about as long as the engines'.
		{"war match", "match war random random --checkpoint"},
		{"quax match", "match quax classic classic --checkpoint"},
		{"war study", "balance war --plain --bot random --out"},
		{"quax study", "balance quax --plain --bot classic --out"},
	} {
		b.Run(run.name, func(b *testing.B) {
			worker := standInWorker{b: b, signature: signature, answers: map[int][]byte{}}
			coordinate := func() *process {
				saved := filepath.Join(b.TempDir(), "saved")
				p := quarrel(b, run.command, saved, "--seed=1", "--jobs=0", "--listen=127.0.0.1:0",
					"--ack-wait=10m", fmt.Sprint("--games=", games))
				p.log.waitFor(b, "Waiting for workers")
				worker.join(strings.Fields(p.workerCommand())[2])
				return p
			}
			<-coordinate().ended
			var wall, cpu time.Duration
			for b.Loop() {
				coordinator := coordinate()
				began := time.Now()
				state := coordinator.wantExit(0).ProcessState
				wall += time.Since(began)
				cpu += state.UserTime() + state.SystemTime()
			}
			results := float64(games * b.N)
			b.ReportMetric(results/wall.Seconds(), "results/s")
			b.ReportMetric(1000*cpu.Seconds()/results, "cpu-ms/result")
			b.ReportMetric(worker.meanPlies(), "plies/game")
		})
	}
}

// standInWorker plays a job when it first sees it, and from then on repeats its answer.
type standInWorker struct {
	b         *testing.B
	signature string
	mu        sync.Mutex
	answers   map[int][]byte
}

func (w *standInWorker) join(url string) {
	c := connect(w.b, url)
	c.announce(w.b, "quarrel-worker", map[string]string{
		"id": "x", "format": strconv.Itoa(cluster.Format), "cores": "100", "signature": w.signature,
	})
	_, err := c.jobs(w.b).Consume(func(message jetstream.Msg) {
		subject := resultSubject(message)
		_, _ = c.js.PublishAsync(subject, w.answer(message), jetstream.WithMsgID(subject))
		_ = message.Ack()
	})
	must(w.b, err)
}

func (w *standInWorker) answer(message jetstream.Msg) []byte {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, number, _ := strings.Cut(message.Subject(), ".job.")
	index, _ := strconv.Atoi(number)
	if w.answers[index] == nil {
		answer, err := cluster.Answer(w.b.Context(), catalog, w.signature, message.Data())
		if err != nil {
			w.b.Error(err)
		}
		w.answers[index] = answer
	}
	return w.answers[index]
}

// meanPlies leaves out the openings, which a worker does not send back.
func (w *standInWorker) meanPlies() float64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	plies := 0
	for _, answer := range w.answers {
		var result struct{ Moves string }
		must(w.b, json.Unmarshal(answer, &result))
		plies += len(strings.Fields(result.Moves))
	}
	return float64(plies) / float64(len(w.answers))
}
