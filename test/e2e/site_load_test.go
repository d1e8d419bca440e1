package e2e

import (
	"context"
	"database/sql"
	"flag"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/play/site"
	"quarrel/internal/store"
)

var (
	siteGames = flag.Int("site-games", 2000, "the live games of BenchmarkSite")
	siteGap   = flag.Duration("site-gap", 5*time.Second, "the time between two moves of one of them")
)

const (
	correspondenceGames = 50_000
	siteLoadTime        = time.Minute
)

// fromAddress stands in for a proxy, so that each visitor has the quotas of an address of their own.
type fromAddress struct {
	http.RoundTripper
	number int
}

func (f fromAddress) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("X-Forwarded-For", fmt.Sprintf("10.0.%d.%d", f.number/256, f.number%256))
	return f.RoundTripper.RoundTrip(r)
}

// listen reads a socket until ctx ends.
func (p *program) listen(ctx context.Context, path string) error {
	options := &websocket.DialOptions{HTTPClient: p.client}
	socket, _, err := websocket.Dial(ctx, p.url+"api/"+path, options) //nolint:bodyclose // Dial's docs say not to.
	if err != nil {
		return err
	}
	socket.SetReadLimit(-1)
	if _, _, err := socket.Read(ctx); err != nil {
		return err
	}
	go func() {
		for {
			_, message, err := socket.Reader(ctx)
			if err != nil {
				if ctx.Err() == nil {
					p.t.Error("a socket was dropped:", err)
				}
				return
			}
			_, _ = io.Copy(io.Discard, message)
		}
	}()
	return nil
}

// siteGame is a live game with its two players, and then its watcher.
type siteGame struct {
	id, gameID string
	people     [3]*program
	moves      []string
	played     int // before the benchmark's own moves
}

func (g *siteGame) start(ctx context.Context, terms site.Terms) (id string, err error) {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	var c site.Challenge
	terms.Game, terms.Seat = g.gameID, new(game.First)
	if err := g.people[0].listen(ctx, "inbox/socket"); err != nil {
		return "", err
	}
	if err := g.people[0].try("POST", "challenges", terms, &c); err != nil {
		return "", err
	}
	err = g.people[1].try("POST", "challenges/"+c.ID+"/accept", nil, &c)
	return c.Table, err
}

// forEach does something for all games, a few at a time.
func forEach(b *testing.B, games []*siteGame, do func(*siteGame) error) {
	b.Helper()
	var group errgroup.Group
	group.SetLimit(16)
	for _, g := range games {
		group.Go(func() error { return do(g) })
	}
	must(b, group.Wait())
}

// age gives the live games their first moves, and copies them into correspondence games between the same people.
// Playing all that would take an hour.
func age(b *testing.B, data string, games []*siteGame) {
	b.Helper()
	db, err := sql.Open("sqlite", filepath.Join(data, store.FileName))
	must(b, err)
	defer db.Close()
	tx, err := db.Begin()
	must(b, err)
	for _, g := range games {
		_, err := tx.Exec(`UPDATE contents SET moves = ?, details = json_remove(details, '$.deadline')
			WHERE number = (SELECT number FROM games WHERE id = ?)`, strings.Join(g.moves[:g.played], " "), g.id)
		must(b, err)
	}
	deadline := time.Now().Add(72 * time.Hour)
	for offset := len(games); offset <= correspondenceGames; offset += len(games) {
		_, err := tx.Exec(`
			INSERT INTO games SELECT number + ?1, id || ?1, game, kind, result, score, opponent, words, updated, saves,
				NULL, NULL, owner FROM games WHERE number <= ?2;
			INSERT INTO contents SELECT number + ?1, rules, created, first_player, second_player, reason,
				position, start,
				moves, json_set(json_remove(details, '$.setup.clock'), '$.site.days', 3, '$.deadline', ?4)
				FROM contents WHERE number <= ?2;
			INSERT INTO site_games (number, first, second, live, rated, to_move, outline, deadline)
				SELECT number + ?1, first, second, 0, 0, 0, '', ?3 FROM site_games WHERE number <= ?2`,
			offset, len(games), deadline.UnixMicro(), deadline.Format(time.RFC3339))
		must(b, err)
	}
	must(b, tx.Commit())
}

// newSiteGames makes games of War and Quax in turn. They are from 2 to 160 plies old in War, and half that in Quax.
func newSiteGames(b *testing.B, h *hosted) (games []*siteGame) {
	b.Helper()
	transport := &http.Transport{MaxIdleConnsPerHost: 500}
	spare := int(siteLoadTime / *siteGap) + 1
	for seed := uint64(0); len(games) < *siteGames; seed++ {
		i := len(games)
		played := []game.Game{war.Game{}, quax.Game{}}[i%2]
		g := &siteGame{gameID: played.ID(), played: 2 + i%159/(1+i%2)}
		states := gametest.RandomGame(b, gametest.Standard(b, played), seed, g.played+spare)
		last := states[len(states)-1]
		_, g.moves = game.History(last)
		if last.Outcome().Over() || last.Seat(game.Black) != game.First {
			continue
		}
		for role := range g.people {
			g.people[role] = h.visitor(fromAddress{transport, 3*i + role})
		}
		games = append(games, g)
	}
	return games
}

// BenchmarkSite plays many live games between people. Each has a watcher, and everyone has a page's two sockets open.
func BenchmarkSite(b *testing.B) {
	// The visitors' garbage should not take the cores from the site.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	h := host(b, "http://"+freeAddress(b), "--trust-proxy", "127.0.0.1")
	games := newSiteGames(b, h)
	forEach(b, games, func(g *siteGame) (err error) {
		for _, p := range g.people {
			if err := p.try("POST", "visit", nil, new(any)); err != nil {
				return err
			}
		}
		g.id, err = g.start(b.Context(), site.Terms{Clock: &gameplay.TimeControl{InitialMS: 3_600_000}})
		return err
	})
	h.kill()
	age(b, h.data, games)

	ctx, leave := context.WithCancel(b.Context())
	defer leave()
	began := time.Now()
	h.restart()
	forEach(b, games, func(g *siteGame) error {
		for _, p := range g.people {
			for _, path := range []string{"inbox/socket", "tables/" + g.id + "/socket?changes=true"} {
				if err := p.listen(ctx, path); err != nil {
					return err
				}
			}
		}
		return nil
	})
	b.ReportMetric(time.Since(began).Seconds(), "s-until-all-are-back")

	var mu sync.Mutex
	var times []time.Duration
	var playing errgroup.Group
	cpu := h.cpuSeconds()
	began = time.Now()
	for i, g := range games {
		playing.Go(func() error {
			due := began.Add(*siteGap * time.Duration(i) / time.Duration(len(games)))
			for revision := 0; due.Sub(began) < siteLoadTime; revision++ {
				time.Sleep(time.Until(due))
				ply := g.played + revision
				move := map[string]any{"revision": revision, "move": g.moves[ply]}
				err := g.people[ply%2].try("POST", "tables/"+g.id+"/moves?changes=true", move, nil)
				if err != nil {
					return err
				}
				// From when it was due, so that a stall counts for every move that it delays.
				mu.Lock()
				times = append(times, time.Since(due))
				mu.Unlock()
				due = due.Add(*siteGap)
			}
			return nil
		})
	}
	must(b, playing.Wait())
	reportSpread(b, "move", times)
	b.ReportMetric(float64(len(times))/siteLoadTime.Seconds(), "moves/s")
	b.ReportMetric((h.cpuSeconds()-cpu)/siteLoadTime.Seconds(), "cores")
	b.ReportMetric(h.megabytes("VmHWM"), "peak-MB")
}
