package cluster_test

import (
	"context"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nats.go/micro"

	"quarrel/internal/game"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/cluster"
)

const signature = "5ame"

var catalog = game.Catalog{war.Game{}, quax.Game{}}

// client is a plain connection, by which a test can act as a worker or a run.
type client struct {
	conn *nats.Conn
	js   jetstream.JetStream
}

func connect(t testing.TB, url string) client {
	conn, err := nats.Connect(url)
	must(t, err)
	t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	must(t, err)
	return client{conn, js}
}

func (c client) announce(t testing.TB, service string, metadata map[string]string) {
	_, err := micro.AddService(c.conn, micro.Config{Name: service, Version: "1.0.0", Metadata: metadata})
	must(t, err)
}

// jobs finds the consumer of the only run's jobs.
func (c client) jobs(t testing.TB) jetstream.Consumer {
	stream, err := c.js.Stream(t.Context(), "QUARREL")
	must(t, err)
	for name := range stream.ConsumerNames(t.Context()).Name() {
		if strings.HasSuffix(name, "_job") {
			consumer, err := stream.Consumer(t.Context(), name)
			must(t, err)
			return consumer
		}
	}
	t.Fatal("no consumer of jobs")
	return nil
}

func resultSubject(job jetstream.Msg) string {
	return strings.Replace(job.Subject(), ".job.", ".result.", 1)
}

// testServer is an embedded server, with a client and all that its links have said.
type testServer struct {
	*cluster.Embedded
	client
	log transcript
}

func newServer(t testing.TB) *testServer {
	embedded, err := cluster.Listen(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}, "127.0.0.1", "")
	must(t, err)
	t.Cleanup(embedded.Close)
	return &testServer{Embedded: embedded, client: connect(t, embedded.Access.URL)}
}

func (s *testServer) link(t testing.TB) *cluster.Link {
	link, err := s.Connect(s.log.say)
	must(t, err)
	t.Cleanup(link.Close)
	return link
}

func (s *testServer) coordinate(t testing.TB, signature string) *cluster.Coordinator {
	run := cluster.Run{Title: "test", Signature: signature, AckWait: time.Second}
	coordinator, err := cluster.Coordinate(t.Context(), s.link(t), run)
	must(t, err)
	t.Cleanup(coordinator.Close)
	return coordinator
}

// work starts a real worker, and returns a function that stops it.
func (s *testServer) work(t *testing.T, games ...game.Game) (stop func()) {
	link, err := cluster.Connect(s.Access, s.log.say)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer link.Close()
		worker := cluster.Worker{Games: games, Name: "real", Signature: signature, Cores: 2}
		if err := worker.Work(ctx, link); err != nil {
			t.Error(err)
		}
	}()
	stop = func() {
		cancel()
		<-done
	}
	t.Cleanup(stop)
	return stop
}
