package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"slices"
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

// progress is the part of a snapshot that a player needs. Decoding no more leaves the cores to the server.
type progress struct {
	ID       string
	Revision int
	Steps    []struct{ Move string }
	Outcome  game.Outcome
}

// liveGame is a person at a timed game. Half play War and half Quax. Of each, half play a bot and half both seats.
type liveGame struct {
	progress
	state      game.State
	againstBot bool
	acks       []time.Duration
	botWaits   []time.Duration
	// latest has the last snapshot that the first watcher got.
	latest chan []byte
}

func (p *program) openLive(ctx context.Context, number int) *liveGame {
	g := []game.Game{war.Game{}, quax.Game{}}[number%2]
	played := &liveGame{
		state:      gametest.Standard(p.t, g).Start(),
		againstBot: number/2%2 == 0,
		latest:     make(chan []byte, 1),
	}
	setup := gameplay.Setup{Game: g.ID(), Clock: &gameplay.TimeControl{InitialMS: 600_000}, PaceMS: new(0)}
	if played.againstBot {
		setup.Bots[1] = "level:3"
	}
	p.call("POST", "tables", setup, &played.progress)
	for watcher := range watchersEach {
		socket, err := dial(ctx, p.url+"api/tables/"+played.ID)
		must(p.t, err)
		go played.watch(ctx, socket, watcher == 0 && played.againstBot)
	}
	return played
}

// dial opens the socket of the table at a URL.
func dial(ctx context.Context, table string) (*websocket.Conn, error) {
	socket, _, err := websocket.Dial(ctx, table+"/socket", nil) //nolint:bodyclose // Dial's docs say not to.
	return socket, err
}

func (g *liveGame) watch(ctx context.Context, socket *websocket.Conn, keepLatest bool) {
	defer socket.CloseNow()
	socket.SetReadLimit(-1)
	for {
		_, data, err := socket.Read(ctx)
		if err != nil {
			return
		}
		if keepLatest {
			select {
			case <-g.latest:
			default:
			}
			g.latest <- data
		}
	}
}

func (g *liveGame) play(ctx context.Context, p *program, random *rand.Rand) error {
	wait := time.Duration(random.Int64N(int64(thinkTime)))
	for !g.Outcome.Over() {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
		moves := g.state.Moves()
		command := server.MoveCommand{Revision: g.Revision, Move: moves[random.IntN(len(moves))]}
		began := time.Now()
		if err := p.try("POST", "tables/"+g.ID+"/moves", command, &g.progress); err != nil {
			return err
		}
		g.acks = append(g.acks, time.Since(began))
		g.catchUp()
		if err := g.awaitBot(); err != nil {
			return err
		}
		wait = thinkTime/2 + time.Duration(random.Int64N(int64(thinkTime)))
	}
	return nil
}

func (g *liveGame) awaitBot() error {
	began := time.Now()
	for g.againstBot && !g.Outcome.Over() && game.SeatToMove(g.state) == game.Second {
		var seen progress
		if err := json.Unmarshal(<-g.latest, &seen); err != nil {
			return err
		}
		if seen.Revision > g.Revision {
			g.progress = seen
			g.botWaits = append(g.botWaits, time.Since(began))
			g.catchUp()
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
		ref, _ := json.Marshal(game.RefOf(states[len(states)-1]))
		request, _ := http.NewRequestWithContext(ctx, "POST", p.url+"api/review", bytes.NewReader(ref))
		if response, err := http.DefaultClient.Do(request); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			response.Body.Close()
		}
	}
}

func reportSpread(b *testing.B, name string, times []time.Duration) {
	slices.Sort(times)
	for _, percentile := range []int{50, 99, 100} {
		took := times[(len(times)-1)*percentile/100]
		b.ReportMetric(took.Seconds()*1000, fmt.Sprintf("%s-p%d-ms", name, percentile))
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
		long := server.StudyCommand{Game: "quax", Rules: "game = 'quax'", Extent: study.Extent{Games: 100_000}}
		p.call("POST", "studies", long, &entry)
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
			var stored progress
			p.call("GET", "tables/"+g.ID, nil, &stored)
			if !slices.Equal(stored.Steps, g.Steps) {
				b.Errorf("%v was acknowledged, and %v is stored", g.Steps, stored.Steps)
			}
			acks = append(acks, g.acks...)
			botWaits = append(botWaits, g.botWaits...)
		}
		p.call("GET", "studies/"+entry.ID, nil, &entry)
		b.ReportMetric(float64(entry.Played), "study-games")
		b.ReportMetric(float64(len(acks)+len(botWaits)), "moves")
		reportSpread(b, "ack", acks)
		reportSpread(b, "bot", botWaits)
	}
}
