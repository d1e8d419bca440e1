package forcedwin_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
	"quarrel/internal/lab/forcedwin"
)

func find(t testing.TB, rules game.Rules) *forcedwin.Win {
	t.Helper()
	win, err := forcedwin.Find(t.Context(), bot.NewPool(1), rules)
	if err != nil {
		t.Fatal(err)
	}
	return win
}

func TestAShellThatReachesTheCommanderWinsAtOnce(t *testing.T) {
	rules := gametest.Rules(t, war.Game{}, `game = "war"
base = "ramparts"
pieces.artillery.attack = { lines = "straight", range = [2, 7], kind = "shell" }`)
	const want = "Black, the first player, has a forced win: e2e9 wins at once."
	if win := find(t, rules); win == nil || win.String() != want {
		t.Error("got", win)
	}
}

func TestNoBuiltInRuleSetHasAForcedWin(t *testing.T) {
	for _, g := range []game.Game{war.Game{}, quax.Game{}} {
		for _, set := range g.BuiltIns() {
			if win := find(t, gametest.Rules(t, g, set.Source)); win != nil {
				t.Errorf("%s: %s", set.ID, win)
			}
		}
	}
}

// canForce is a plain minimax, which shares no code with the search.
func canForce(s game.State, seat game.Seat, plies int) bool {
	if s.Outcome().Over() || plies == 0 {
		winner, won := s.Outcome().Winner()
		return won && winner == game.ColorOf(s, seat)
	}
	wins := func(move string) bool {
		next, _ := s.Play(move)
		return canForce(next, seat, plies-1)
	}
	if game.SeatToMove(s) == seat {
		return slices.ContainsFunc(s.Moves(), wins)
	}
	return !slices.ContainsFunc(s.Moves(), func(move string) bool { return !wins(move) })
}

// smallWar puts a few pieces on a flat board at random.
func smallWar(t *testing.T, seed uint64) game.Rules {
	t.Helper()
	pieces := []string{"ctsCII", "cbiCTI", "ciCTSB", "ciCTT"}[seed%4]
	cells := []byte(pieces + strings.Repeat(".", 25-len(pieces)))
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	setup := bytes.Join(slices.Collect(slices.Chunk(cells, 5)), []byte("\n"))
	return wartest.Rules(t, fmt.Sprintf("setup = %q\nterrain.heights = %q\nend.bare_commander_loses = true",
		setup, strings.Repeat("00000\n", 5)))
}

func TestItAgreesWithMinimax(t *testing.T) {
	lengths := map[int]int{}
	for seed := range uint64(120) {
		rules := smallWar(t, seed)
		win := find(t, rules)
		tooFew := 4
		if win != nil {
			tooFew = len(win.Moves) - 1
			lengths[len(win.Moves)]++
			end, err := game.PlayAll(rules.Start(), win.Moves)
			if err != nil || !canForce(end, win.Seat, 0) || !canForce(rules.Start(), win.Seat, len(win.Moves)) {
				t.Errorf("seed %d: it is untrue that %s (%v)", seed, win, err)
			}
		}
		if canForce(rules.Start(), game.First, tooFew) || canForce(rules.Start(), game.Second, tooFew) {
			t.Errorf("seed %d: there is a win in %d plies, and it found: %v", seed, tooFew, win)
		}
	}
	for plies := 1; plies <= 5; plies++ {
		if lengths[plies] == 0 {
			t.Errorf("no win has %d plies, so the rule sets do not test that: %v", plies, lengths)
		}
	}
}

// endless is a game that never ends. It has two first moves, which hide how many moves all later plies have.
type endless struct {
	game.State
	ply    int
	listed *int
}

func (e endless) Turn() game.Color { return game.Color(e.ply % 2) }

func (e endless) Moves() []string {
	count := 5000
	if e.ply == 0 {
		count = 2
	}
	*e.listed += count
	return make([]string, count)
}

func (e endless) Play(string) (game.State, error) {
	e.ply++
	return e, nil
}

// startingAt is a rule set with another start.
type startingAt struct {
	game.Rules
	start game.State
}

func (s startingAt) Start() game.State { return s.start }

func TestItsWorkIsBounded(t *testing.T) {
	listed := 0
	win := find(t, startingAt{start: endless{State: wartest.Rules(t, "").Start(), listed: &listed}})
	if win != nil || listed < 500_000 || listed > 610_000 {
		t.Errorf("it listed %d moves, and found: %v", listed, win)
	}
}

func TestTheWinnerIsASeatAndNotAColor(t *testing.T) {
	// The players have swapped, so Black's win is the second player's.
	start, err := gametest.Standard(t, quax.Game{}).SetUp("3/wb1/wb1 2/2 b swapped")
	if err != nil {
		t.Fatal(err)
	}
	if win := find(t, startingAt{start: start}); win == nil || win.Seat != game.Second {
		t.Error("got", win)
	}
}

func TestItStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := forcedwin.Find(ctx, atOnce{}, wartest.Rules(t, ""))
	if !errors.Is(err, context.Canceled) {
		t.Error("got", err)
	}
}

// atOnce is a pool that does not look at the context itself.
type atOnce struct{}

func (atOnce) Do(_ context.Context, work func() error) error { return work() }

func BenchmarkFind(b *testing.B) {
	for _, g := range []game.Game{war.Game{}, quax.Game{}} {
		for _, set := range g.BuiltIns() {
			rules := gametest.Rules(b, g, set.Source)
			b.Run(g.ID()+"/"+set.ID, func(b *testing.B) {
				for b.Loop() {
					find(b, rules)
				}
			})
		}
	}
}
