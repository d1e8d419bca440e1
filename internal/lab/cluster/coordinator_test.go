package cluster_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/cluster"
	"quarrel/internal/lab/match"
)

const signature = "5ame"

var terms = match.Terms{MaxPlies: 1000}

// bench is an embedded server, with a client by which a test can act as a worker that misbehaves.
type bench struct {
	*cluster.Embedded
	js  jetstream.JetStream
	log transcript
}

func newBench(t testing.TB) *bench {
	embedded, err := cluster.Listen(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}, "127.0.0.1", "")
	must(t, err)
	t.Cleanup(embedded.Close)
	conn, err := nats.Connect(embedded.Access.URL)
	must(t, err)
	t.Cleanup(conn.Close)
	js, _ := jetstream.New(conn)
	return &bench{Embedded: embedded, js: js}
}

func (b *bench) coordinate(t testing.TB, signature string) *cluster.Coordinator {
	link, err := b.Connect(b.log.say)
	must(t, err)
	t.Cleanup(link.Close)
	coordinator, err := cluster.Coordinate(t.Context(), link, cluster.Run{Title: "test", Signature: signature, AckWait: time.Second})
	must(t, err)
	t.Cleanup(coordinator.Close)
	return coordinator
}

// work starts a real worker, and returns a function that stops it.
func (b *bench) work(t *testing.T, games ...game.Game) (stop func()) {
	link, err := cluster.Connect(b.Access, b.log.say)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer link.Close()
		if err := (cluster.Worker{Games: games, Name: "real", Signature: signature, Cores: 2}).Work(ctx, link); err != nil {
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

func (b *bench) jobs(t testing.TB) jetstream.Consumer {
	stream, err := b.js.Stream(t.Context(), "QUARREL")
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

// forge answers every job with the reports that a function makes of a true one.
func (b *bench) forge(t *testing.T, truth match.Result, reports func(attempt int, honest func() map[string]any) []map[string]any) {
	consuming, err := b.jobs(t).Consume(func(message jetstream.Msg) {
		var order struct{ Attempt int }
		_ = json.Unmarshal(message.Data(), &order)
		for _, report := range reports(order.Attempt, func() map[string]any {
			return map[string]any{"attempt": order.Attempt, "worker": "x", "name": "forger", "signature": signature, "moves": strings.Join(truth.Moves, " "), "outcome": truth.Outcome}
		}) {
			data, _ := json.Marshal(report)
			_, _ = b.js.Publish(t.Context(), strings.Replace(message.Subject(), ".job.", ".result.", 1), data)
		}
		_ = message.Ack()
	})
	must(t, err)
	t.Cleanup(consuming.Stop)
}

func play(t *testing.T, venue match.Executor, g game.Game, specText string) (match.Result, error) {
	spec, err := bot.Parse(g, specText)
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	return venue.Player(gametest.Rules(t, g, "game = 'quax'\nsize = 4"), []bot.Spec{spec}, terms)(ctx, match.Job{Seed: 1})
}

func TestOnlyATrueGameCounts(t *testing.T) {
	truth, err := play(t, match.Local(1), quax.Game{}, "random")
	must(t, err)
	winner, _ := truth.Outcome.Winner()
	for cause, lie := range map[string]map[string]any{
		`move 2, "a1"`:         {"moves": "a1 a1"},
		"stops before its end": {"moves": "a1", "forfeit": true},
		"but the board says":   {"outcome": game.Win(winner.Other(), truth.Outcome.Reason)},
		"times are impossible": {"turns": []int{-1, 0}},
		"its engines differ":   {"signature": "0ther"},
		"out of cheese":        {"failure": "out of cheese"},
	} {
		for lies, wantError := range map[int]bool{2: false, 3: true} {
			b := newBench(t)
			coordinator := b.coordinate(t, signature)
			b.forge(t, truth, func(attempt int, honest func() map[string]any) []map[string]any {
				report := honest()
				for key, value := range lie {
					if attempt < lies {
						report[key] = value
					}
				}
				// Each report arrives twice, and must count once.
				return []map[string]any{report, report}
			})
			result, err := play(t, coordinator, quax.Game{}, "random")
			if wantError {
				gametest.WantError(t, err, "game 1 failed 3 times", "forger", cause)
			} else if err != nil || !reflect.DeepEqual(result.Moves, truth.Moves) || coordinator.Standings()[0].Games != 1 {
				t.Errorf("%s: %v, %v", cause, result, err)
			}
		}
	}
}

// withBot is Quax with a bot of the test's own, which does something before each random move.
type withBot struct {
	quax.Game
	before func(context.Context)
}

func (g withBot) Bots() []game.BotKind {
	return []game.BotKind{{Name: "odd", New: func(map[string]float64, uint64) game.Bot { return g }}}
}

func (g withBot) Search(ctx context.Context, s game.State, _ game.Limits, _ func(game.SearchResult)) (game.SearchResult, error) {
	if s.Previous() == nil {
		g.before(ctx)
	}
	return game.Choice(s.Moves()[0], 0.5), nil
}

func TestJobs(t *testing.T) {
	together(t, map[string]func(*testing.T){
		"a game outlasts its deadline, and is played once": func(t *testing.T) {
			b, starts := newBench(t), make(chan bool, 10)
			slow := withBot{before: func(context.Context) {
				starts <- true
				time.Sleep(3 * time.Second)
			}}
			coordinator := b.coordinate(t, signature)
			b.work(t, slow)
			if _, err := play(t, coordinator, slow, "odd"); err != nil || len(starts) != 1 {
				t.Errorf("%d starts: %v", len(starts), err)
			}
		},
		"workers that leave are no fault of the job": func(t *testing.T) {
			b, starts := newBench(t), make(chan bool)
			endless := withBot{before: func(ctx context.Context) {
				starts <- true
				<-ctx.Done()
			}}
			coordinator, done := b.coordinate(t, signature), make(chan error)
			go func() {
				_, err := play(t, coordinator, endless, "odd")
				done <- err
			}()
			for range 8 {
				stop := b.work(t, endless)
				<-starts
				stop()
			}
			b.work(t, withBot{before: func(context.Context) {}})
			must(t, <-done)
		},
		"the end of a run stops its games": func(t *testing.T) {
			b, events := newBench(t), make(chan bool)
			endless := withBot{before: func(ctx context.Context) {
				events <- true
				<-ctx.Done()
				events <- true
			}}
			coordinator := b.coordinate(t, signature)
			b.work(t, endless)
			go play(t, coordinator, endless, "odd") //nolint:errcheck // It never ends well.
			<-events
			coordinator.Close()
			<-events
			b.log.waitFor(t, "The test is over")
		},
		"a crash ends the run and not the worker": func(t *testing.T) {
			b, broken := newBench(t), withBot{before: func(context.Context) { panic("a flat tire") }}
			coordinator := b.coordinate(t, signature)
			b.work(t, broken)
			_, err := play(t, coordinator, broken, "odd")
			gametest.WantError(t, err, "failed 3 times", "a flat tire")
			_, err = play(t, coordinator, broken, "random")
			must(t, err)
		},
		"a job that nobody survives ends the run": func(t *testing.T) {
			b := newBench(t)
			coordinator, done := b.coordinate(t, signature), make(chan error)
			go func() {
				_, err := play(t, coordinator, quax.Game{}, "random")
				done <- err
			}()
			for jobs, i := b.jobs(t), 0; i < 5; i++ {
				message, err := jobs.Next()
				must(t, err)
				must(t, message.Nak())
			}
			b.work(t, quax.Game{})
			gametest.WantError(t, <-done, "taken 5 times and never finished")
		},
		"a message that the stream refuses ends the run": func(t *testing.T) {
			b := newBench(t)
			_, err := b.js.CreateStream(t.Context(), jetstream.StreamConfig{
				Name: "QUARREL", Subjects: []string{"quarrel.*.*.*"}, Retention: jetstream.WorkQueuePolicy, MaxMsgSize: 200,
			})
			must(t, err)
			_, err = play(t, b.coordinate(t, signature), quax.Game{}, "random")
			gametest.WantError(t, err, "max_msg_size")
		},
		"a job starts no program": func(t *testing.T) {
			b, trace := newBench(t), filepath.Join(t.TempDir(), "trace")
			coordinator := b.coordinate(t, signature)
			b.work(t, war.Game{}, quax.Game{})
			_, err := play(t, coordinator, quax.Game{}, fmt.Sprintf("exec:touch %q", trace))
			gametest.WantError(t, err, "never starts a program")
			if _, err := os.Stat(trace); err == nil {
				t.Error("the program ran")
			}
		},
	})
}
