package cluster_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nats.go/micro"

	"quarrel/internal/lab/match"
)

// BenchmarkIntake has a real coordinator take in games as fast as it can. They were played beforehand, so that its
// stand-in for a hundred cores needs little of the machine.
func BenchmarkIntake(b *testing.B) {
	// The first run with --listen takes the signature, and the measured ones are spared that.
	quarrel(b, "match quax random random --games 1 --listen 127.0.0.1:0").wantExit(0)
	signature := quarrel(b, "bench").wantExit(0).out.waitFor(b, `signature (\w+)`)
	for _, work := range [][2]string{
		{"war match", "match war engine:nodes=2 engine:nodes=3 --games 6000 --max-plies 200 --checkpoint"},
		{"quax match", "match quax classic classic --games 6000 --checkpoint"},
		{"war study", "balance war --plain --bot engine:nodes=2 --games 1500 --out"},
		{"quax study", "balance quax --plain --bot classic --games 500 --out"},
	} {
		b.Run(work[0], func(b *testing.B) {
			local := filepath.Join(b.TempDir(), "saved")
			<-quarrel(b, work[1], local, "--seed=1").ended
			reports, plies := reportsFrom(b, signature, readFile(local)+readFile(filepath.Join(local, "checkpoint.jsonl")))
			for b.Loop() {
				coordinator := quarrel(b, work[1], filepath.Join(b.TempDir(), "saved"), "--seed=1", "--jobs=0", "--listen=127.0.0.1:0")
				coordinator.log.waitFor(b, "Waiting for workers")
				answerFrom(b, strings.Fields(coordinator.workerCommand())[2], signature, reports)
				began, games := time.Now(), float64(len(reports))
				state := coordinator.wantExit(0).ProcessState
				b.ReportMetric(games/time.Since(began).Seconds(), "results/s")
				b.ReportMetric(1000*(state.UserTime()+state.SystemTime()).Seconds()/games, "cpu-ms/result")
				b.ReportMetric(float64(plies)/games, "plies/game")
			}
		})
	}
}

func reportsFrom(b *testing.B, signature, checkpoint string) (reports [][]byte, plies int) {
	for _, line := range strings.Split(strings.TrimSpace(checkpoint), "\n")[1:] {
		var r match.Result
		must(b, json.Unmarshal([]byte(line), &r))
		report, _ := json.Marshal(map[string]any{"index": r.Index, "worker": "x", "signature": signature, "moves": strings.Join(r.Moves, " "), "outcome": r.Outcome})
		reports, plies = append(reports, report), plies+len(r.Opening)+len(r.Moves)
	}
	return reports, plies
}

func answerFrom(b *testing.B, url, signature string, reports [][]byte) {
	conn, err := nats.Connect(url)
	must(b, err)
	b.Cleanup(conn.Close)
	_, err = micro.AddService(conn, micro.Config{Name: "quarrel-worker", Version: "1.0.0", Metadata: map[string]string{"id": "x", "format": "1", "cores": "100", "signature": signature}})
	must(b, err)
	js, _ := jetstream.New(conn)
	_, err = (&bench{js: js}).jobs(b).Consume(func(message jetstream.Msg) {
		run, index, _ := strings.Cut(message.Subject(), ".job.")
		if i, _ := strconv.Atoi(index); i < len(reports) {
			subject := fmt.Sprint(run, ".result.", i)
			_, _ = js.PublishAsync(subject, reports[i], jetstream.WithMsgID(subject))
			_ = message.Ack()
		}
	})
	must(b, err)
}
