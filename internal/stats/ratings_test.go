package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"quarrel/internal/stats"
)

func meeting(a, b int, pairs stats.Pairs) stats.Meeting {
	return stats.Meeting{Players: [2]int{a, b}, Sample: stats.PairSample{Pairs: pairs}}
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 0.02) {
		t.Errorf("%s is %.3f, want %.3f", what, got, want)
	}
}

// Strengths of 4, 2 and 1 expect exactly 2/3, 4/5 and 2/3, and doubling a strength is 120.41 Elo.
func TestScoresThatFitTheModelGiveItsRatings(t *testing.T) {
	got := stats.FitRatings(3, []stats.Meeting{
		meeting(0, 1, stats.Pairs{0: 10, 4: 20}),
		meeting(0, 2, stats.Pairs{2: 4, 4: 6}),
		meeting(1, 2, stats.Pairs{2: 2, 4: 1}),
	})
	for i, want := range []float64{120.41, 0, -120.41} {
		wantNear(t, "a rating", got[i].Value, want)
	}
}

// These were worked out by Zermelo's iteration, and the margins by nudging each pairing's points and fitting again.
func TestAJointFitHasItsWorkedValues(t *testing.T) {
	got := stats.FitRatings(4, []stats.Meeting{
		meeting(0, 1, stats.Pairs{5, 10, 20, 25, 15}),
		meeting(0, 2, stats.Pairs{2, 3, 10, 15, 20}),
		meeting(1, 2, stats.Pairs{4, 6, 12, 10, 8}),
		meeting(1, 3, stats.Pairs{0, 1, 4, 10, 25}),
		meeting(2, 3, stats.Pairs{3, 2, 10, 5, 10}),
	})
	margins := []float64{35.01, 29.31, 35.97, 50.38}
	for i, want := range []float64{150.68, 66.76, -28.57, -188.87} {
		wantNear(t, "a rating", got[i].Value, want)
		wantNear(t, "a lower bound", *got[i].Low, want-margins[i])
		wantNear(t, "an upper bound", *got[i].High, want+margins[i])
	}
}

func TestAGauntletKeepsEachPairingsElo(t *testing.T) {
	meetings := []stats.Meeting{meeting(0, 1, stats.Pairs{1, 2, 3, 4, 9}), meeting(0, 2, stats.Pairs{900, 5, 0, 0, 1})}
	got := stats.FitRatings(3, meetings)
	for i, m := range meetings {
		wantNear(t, "a gap", got[0].Value-got[i+1].Value, m.Sample.Elo().Value)
	}
}

func TestSweepsAndMissingGamesSetNoBounds(t *testing.T) {
	const winner, a, b, loser, beatenByWinner, absent = 0, 1, 2, 3, 4, 5
	sweep := stats.Pairs{4: 10}
	got := stats.FitRatings(6, []stats.Meeting{
		meeting(winner, a, sweep), meeting(a, b, stats.Pairs{2: 10}), meeting(b, loser, sweep),
		meeting(winner, beatenByWinner, sweep), meeting(a, absent, stats.Pairs{}),
	})
	for i, want := range [][2]bool{{true, false}, {true, true}, {true, true}, {false, true}, {}, {}} {
		if bounds := [2]bool{got[i].Low != nil, got[i].High != nil}; bounds != want || math.IsNaN(got[i].Value) {
			t.Errorf("player %d: %+v", i, got[i])
		}
	}
	wantNear(t, "the winner's gap", got[winner].Value-got[a].Value, stats.PairSample{Pairs: sweep}.Elo().Value)
	wantNear(t, "the group's mean", got[a].Value+got[b].Value, 0)
	if none := stats.FitRatings(3, nil); none[1] != (stats.Estimate{}) {
		t.Errorf("without games: %+v", none)
	}
}

func TestRepeatedPairsNarrowNoRating(t *testing.T) {
	once := stats.PairSample{Pairs: stats.Pairs{1, 2, 3, 4, 5}}
	tenTimes := stats.PairSample{Pairs: stats.Pairs{10, 20, 30, 40, 50}, Repeated: 135}
	for _, rate := range []func(stats.PairSample) stats.Estimate{
		func(s stats.PairSample) stats.Estimate { return stats.Performance([]stats.Trial{{Sample: s}}) },
		func(s stats.PairSample) stats.Estimate {
			return stats.FitRatings(2, []stats.Meeting{{Players: [2]int{0, 1}, Sample: s}})[0]
		},
	} {
		wantNear(t, "the lower bound", *rate(tenTimes).Low, *rate(once).Low)
	}
}

// simulate plays pairs between players of some difference in rating.
func simulate(source rand.Source, model string, elo float64, n int) stats.PairSample {
	chances := models(stats.Expected(math.Abs(elo)))[model]
	if elo < 0 {
		slices.Reverse(chances[:])
	}
	scores := distuv.NewCategorical(chances[:], source)
	var sample stats.PairSample
	for range n {
		sample.Pairs[int(scores.Rand())]++
	}
	return sample
}

func holds(e stats.Estimate, truth float64) bool {
	return (e.Low == nil || *e.Low <= truth) && (e.High == nil || truth <= *e.High)
}

const simulations = 3000

func TestJointRatingsCoverTheTruth(t *testing.T) {
	source, truth := rand.NewPCG(1, 2), []float64{200, 30, -50, -180}
	for model := range models(0.5) {
		source.Seed(1, 2)
		for _, n := range []int{10, 50} {
			covered := 0.0
			for range simulations {
				var meetings []stats.Meeting
				for a := range truth {
					for b := range a {
						sample := simulate(source, model, truth[a]-truth[b], n)
						meetings = append(meetings, stats.Meeting{Players: [2]int{a, b}, Sample: sample})
					}
				}
				for i, rating := range stats.FitRatings(len(truth), meetings) {
					if holds(rating, truth[i]) {
						covered += 1.0 / simulations / 4
					}
				}
			}
			if tooWide := n == 50 && covered > 0.98; covered < leastCoverage || tooWide {
				t.Errorf("%s, %d games a pairing: %.3f", model, 2*n, covered)
			}
		}
	}
}

func TestAPerformanceCoversTheTruth(t *testing.T) {
	source := rand.NewPCG(1, 2)
	for model := range models(0.5) {
		source.Seed(1, 2)
		for _, n := range []int{5, 50} {
			for _, truth := range []float64{1000, 1150, 1700} {
				covered := 0.0
				for range simulations {
					var trials []stats.Trial
					for _, opponent := range []float64{1000, 1300} {
						sample := simulate(source, model, truth-opponent, n)
						trials = append(trials, stats.Trial{Opponent: opponent, Sample: sample})
					}
					if holds(stats.Performance(trials), truth) {
						covered += 1.0 / simulations
					}
				}
				if covered < leastCoverage {
					t.Errorf("%s, %d games at %g: %.3f", model, 4*n, truth, covered)
				}
			}
		}
	}
}

func TestAPerformanceHasItsWorkedValues(t *testing.T) {
	// Against one opponent, 75% is 190.85 Elo. With the variance of independent games, the interval is Wilson's,
	// for a sample that is smaller by the allowance for an uncertain variance.
	pairs := stats.Pairs{0: 4, 2: 24, 4: 36}
	got := stats.Performance([]stats.Trial{{Opponent: 1000, Sample: stats.PairSample{Pairs: pairs}}})
	wilson := stats.Wilson(0.75, 128/(1+0.75/13))
	wantNear(t, "the rating", got.Value, 1190.85)
	wantNear(t, "the lower bound", *got.Low, 1000+stats.Elo(wilson.Low))
	wantNear(t, "the upper bound", *got.High, 1000+stats.Elo(wilson.High))

	lost := stats.Performance([]stats.Trial{{Opponent: 400, Sample: stats.PairSample{Pairs: stats.Pairs{0: 10}}}})
	if lost.Low != nil || *lost.High < lost.Value || *lost.High > 400 {
		t.Errorf("all games lost: %+v", lost)
	}
}
