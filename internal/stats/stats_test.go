package stats_test

import (
	"encoding/json"
	"math"
	"testing"

	"quarrel/internal/stats"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 0.01*math.Abs(want)) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

// The expected values are those of fastchess's tests.
func TestLLR(t *testing.T) {
	for _, c := range []struct {
		pairs stats.Pairs
		test  stats.SPRT
		want  float64
	}{
		{stats.Pairs{365, 16618, 36229, 16974, 390}, stats.SPRT{Elo1: 2}, 2.25},
		{stats.Pairs{127, 4883, 10712, 5150, 104}, stats.SPRT{Elo0: -1.75, Elo1: 0.25}, 3.01},
		{stats.Pairs{0, 0, 0, 0, 5550}, stats.SPRT{Elo1: 5}, 111.82},
		{stats.Pairs{223, 9863, 21279, 10037, 246}, stats.SPRT{Elo0: 0.5, Elo1: 2.5, Logistic: true}, -3.07},
		{stats.Pairs{871, 26175, 55983, 26678, 821}, stats.SPRT{Elo1: 2, Logistic: true}, -4.98},
	} {
		near(t, "LLR", c.test.LLR(stats.PairSample{Pairs: c.pairs}), c.want)
	}
}

func TestTheBoundsAreWalds(t *testing.T) {
	low, high := stats.SPRT{Alpha: 0.05, Beta: 0.1}.Bounds()
	near(t, "the lower bound", low, -2.25)
	near(t, "the upper bound", high, 2.89)
}

func TestElo(t *testing.T) {
	pairs := stats.PairSample{Pairs: stats.Pairs{332, 433, 498, 333, 334}}
	elo, normalized := pairs.Elo(), pairs.NormalizedElo()
	near(t, "Elo", elo.Value, -8.64)
	near(t, "its margin", (*elo.High-*elo.Low)/2, 10.33)
	near(t, "normalized Elo", normalized.Value, -9.17)
	near(t, "its margin", (*normalized.High-*normalized.Low)/2, 10.96)
	near(t, "superiority", pairs.Superiority(), 0.0505)
}

func TestSweepsAndAllDrawsAreFiniteAndEndAnSPRT(t *testing.T) {
	for score, want := range map[int]stats.Decision{0: stats.AcceptH0, 2: stats.AcceptH0, 4: stats.AcceptH1} {
		var pairs stats.PairSample
		pairs.Pairs[score] = 10
		elo := pairs.Elo()
		if _, err := json.Marshal([]any{elo, pairs.NormalizedElo(), pairs.Superiority()}); err != nil {
			t.Errorf("%v: %v", pairs, err)
		}
		if (elo.Low == nil) != (score == 0) || (elo.High == nil) != (score == 4) ||
			elo.Low != nil && *elo.Low >= elo.Value || elo.High != nil && *elo.High <= elo.Value {
			t.Errorf("%v gives %+v", pairs, elo)
		}
		for _, logistic := range []bool{false, true} {
			test := stats.SPRT{Elo1: 5, Alpha: 0.05, Beta: 0.05, Logistic: logistic}
			pairs.Pairs[score] = 1
			for test.Decide(pairs) == stats.Undecided && pairs.Pairs[score] < 20_000 {
				pairs.Pairs[score] += 50
			}
			if got := test.Decide(pairs); got != want {
				t.Errorf("%v, logistic %t: got %s, want %s", pairs, logistic, got, want)
			}
		}
	}
}

func TestAllDrawsBetweenEvenBoundsStall(t *testing.T) {
	draws := stats.PairSample{Pairs: stats.Pairs{2: 500}}
	if !(stats.SPRT{Elo0: -5, Elo1: 5}).Stalled(draws) || (stats.SPRT{Elo1: 5}).Stalled(draws) {
		t.Error("only the test with even bounds can never end")
	}
}

func TestRepeatsCountInTheSharesAndNotInTheSize(t *testing.T) {
	// Both have the same shares, and 40 distinct pairs.
	fresh := stats.PairSample{Pairs: stats.Pairs{2, 4, 10, 8, 16}}
	repeating := stats.PairSample{Pairs: stats.Pairs{20, 40, 100, 80, 160}, Repeated: 360}
	test := stats.SPRT{Elo1: 20}
	near(t, "Elo", repeating.Elo().Value, stats.Elo(0.7))
	near(t, "its lower bound", *repeating.Elo().Low, *fresh.Elo().Low)
	near(t, "its upper bound", *repeating.Elo().High, *fresh.Elo().High)
	near(t, "the lower bound of normalized Elo", *repeating.NormalizedElo().Low, *fresh.NormalizedElo().Low)
	near(t, "the doubt of superiority", 1-repeating.Superiority(), 1-fresh.Superiority())
	near(t, "LLR", test.LLR(repeating), test.LLR(fresh))
}

func TestDigitsFollowTheMargin(t *testing.T) {
	for width, want := range map[float64]string{0: "0", 0.05: "-0.04", 0.75: "0.0", 1.9: "0.0", 2.1: "0", 300: "0"} {
		if got := stats.Fixed(-0.04, stats.Interval{High: width}.Decimals()); got != want {
			t.Errorf("with a width of %g: got %s, want %s", width, got, want)
		}
	}
}
