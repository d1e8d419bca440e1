package war

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// wander plays random moves on a small board. Only the first capture after a number of plies is played.
func wander(t testing.TB, plies, captureAfter int, visit func(*State)) {
	set, err := Game{}.ParseRules("game = 'war'\nbase = 'standard'\n[end]\nquiet_plies = 0\nrepetitions = 1000")
	if err != nil {
		t.Fatal(err)
	}
	start, err := set.SetUp("3IC/2I2/5/5/ci3 00000/00000/00000/00000/00000 b - 7")
	if err != nil {
		t.Fatal(err)
	}
	s, random := start.(*State), rand.New(rand.NewPCG(1, 1))
	for ply := 0; ply < plies; {
		moves := s.position.AppendMoves(nil)
		m := moves[random.IntN(len(moves))]
		next := newState(s.position.After(m), s, m)
		if m.Action() == rules.Attack {
			if ply < captureAfter || next.outcome.Over() {
				continue
			}
			captureAfter = plies
		}
		s = next
		visit(s)
		ply++
	}
}

func TestRepetitionsAreCountedOverLongQuietRuns(t *testing.T) {
	var run []uint64
	repeats, longest, captures := 0, 0, 0
	wander(t, 3000, 700, func(s *State) {
		run = append(run, s.previous.key)
		if s.position.Quiet() == 0 {
			run = nil
			captures++
		}
		want := 1
		for _, key := range run {
			if key == s.key {
				want++
			}
		}
		if got := s.timesSeen(); got != want || !slices.Equal(s.earlierKeys(), run) {
			t.Fatalf("after %d quiet plies: seen %d times, want %d", len(run), got, want)
		}
		repeats += want - 1
		longest = max(longest, len(run))
	})
	if repeats < 50 || longest < 8*summaryGap || captures != 1 {
		t.Errorf("the game had %d repeats, %d captures and a run of %d", repeats, captures, longest)
	}
}

// BenchmarkQuietRun plays runs of two lengths, in which a ply should take about as long.
func BenchmarkQuietRun(b *testing.B) {
	for _, plies := range []int{1000, game.MaxPlies} {
		b.Run(fmt.Sprint(plies), func(b *testing.B) {
			for b.Loop() {
				wander(b, plies, plies, func(*State) {})
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*plies), "ns/ply")
		})
	}
}
