package metrics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"quarrel/internal/game/metrics"
	"quarrel/internal/stats"
)

func TestResampledIntervalsCoverTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const runs = 200
	means, worths := 0, 0
	for range runs {
		var sample metrics.Sample
		for range 120 {
			// All positions of a game share its result, so only resampling whole games is honest.
			traits := []int8{int8(random.IntN(5) - 2), int8(random.IntN(3) - 1)}
			points := 0.0
			if random.Float64() < 1/(1+math.Exp(-0.5*float64(traits[0])-1.5*float64(traits[1]))) {
				points = 1
			}
			counts := map[string]float64{"length": 40 * random.ExpFloat64()}
			sample.Add(metrics.Observation{Counts: counts, Traits: [][]int8{traits, traits, traits, traits}}, points)
		}
		if !sample.Ratio("length", metrics.Games).Excludes(40) {
			means++
		}
		weights, resampled := metrics.Regress(2, &sample)
		var ratios []float64
		for _, w := range resampled {
			ratios = append(ratios, w[1]/w[0])
		}
		if !stats.Percentiles(weights[1]/weights[0], ratios).Excludes(3) {
			worths++
		}
	}
	if min(means, worths) < 0.9*runs || max(means, worths) > 0.99*runs {
		t.Errorf("of %d intervals, %d cover the mean and %d the ratio of weights", runs, means, worths)
	}
}
