package cluster_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"quarrel/internal/bot"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/lab/cluster"
	"quarrel/internal/lab/match"
)

// limitedServer is a server as its operator has set it up.
type limitedServer struct {
	url string
	log transcript
}

// limits are lines of a server's configuration, by the block in which they stand.
type limits struct{ top, jetStream, account string }

// newLimitedServer gives its user just the permissions that the manual lists.
func newLimitedServer(t *testing.T, l limits) *limitedServer {
	options, err := server.ProcessConfigFile(writeFile(t, "nats.conf", fmt.Sprintf(`
		listen: "127.0.0.1:-1"
		%s
		jetstream { store_dir: %q, %s }
		no_auth_user: runner
		accounts { A {
			jetstream { %s }
			users [{ user: runner, password: word, permissions {
				publish: ["quarrel.>", "$JS.API.>", "$JS.ACK.>", "$SRV.>", "_INBOX.>"]
				subscribe: ["quarrel.ended", "$SRV.>", "_INBOX.>"]
			}}]
		}}`, l.top, t.TempDir(), l.jetStream, l.account)))
	must(t, err)
	options.NoSigs = true
	s, err := server.NewServer(options)
	must(t, err)
	s.Start()
	t.Cleanup(func() {
		s.Shutdown()
		s.WaitForShutdown()
	})
	if !s.ReadyForConnections(patience) {
		t.Fatal("the server did not start")
	}
	return &limitedServer{url: s.ClientURL()}
}

// playMatch plays a match with one worker of many cores, which asks for many jobs at once.
// The worker comes once the run has said something, so that it can find the queue full.
func (s *limitedServer) playMatch(ctx context.Context, t *testing.T, said string) error {
	link, err := cluster.Connect(cluster.Access{URL: s.url}, s.log.say)
	must(t, err)
	defer link.Close()
	// The client drops a message that reaches it over a second late, so on a busy machine one may have to come again.
	run := cluster.Run{Title: "test", Signature: signature, AckWait: cluster.DefaultAckWait}
	coordinator, err := cluster.Coordinate(ctx, link, run)
	if err != nil {
		return err
	}
	defer coordinator.Close()
	var working sync.WaitGroup
	defer working.Wait()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	working.Go(func() {
		for ctx.Err() == nil && !strings.Contains(s.log.String(), said) {
			time.Sleep(10 * time.Millisecond)
		}
		// It fails only with the link, and then so does the match.
		_ = cluster.Worker{Games: catalog, Name: "wide", Signature: signature, Cores: 300}.Work(ctx, link)
	})
	random, err := bot.Parse(quax.Game{}, "random")
	must(t, err)
	// On this board a result is larger than a job, so it does not fit where a job did not.
	m := match.Match{
		Rules: gametest.Standard(t, quax.Game{}),
		Bots:  []bot.Spec{random, random}, Terms: match.Terms{MaxPlies: 999}, Games: 60,
	}
	tally, err := m.Run(ctx, match.Runner{Executor: coordinator}, match.Output{})
	if err == nil && tally.Report().Games != m.Games {
		t.Errorf("%d games were played", tally.Report().Games)
	}
	return err
}

// announceIdleWorker has a run send many jobs, which nobody takes.
func announceIdleWorker(t *testing.T, c client) {
	c.announce(t, "quarrel-worker", map[string]string{
		"id": "idler", "signature": signature, "format": fmt.Sprint(cluster.Format), "cores": "100",
	})
}

func TestARunFitsItselfToAServersLimits(t *testing.T) {
	const full = "no room for the queue"
	tests := map[string]func(*testing.T){}
	for name, c := range map[string]struct {
		limits
		says, fails string
	}{
		"batch":                {limits: limits{jetStream: "limits { max_request_batch: 256 }"}},
		"batch of one":         {limits: limits{jetStream: "limits { max_request_batch: 1 }"}},
		"pending":              {limits: limits{jetStream: "limits { max_ack_pending: 2 }"}},
		"pending, by account":  {limits: limits{account: "max_ack_pending: 2"}},
		"duplicate window":     {limits: limits{jetStream: `limits { duplicate_window: "2s" }`}},
		"size required":        {limits: limits{account: "max_bytes_required: true"}},
		"size within a quota":  {limits: limits{account: "max_bytes_required: true, max_file: 5MB"}},
		"size within a server": {limits: limits{account: "max_bytes_required: true", jetStream: "max_file: 5MB"}},

		"full stream":  {limits: limits{account: "max_bytes_required: true, disk_max_stream_bytes: 16KB"}, says: full},
		"full account": {limits: limits{account: "max_file: 10KB"}, says: full},
		"full server":  {limits: limits{jetStream: "max_file: 10KB"}, says: full},

		"no size fits":  {limits: limits{account: "max_bytes_required: true, max_file: 1KB"}, fails: "storage"},
		"payload":       {limits: limits{top: "max_payload: 300"}, fails: "payload"},
		"consumers":     {limits: limits{account: "max_consumers: 1"}, fails: "maximum consumers"},
		"subscriptions": {limits: limits{top: "max_subscriptions: 5"}, fails: "max_subscriptions"},
	} {
		tests[name] = func(t *testing.T) {
			s := newLimitedServer(t, c.limits)
			if c.says == full {
				announceIdleWorker(t, connect(t, s.url))
			}
			err := s.playMatch(t.Context(), t, c.says)
			if c.fails != "" {
				gametest.WantError(t, err, c.fails)
			} else if err != nil || !strings.Contains(s.log.String(), c.says) {
				t.Errorf("%v, after saying:\n%s", err, &s.log)
			}
		}
	}
	together(t, tests)
}

func TestARunThatCannotGoOnSaysWhy(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"not even one job fits": func(t *testing.T) {
			s := newLimitedServer(t, limits{account: "max_file: 100"})
			ctx, cancel := context.WithCancel(t.Context())
			done := make(chan error, 1)
			go func() { done <- s.playMatch(ctx, t, "") }()
			s.log.waitFor(t, "no room for the queue")
			cancel()
			<-done
		},
		"a worker takes no jobs": func(t *testing.T) {
			s := newServer(t)
			coordinator := s.coordinate(t, signature)
			announceIdleWorker(t, s.client)
			go play(t, coordinator, quax.Game{}, "random") //nolint:errcheck // It never ends well.
			s.log.waitFor(t, `No game has come back for 4s \(being played: 0; waiting for a worker: 1\)`)
		},
		"requests are refused": func(t *testing.T) {
			s := newLimitedServer(t, limits{account: "max_file: 1MB"})
			link, err := cluster.Connect(cluster.Access{URL: s.url}, s.log.say)
			must(t, err)
			defer link.Close()
			coordinator, err := cluster.Coordinate(t.Context(), link, cluster.Run{AckWait: patience})
			must(t, err)
			defer coordinator.Close()
			stream, err := connect(t, s.url).js.Stream(t.Context(), "QUARREL")
			must(t, err)
			for consumer := range stream.ListConsumers(t.Context()).Info() {
				consumer.Config.MaxRequestExpires = time.Millisecond
				_, err := stream.UpdateConsumer(t.Context(), consumer.Config)
				must(t, err)
			}
			s.log.waitFor(t, "Exceeded MaxRequestExpires")
		},
	})
}

func TestTheEmbeddedServerKeepsNoFolder(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
	leftover, longAgo := filepath.Join(folder, "quarrel-nats-1"), time.Now().Add(-2*time.Hour)
	must(t, os.Mkdir(leftover, 0o700))
	must(t, os.Chtimes(leftover, longAgo, longAgo))
	s := newServer(t)
	coordinator := s.coordinate(t, signature)
	s.work(t, quax.Game{})
	_, err := play(t, coordinator, quax.Game{}, "random")
	must(t, err)
	// The server still runs, so this is what a kill would leave.
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Error("the temporary folder holds", left, err)
	}
}
