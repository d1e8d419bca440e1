package cluster_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/cluster"
	"quarrel/internal/lab/match"
)

// forge answers every job as a worker would, but lets a function change the answer first. It sends each answer twice.
func (s *testServer) forge(t *testing.T, change func(attempt int, answer map[string]any)) {
	consuming, err := s.jobs(t).Consume(func(message jetstream.Msg) {
		data, err := cluster.Answer(t.Context(), catalog, signature, message.Data())
		var answer map[string]any
		if err != nil || json.Unmarshal(data, &answer) != nil {
			return // The job then never ends, and the test says so.
		}
		change(int(answer["attempt"].(float64)), answer)
		data, _ = json.Marshal(answer)
		for range 2 {
			_, _ = s.js.Publish(t.Context(), resultSubject(message), data)
		}
		_ = message.Ack()
	})
	must(t, err)
	t.Cleanup(consuming.Stop)
}

func play(t *testing.T, executor match.Executor, g game.Game, specText string) (match.Played, error) {
	spec, err := bot.Parse(g, specText)
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	rules := gametest.Rules(t, g, "game = 'quax'\nsize = 4")
	setup := &match.Setup{
		Rules: rules, Bots: match.Makers(spec), Terms: match.Terms{MaxPlies: 1000}, Observe: true, KeepSearches: true,
	}
	return executor.Play(ctx, setup, match.Job{Seed: 1})
}

func TestOnlyATrueGameCounts(t *testing.T) {
	truth, err := play(t, match.Local(1), quax.Game{}, "random")
	must(t, err)
	winner, _ := truth.Outcome.Winner()
	forgedSearches := slices.Clone(truth.Searches)
	forgedSearches[0].Visits = map[string]int64{"a1": -1}
	tests := map[string]func(*testing.T){}
	for cause, lie := range map[string]map[string]any{
		`move 2, "a1"`:            {"moves": "a1 a1", "searches": make([]selfplay.Search, 2)},
		"stops before its end":    {"moves": "a1", "forfeit": true, "searches": make([]selfplay.Search, 1)},
		"a search for each move":  {"searches": truth.Searches[1:]},
		"searches are impossible": {"searches": forgedSearches},
		"claims":                  {"adjudicated": true},
		"but the board says":      {"outcome": game.Win(winner.Other(), truth.Outcome.Reason)},
		"times are impossible":    {"turns": []int{-1, 0}},
		"without its counts":      {"observation": nil},
		`counts 99 for`:           {"observation": metrics.Packed{Counts: []int{99, 0, 0, 0, 0}, LegalMoves: 99}},
		"its engines differ":      {"signature": "0ther"},
		"out of cheese":           {"failure": "out of cheese"},
	} {
		playWithLies := func(t *testing.T, lies int) (*cluster.Coordinator, match.Played, error) {
			s := newServer(t)
			coordinator := s.coordinate(t, signature)
			s.forge(t, func(attempt int, answer map[string]any) {
				if attempt < lies {
					maps.Copy(answer, lie)
				}
			})
			played, err := play(t, coordinator, quax.Game{}, "random")
			return coordinator, played, err
		}
		tests[cause] = func(t *testing.T) {
			coordinator, played, err := playWithLies(t, 2)
			must(t, err)
			if !slices.Equal(played.Moves, truth.Moves) || coordinator.Workers()[0].Games != 1 {
				t.Errorf("got %v from %+v", played.Result, coordinator.Workers())
			}
			_, _, err = playWithLies(t, 3)
			gametest.WantError(t, err, "game 1 failed 3 times", "stand-in", cause)
		}
	}
	together(t, tests)
}

// countingQuax counts the moves that are played on the boards of its rules, and the games that are observed.
type countingQuax struct {
	quax.Game
	moves, observed *atomic.Int64
}

type countingRules struct {
	game.Rules
	game countingQuax
}

type countingState struct {
	game.State
	moves *atomic.Int64
}

type countingMetrics struct {
	metrics.Metrics
	observed *atomic.Int64
}

func (r countingRules) Game() game.Game   { return r.game }
func (r countingRules) Start() game.State { return countingState{r.Rules.Start(), r.game.moves} }

func (s countingState) Play(move string) (game.State, error) {
	s.moves.Add(1)
	next, err := s.State.Play(move)
	return countingState{next, s.moves}, err
}

func (g countingQuax) Metrics(rules game.Rules) metrics.Metrics {
	return countingMetrics{g.Game.Metrics(rules.(countingRules).Rules), g.observed}
}

func (m countingMetrics) Observe(ctx context.Context, final game.State) (metrics.Observation, error) {
	m.observed.Add(1)
	return m.Metrics.Observe(ctx, final.(countingState).State)
}

func TestTheWorkerCountsAGameAndTheCoordinatorReplaysItOnce(t *testing.T) {
	counting := countingQuax{moves: new(atomic.Int64), observed: new(atomic.Int64)}
	spec, err := bot.Parse(quax.Game{}, "random")
	must(t, err)
	plain := gametest.Rules(t, quax.Game{}, "game = 'quax'\nsize = 5")
	newSetup := func(rules game.Rules) *match.Setup {
		return &match.Setup{Rules: rules, Bots: match.Makers(spec), Terms: match.Terms{MaxPlies: 99}, Observe: true}
	}
	want, err := match.Local(1).Play(t.Context(), newSetup(plain), match.Job{Seed: 2})
	must(t, err)

	s := newServer(t)
	coordinator := s.coordinate(t, signature)
	s.work(t, quax.Game{})
	var got match.Game
	task := match.Task{
		Setup:  newSetup(countingRules{plain, counting}),
		Job:    want.Job,
		Format: match.Heading{Names: []string{"random"}}.PGN,
		Count:  func(g match.Game) error { got = g; return nil },
	}
	plan := match.Plan{Tasks: slices.Values([]match.Task{task}), Remaining: func() int { return 1 }}
	must(t, match.Runner{Executor: coordinator}.Run(t.Context(), plan))
	if !reflect.DeepEqual(got.Observation, want.Observation) || len(want.Observation.Leads) == 0 || got.Text == "" {
		t.Errorf("got %+v, want %+v", got, want.Observation)
	}
	if got.Engines != want.Engines || want.Engines[game.First].Version == 0 {
		t.Errorf("the engines are %v, want %v", got.Engines, want.Engines)
	}
	if moves := counting.moves.Load(); moves != int64(want.Plies()) || counting.observed.Load() != 0 {
		t.Errorf("the coordinator played %d moves of %d, and observed %d games",
			moves, want.Plies(), counting.observed.Load())
	}
}

// release1 is what a run or a worker of release 1 says of itself.
var release1 = map[string]string{"id": "old", "name": "old one", "signature": signature, "format": "1", "cores": "1"}

func TestRelease1IsRefused(t *testing.T) {
	const cause = "its messages have format 1, and ours 2"
	together(t, map[string]func(*testing.T){
		"as a worker": func(t *testing.T) {
			s := newServer(t)
			s.announce(t, "quarrel-worker", release1)
			s.coordinate(t, signature)
			s.log.waitFor(t, "The worker old one is turned away: "+cause)
		},
		"as a run": func(t *testing.T) {
			s := newServer(t)
			s.announce(t, "quarrel-run", release1)
			worker := cluster.Worker{Games: catalog, Signature: signature, Cores: 1, Idle: 5 * time.Second}
			if err := worker.Work(t.Context(), s.link(t)); !errors.Is(err, cluster.ErrTurnedAway) {
				t.Fatal("got", err)
			}
			s.log.waitFor(t, "Turned away by the old one: "+cause)
		},
	})
}

// withBot is Quax with a bot of the test's own, which does something before its first move.
type withBot struct {
	quax.Game
	before func(context.Context)
}

func (g withBot) Bots() []game.BotKind {
	return []game.BotKind{{Name: "odd", New: func(map[string]float64, uint64) game.Bot { return g }}}
}

func (g withBot) Search(
	ctx context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	if s.Previous() == nil {
		g.before(ctx)
	}
	return game.Choice(s.Moves()[0], 0.5), nil
}

func TestJobs(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"a game outlasts its deadline, and is played once": func(t *testing.T) {
			s := newServer(t)
			starts := make(chan bool, 10)
			slow := withBot{before: func(context.Context) {
				starts <- true
				time.Sleep(3 * time.Second)
			}}
			coordinator := s.coordinate(t, signature)
			s.work(t, slow)
			if _, err := play(t, coordinator, slow, "odd"); err != nil || len(starts) != 1 {
				t.Errorf("%d starts: %v", len(starts), err)
			}
		},
		"workers that leave are no fault of the job": func(t *testing.T) {
			s := newServer(t)
			starts := make(chan bool)
			endless := withBot{before: func(ctx context.Context) {
				// The job can come again to a worker that is leaving, and then nobody waits for its start.
				select {
				case starts <- true:
				case <-ctx.Done():
				}
				<-ctx.Done()
			}}
			coordinator := s.coordinate(t, signature)
			done := make(chan error)
			go func() {
				_, err := play(t, coordinator, endless, "odd")
				done <- err
			}()
			for range 8 {
				stop := s.work(t, endless)
				<-starts
				stop()
			}
			s.work(t, withBot{before: func(context.Context) {}})
			must(t, <-done)
		},
		"the end of a run stops its games": func(t *testing.T) {
			s := newServer(t)
			events := make(chan bool)
			endless := withBot{before: func(ctx context.Context) {
				events <- true
				<-ctx.Done()
				events <- true
			}}
			coordinator := s.coordinate(t, signature)
			s.work(t, endless)
			go play(t, coordinator, endless, "odd") //nolint:errcheck // It never ends well.
			<-events
			coordinator.Close()
			<-events
			s.log.waitFor(t, "The test is over")
		},
		"a crash ends the run and not the worker": func(t *testing.T) {
			s := newServer(t)
			broken := withBot{before: func(context.Context) { panic("a flat tire") }}
			coordinator := s.coordinate(t, signature)
			s.work(t, broken)
			_, err := play(t, coordinator, broken, "odd")
			gametest.WantError(t, err, "failed 3 times", "a flat tire")
			_, err = play(t, coordinator, broken, "random")
			must(t, err)
		},
		"a job that nobody survives ends the run": func(t *testing.T) {
			s := newServer(t)
			coordinator := s.coordinate(t, signature)
			done := make(chan error)
			go func() {
				_, err := play(t, coordinator, quax.Game{}, "random")
				done <- err
			}()
			jobs := s.jobs(t)
			for range 5 {
				message, err := jobs.Next()
				must(t, err)
				must(t, message.Nak())
			}
			s.work(t, quax.Game{})
			gametest.WantError(t, <-done, "taken 5 times and never finished")
		},
		"a message that the stream refuses ends the run": func(t *testing.T) {
			s := newServer(t)
			_, err := s.js.CreateStream(t.Context(), jetstream.StreamConfig{
				Name: "QUARREL", Subjects: []string{"quarrel.*.*.*"}, Retention: jetstream.WorkQueuePolicy,
				MaxMsgSize: 200,
			})
			must(t, err)
			_, err = play(t, s.coordinate(t, signature), quax.Game{}, "random")
			gametest.WantError(t, err, "max_msg_size")
		},
		"a worker's overruns reach the coordinator": func(t *testing.T) {
			s := newServer(t)
			slow := withBot{before: func(ctx context.Context) { <-ctx.Done() }}
			coordinator := s.coordinate(t, signature)
			s.work(t, slow)
			spec, err := bot.Parse(slow, "odd")
			must(t, err)
			terms := match.Terms{Limits: game.Limits{MoveTime: time.Millisecond}, MaxPlies: 9, ForfeitOverruns: true}
			setup := &match.Setup{Rules: gametest.Standard(t, slow), Bots: match.Makers(spec), Terms: terms}
			got, err := coordinator.Play(t.Context(), setup, match.Job{})
			if err != nil || !got.Forfeit || !reflect.DeepEqual(got.Overruns, &[2]int{1, 0}) {
				t.Errorf("got %+v, %v", got.Result, err)
			}
		},
		"a job starts no program": func(t *testing.T) {
			s := newServer(t)
			trace := filepath.Join(t.TempDir(), "trace")
			coordinator := s.coordinate(t, signature)
			s.work(t, war.Game{}, quax.Game{})
			_, err := play(t, coordinator, quax.Game{}, fmt.Sprintf("exec:touch %q", trace))
			gametest.WantError(t, err, "never starts a program")
			if _, err := os.Stat(trace); err == nil {
				t.Error("the program ran")
			}
		},
	})
}
