package stats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"quarrel/internal/stats"
)

// bounds holds the intervals that have been worked out, with an infinity where there is no bound.
type bounds map[stats.Pairs][2]float64

func (b bounds) of(pairs stats.Pairs) (low, high float64) {
	if known, ok := b[pairs]; ok {
		return known[0], known[1]
	}
	elo := stats.PairSample{Pairs: pairs}.Elo()
	low, high = math.Inf(-1), math.Inf(1)
	if elo.Low != nil {
		low = *elo.Low
	}
	if elo.High != nil {
		high = *elo.High
	}
	b[pairs] = [2]float64{low, high}
	return low, high
}

func (b bounds) cover(pairs stats.Pairs, score float64) bool {
	low, high := b.of(pairs)
	return low <= stats.Elo(score) && stats.Elo(score) <= high
}

// allResults lists every result that some pairs can have.
func allResults(n int) (all []stats.Pairs) {
	for a := 0; a <= n; a++ {
		for b := 0; a+b <= n; b++ {
			for c := 0; a+b+c <= n; c++ {
				for d := 0; a+b+c+d <= n; d++ {
					all = append(all, stats.Pairs{a, b, c, d, n - a - b - c - d})
				}
			}
		}
	}
	return all
}

// independentGames is the chance of each score of a pair, if draws make up some part of the most that they can.
func independentGames(score, drawPart float64) [5]float64 {
	draw := drawPart * 2 * (1 - score)
	win, loss := score-draw/2, 1-score-draw/2
	return [5]float64{loss * loss, 2 * loss * draw, 2*win*loss + draw*draw, 2 * win * draw, win * win}
}

// models gives the chance of each score of a pair, for several ways in which a true score can come about.
func models(score float64) map[string][5]float64 {
	return map[string][5]float64{
		"no draws":                  independentGames(score, 0),
		"some draws":                independentGames(score, 0.4),
		"many draws":                independentGames(score, 0.9),
		"openings that suit a bot":  {0: 1 - score, 4: score},
		"openings that suit a seat": {2: 2 - 2*score, 4: 2*score - 1},
	}
}

// chanceOf is the multinomial chance of a result.
func chanceOf(pairs stats.Pairs, chances [5]float64) float64 {
	chance, drawn := 1.0, 0
	for i, count := range pairs {
		for k := range count {
			drawn++
			chance *= chances[i] * float64(drawn) / float64(k+1)
		}
	}
	return chance
}

const leastCoverage = 0.93

func TestShortMatchesCoverTheTruth(t *testing.T) {
	known := bounds{}
	for n := 5; n <= 10; n++ {
		results := allResults(n)
		for percent := 50; percent <= 99; percent++ {
			score := float64(percent) / 100
			for name, chances := range models(score) {
				coverage := 0.0
				for _, pairs := range results {
					if known.cover(pairs, score) {
						coverage += chanceOf(pairs, chances)
					}
				}
				if coverage < leastCoverage || coverage > 1+1e-9 {
					t.Errorf("%d games at %d%%, with %s: the coverage is %.3f", 2*n, percent, name, coverage)
				}
			}
		}
	}
}

// Results vary the most where a bot wins or loses both games of every pair, and there the coverage is the lowest.
func TestPairsThatAreWonOrLostWholeCoverTheTruth(t *testing.T) {
	known := bounds{}
	for _, n := range []int{5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 32, 40, 50, 75, 100, 150, 300} {
		for permille := 500; permille <= 990; permille += 5 {
			wins := distuv.Binomial{N: float64(n), P: float64(permille) / 1000}
			coverage := 0.0
			for won := range n + 1 {
				if known.cover(stats.Pairs{0: n - won, 4: won}, wins.P) {
					coverage += wins.Prob(float64(won))
				}
			}
			if coverage < leastCoverage {
				t.Errorf("%d games at %g: the coverage is %.3f", 2*n, wins.P, coverage)
			}
		}
	}
}

func TestLongerMatchesCoverTheTruth(t *testing.T) {
	const matches = 1000
	source, known := rand.NewPCG(1, 2), bounds{}
	for _, n := range []int{20, 50, 200} {
		for _, score := range []float64{0.5, 0.75, 0.97, 0.99} {
			for _, drawPart := range []float64{0, 0.6} {
				chances := independentGames(score, drawPart)
				pairScores := distuv.NewCategorical(chances[:], source)
				covered := 0.0
				for range matches {
					var pairs stats.Pairs
					for range n {
						pairs[int(pairScores.Rand())]++
					}
					if known.cover(pairs, score) {
						covered++
					}
				}
				// A long, close match must not get a wider interval than it needs.
				tooWide := n == 200 && score == 0.5 && covered/matches > 0.97
				if covered/matches < leastCoverage || tooWide {
					t.Errorf("%d games at %g, with draws %g: the coverage is %g", 2*n, score, drawPart, covered/matches)
				}
			}
		}
	}
}

func TestABetterResultNeverGetsAWorseBound(t *testing.T) {
	known := bounds{}
	for n := 1; n <= 8; n++ {
		for _, pairs := range allResults(n) {
			low, high := known.of(pairs)
			value := stats.PairSample{Pairs: pairs}.Elo().Value
			oneSided := math.IsInf(low, 0) == (pairs[0] == n) && math.IsInf(high, 0) == (pairs[4] == n)
			if !(low < value && value < high) || !oneSided {
				t.Errorf("%v gives %g, from %g to %g", pairs, value, low, high)
			}
			for _, better := range improvements(pairs) {
				if betterLow, betterHigh := known.of(better); betterLow < low || betterHigh < high {
					t.Errorf("%v gives %g to %g, and %v %g to %g", pairs, low, high, better, betterLow, betterHigh)
				}
			}
		}
	}
}

// improvements lists the results with half a point more in one pair, and the one with a further pair that was won.
func improvements(pairs stats.Pairs) (all []stats.Pairs) {
	for i := range 4 {
		if pairs[i] > 0 {
			better := pairs
			better[i]--
			better[i+1]++
			all = append(all, better)
		}
	}
	pairs[4]++
	return append(all, pairs)
}

func TestNormalizedEloCoversTheTruthOfAOneSidedMatch(t *testing.T) {
	for _, n := range []int{5, 50} {
		for _, score := range []float64{0.5, 0.75, 0.9, 0.97} {
			truth := 800 / math.Ln10 * (score - 0.5) / math.Sqrt(score*(1-score))
			var covered, stated float64
			for won := range n + 1 {
				for lost := range n - won + 1 {
					pairs := stats.Pairs{0: lost, 2: n - won - lost, 4: won}
					elo := stats.PairSample{Pairs: pairs}.NormalizedElo()
					if elo == nil {
						continue
					}
					chance := chanceOf(pairs, independentGames(score, 0))
					stated += chance
					if *elo.Low <= truth && truth <= *elo.High {
						covered += chance
					}
				}
			}
			if stated-covered > 1-leastCoverage {
				t.Errorf("%d games at %g: the interval misses with a chance of %.3f", 2*n, score, stated-covered)
			}
		}
	}
}
