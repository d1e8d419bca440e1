package stats_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"quarrel/internal/stats"
)

func TestWilsonAndNewcombeGiveTheTextbookValues(t *testing.T) {
	rate := stats.Wilson(81.0/263, 263)
	difference, _ := stats.Difference(stats.Wilson(56.0/70, 70), stats.Wilson(48.0/80, 80))
	got := fmt.Sprintf("%.4f %.4f %.4f %.4f", rate.Low, rate.High, difference.Low, difference.High)
	if got != "0.2553 0.3662 0.0524 0.3339" {
		t.Errorf("got %s", got)
	}
	if got := fmt.Sprint(stats.Holm([]float64{0.04, 0.01, 0.03, 0.005})); got != "[false true false true]" {
		t.Errorf("got %s", got)
	}
}

func TestADifferenceWhoseIntervalJustReachesZeroHasAPOfFivePercent(t *testing.T) {
	// The margins that face each other are 0.3 and 0.4, which combine to 0.5.
	a, b := stats.Interval{Value: 0.7, Low: 0.4, High: 0.8}, stats.Interval{Value: 0.2, Low: 0.1, High: 0.6}
	_, p := stats.Difference(a, b)
	near(t, "p", p, 0.05)
	_, p = stats.Difference(b, a)
	near(t, "p the other way around", p, 0.05)
}

func TestPercentilesLeaveOutTheOuterFivePercent(t *testing.T) {
	var resampled []float64
	for i := range 200 {
		resampled = append(resampled, float64(200-i))
	}
	if got := stats.Percentiles(90, resampled); got != (stats.Interval{Value: 90, Low: 5, High: 195}) {
		t.Errorf("got %+v", got)
	}
}

func TestAScoresIntervalCoversTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, chances := range [][2]float64{{0.5, 0}, {0.2, 0.65}, {0.85, 0.1}, {0.04, 0.9}} {
		covered := 0
		for range 2000 {
			var points, draws float64
			for range 150 {
				if roll := random.Float64(); roll < chances[0] {
					points++
				} else if roll < chances[0]+chances[1] {
					points, draws = points+0.5, draws+1
				}
			}
			if !stats.Score(points/150, draws/150, 150).Excludes(chances[0] + chances[1]/2) {
				covered++
			}
		}
		if covered < 1860 || covered > 1950 {
			t.Errorf("%v: covered %d times in 2000", chances, covered)
		}
	}
	if allDrawn := stats.Score(0.5, 1, 20); allDrawn.High < 0.55 || allDrawn.High > 0.7 {
		t.Errorf("twenty draws give %v", allDrawn)
	}
}
