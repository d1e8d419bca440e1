package metrics_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/quax/quaxtest"
)

func randomGame(rules game.Rules, seed uint64) game.State {
	random := rand.New(rand.NewPCG(seed, 0))
	s := rules.Start()
	for !s.Outcome().Over() {
		moves := s.Moves()
		move := moves[random.IntN(len(moves))]
		if slices.Contains(moves, "swap") && random.IntN(2) == 0 {
			move = "swap"
		}
		s, _ = s.Play(move)
	}
	return s
}

// countByNotation counts a game from its written moves and its written final position, with none of the metrics' code.
func countByNotation(final game.State) (counts map[string]float64, legalMoves int64) {
	counts = map[string]float64{}
	for _, s := range game.States(final)[1:] {
		legalMoves += int64(len(s.Previous().Moves()))
		if s.Last().Move == "swap" {
			counts["swapped"] = 1
		}
	}
	fields := strings.Fields(final.Position())
	marks := func(field string) float64 { return float64(strings.Count(field, "b") + strings.Count(field, "w")) }
	stones, tiles := marks(fields[0]), marks(fields[1])
	counts["placed"] = stones + tiles
	if tiles > 0 {
		counts["tiles"] = tiles
		counts["tiled"] = 1
	}
	if winner, _ := final.Outcome().Winner(); !stonesAloneConnect(ranksOf(fields[0]), winner) {
		counts["won by tile"] = 1
	}
	return counts, legalMoves
}

// ranksOf writes out the runs of empty cells, on a board whose runs have one digit.
func ranksOf(field string) []string {
	for run := 1; run <= 9; run++ {
		field = strings.ReplaceAll(field, strconv.Itoa(run), strings.Repeat(".", run))
	}
	return strings.Split(field, "/")
}

// stonesAloneConnect looks for a path of stones that share sides: down for Black, and across for White.
func stonesAloneConnect(ranks []string, c game.Color) bool {
	size := len(ranks)
	seen := map[[2]int]bool{}
	var reachesEnd func(along, aside int) bool
	reachesEnd = func(along, aside int) bool {
		if along < 0 || aside < 0 || aside >= size || seen[[2]int{along, aside}] {
			return false
		}
		seen[[2]int{along, aside}] = true
		mark := ranks[along][aside]
		if c == game.White {
			mark = ranks[aside][along]
		}
		return string(mark) == c.Letter() && (along == size-1 || reachesEnd(along+1, aside) ||
			reachesEnd(along-1, aside) || reachesEnd(along, aside+1) || reachesEnd(along, aside-1))
	}
	for aside := range size {
		if reachesEnd(0, aside) {
			return true
		}
	}
	return false
}

func TestTheCountsAgreeWithTheGames(t *testing.T) {
	const games = 60
	gamesWith := map[string]int{}
	for seed := range uint64(games) {
		rules := quaxtest.Rules(t, []string{"size = 3", "size = 5", "size = 4\n" + quaxtest.Taylor}[seed%3])
		final := randomGame(rules, seed)
		m := metrics.For(rules)
		observed, err := metrics.Observe(t.Context(), m, final)
		if err != nil {
			t.Fatal(err)
		}
		// The counts are taken as a coordinator gets them.
		got, err := m.Schema().Unpack(m.Schema().Pack(observed), len(game.States(final))-1)
		counts, legalMoves := countByNotation(final)
		if err != nil || !reflect.DeepEqual(got.Counts, counts) || got.LegalMoves != legalMoves {
			t.Errorf("%s: got %+v, %v, want %v and %d legal moves", final.Position(), got, err, counts, legalMoves)
		}
		for name := range counts {
			gamesWith[name]++
		}
	}
	for _, name := range []string{"swapped", "tiled", "won by tile"} {
		if gamesWith[name] == 0 || gamesWith[name] == games {
			t.Errorf("%d of the games count %q, so they do not test it", gamesWith[name], name)
		}
	}
}

// Black gets a line that cannot be stopped, and then looks away while White cuts it and wins.
const comeback = "c2 a1 c3 a2 c4 a3 e5 b1 a5 c1 b5 d1 a4 d2 e4 b2 b4 e1"

func TestAThrownAwayLeadIsSeen(t *testing.T) {
	rules := quaxtest.Rules(t, "size = 5\npie_rule = false")
	final, err := game.PlayAll(rules.Start(), strings.Fields(comeback))
	if err != nil || final.Outcome().Result != game.WhiteWon {
		t.Fatal(final, err)
	}
	got, err := metrics.Observe(t.Context(), metrics.For(rules), final)
	if err != nil || !slices.Equal(got.Leads, []game.Color{game.Black, game.White}) {
		t.Errorf("the leads are %v, %v", got.Leads, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := metrics.Observe(ctx, metrics.For(rules), final); !errors.Is(err, context.Canceled) {
		t.Error("a count that is canceled gives", err)
	}
}

func TestEachFirstStoneGetsTheScoreOfItsMirrorImage(t *testing.T) {
	m := metrics.For(quaxtest.Rules(t, "size = 5"))
	// Black wins every game that opens on b1, and half of the others. On c3 it wins 61, which would be clear by itself,
	// but is not among nine.
	samples := game.Map(m.Trials(), func(trial metrics.Trial) *metrics.Sample {
		sample := new(metrics.Sample)
		for i := range 100 {
			points := float64(i % 2)
			if strings.HasPrefix(trial.Starts[0].Position, "5/5/5/5/1b3 ") ||
				strings.HasPrefix(trial.Starts[0].Position, "5/5/2b2/5/5 ") && i < 22 {
				points = 1
			}
			sample.Add(metrics.Observation{Counts: map[string]float64{metrics.Points: points}}, points)
		}
		return sample
	})
	findings, charts := m.Findings(samples[0], samples)
	var winning []string
	for _, f := range charts[0].Figures {
		if f.Clear {
			winning = append(winning, f.Label)
		}
		if f.Excludes(0.5) != (f.Value == 1 || f.Label == "c3") {
			t.Errorf("%s scores %s", f.Label, f)
		}
	}
	const want = "Of the 25 first stones, 4 clearly favor Black and 0 clearly favor White."
	if !slices.Equal(winning, []string{"b5", "d5", "b1", "d1"}) || findings[1] != want {
		t.Errorf("the map has %v: %s", winning, findings[1])
	}
}
