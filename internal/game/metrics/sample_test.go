package metrics_test

import (
	"math"
	"math/rand/v2"
	"slices"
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

func TestRepeatsCountInEveryEstimateAndNarrowNone(t *testing.T) {
	// There are 100 different games. In the second sample, each comes up nine times.
	random := rand.New(rand.NewPCG(1, 1))
	observe := func(number int) (metrics.Observation, float64) {
		won := float64(number % 2)
		counts := map[string]float64{"length": float64(number), "won": won}
		// The trait agrees with the result in four games of five.
		trait := int8(2*won - 1)
		if number%5 == 0 {
			trait = -trait
		}
		return metrics.Observation{Counts: counts, Traits: [][]int8{{trait}}}, won
	}
	var once, often metrics.Sample
	for number := range 100 {
		once.Add(observe(number))
		often.Add(observe(number))
	}
	for _, repeat := range random.Perm(800) {
		often.AddRepeat(observe(repeat % 100))
	}
	for name, estimate := range map[string]func(*metrics.Sample) stats.Interval{
		"rate":  func(s *metrics.Sample) stats.Interval { return s.Rate("won", metrics.Games) },
		"score": func(s *metrics.Sample) stats.Interval { return s.Score("won") },
		"ratio": func(s *metrics.Sample) stats.Interval { return s.Ratio("length", metrics.Games) },
		"weight": func(s *metrics.Sample) stats.Interval {
			weights, resampled := metrics.Regress(1, s)
			return stats.Percentiles(weights[0], slices.Concat(resampled...))
		},
	} {
		want, got := estimate(&once), estimate(&often)
		if width := (got.High - got.Low) / (want.High - want.Low); width < 0.8 || width > 1.25 {
			t.Errorf("the %s is %+v, and with repeats %+v", name, want, got)
		}
	}
	for range 100 {
		often.AddRepeat(observe(99))
	}
	if often.Score("won").Value != 0.55 || often.Ratio("length", metrics.Games).Value != 54.45 {
		t.Error("got", often.Score("won"), often.Ratio("length", metrics.Games))
	}
}
