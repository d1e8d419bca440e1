package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/study"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/server"
)

const (
	liveGames, watchersEach = 200, 2
	loadTime                = 30 * time.Second
	// A person thinks for this long, give or take a half.
	thinkTime = 3 * time.Second
)

// glimpse is as much of a snapshot as a player needs, since the client shares the cores with the server.
type glimpse struct {
	ID       string
	Revision int
	Steps    []struct{ Move string }
	Outcome  game.Outcome
}

// liveGame is a person at a timed game, in turn of War and Quax, and in turn against a bot and at both seats.
type liveGame struct {
	glimpse
	state      game.State
	againstBot bool
	acks       []time.Duration
	botWaits   []time.Duration
	// news has the last snapshot that the first watcher got.
	news chan []byte
}

func (p *program) openLive(ctx context.Context, number int) *liveGame {
	g := []game.Game{war.Game{}, quax.Game{}}[number%2]
	played := &liveGame{state: gametest.Standard(p.t, g).Start(), againstBot: number/2%2 == 0, news: make(chan []byte, 1)}
	setup := gameplay.Setup{Game: g.ID(), Clock: &gameplay.TimeControl{InitialMS: 600_000}, PaceMS: new(0)}
	if played.againstBot {
		setup.Bots[1] = "level:3"
	}
	p.call("POST", "tables", setup, &played.glimpse)
	for watcher := range watchersEach {
		socket, _, err := websocket.Dial(ctx, p.url+"api/tables/"+played.ID+"/socket", nil) //nolint:bodyclose // Dial's docs say not to.
		must(p.t, err)
		socket.SetReadLimit(-1)
		go func() {
			defer socket.CloseNow()
			for _, data, err := socket.Read(ctx); err == nil; _, data, err = socket.Read(ctx) {
				if watcher == 0 && played.againstBot {
					select {
					case <-played.news:
					default:
					}
					played.news <- data
				}
			}
		}()
	}
	return played
}

func (g *liveGame) play(ctx context.Context, p *program, random *rand.Rand) error {
	for wait := time.Duration(random.Int64N(int64(thinkTime))); !g.Outcome.Over(); wait = thinkTime/2 + time.Duration(random.Int64N(int64(thinkTime))) {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
		moves, began := g.state.Moves(), time.Now()
		if err := p.try("POST", "tables/"+g.ID+"/moves", server.MoveCommand{Revision: g.Revision, Move: moves[random.IntN(len(moves))]}, &g.glimpse); err != nil {
			return err
		}
		g.acks, began = append(g.acks, time.Since(began)), time.Now()
		for g.catchUp(); g.againstBot && !g.Outcome.Over() && game.SeatToMove(g.state) == game.Second; g.catchUp() {
			var seen glimpse
			if err := json.Unmarshal(<-g.news, &seen); err != nil {
				return err
			} else if seen.Revision > g.Revision {
				g.glimpse, g.botWaits = seen, append(g.botWaits, time.Since(began))
			}
		}
	}
	return nil
}

func (g *liveGame) catchUp() {
	for _, step := range g.Steps[len(game.States(g.state))-1:] {
		g.state, _ = g.state.Play(step.Move)
	}
}

// reviewAgain keeps a review running. Each is of another game, so none comes from the cache.
func (p *program) reviewAgain(ctx context.Context) {
	for seed := uint64(0); ctx.Err() == nil; seed++ {
		states := gametest.RandomGame(p.t, gametest.Standard(p.t, war.Game{}), seed, 100)
		board, _ := json.Marshal(game.RefOf(states[len(states)-1]))
		request, _ := http.NewRequestWithContext(ctx, "POST", p.url+"api/review", strings.NewReader(string(board)))
		if response, err := http.DefaultClient.Do(request); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			response.Body.Close()
		}
	}
}

func reportSpread(b *testing.B, name string, times []time.Duration) {
	slices.Sort(times)
	for _, percentile := range []int{50, 99, 100} {
		b.ReportMetric(times[(len(times)-1)*percentile/100].Seconds()*1000, fmt.Sprintf("%s-p%d-ms", name, percentile))
	}
}

// BenchmarkLoad plays live games while a study and a review run, ends with Ctrl-C, and fails if a move is lost.
func BenchmarkLoad(b *testing.B) {
	http.DefaultTransport.(*http.Transport).MaxIdleConnsPerHost = liveGames
	built := build(b)
	for b.Loop() {
		data := b.TempDir()
		p := start(b, exec.Command(built, serveArgs(data)...))
		watching, leave := context.WithCancel(b.Context())
		games := make([]*liveGame, liveGames)
		for i := range games {
			games[i] = p.openLive(watching, i)
		}
		var entry study.Entry
		p.call("POST", "studies", server.StudyCommand{Game: "quax", Rules: "game = 'quax'", Extent: study.Extent{Games: 100_000}}, &entry)
		go p.reviewAgain(watching)
		playing, stop := context.WithTimeout(watching, loadTime)
		var players sync.WaitGroup
		for i, g := range games {
			players.Go(func() {
				if err := g.play(playing, p, rand.New(rand.NewPCG(uint64(i), 0))); err != nil {
					b.Error(err)
				}
			})
		}
		players.Wait()
		stop()
		b.ReportMetric(p.megabytes("VmHWM"), "MB")
		began := time.Now()
		must(b, p.cmd.Process.Signal(os.Interrupt))
		must(b, p.cmd.Wait())
		b.ReportMetric(time.Since(began).Seconds()*1000, "stop-ms")
		leave()

		p = start(b, exec.Command(built, serveArgs(data)...))
		var acks, botWaits []time.Duration
		for _, g := range games {
			var stored glimpse
			if p.call("GET", "tables/"+g.ID, nil, &stored); !slices.Equal(stored.Steps, g.Steps) {
				b.Errorf("%v was acknowledged, and %v is stored", g.Steps, stored.Steps)
			}
			acks, botWaits = append(acks, g.acks...), append(botWaits, g.botWaits...)
		}
		p.call("GET", "studies/"+entry.ID, nil, &entry)
		b.ReportMetric(float64(entry.Played), "study-games")
		b.ReportMetric(float64(len(acks)+len(botWaits)), "moves")
		reportSpread(b, "ack", acks)
		reportSpread(b, "bot", botWaits)
	}
}
