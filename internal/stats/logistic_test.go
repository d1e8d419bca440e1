package stats_test

import (
	"math"
	"slices"
	"testing"

	"quarrel/internal/stats"
)

// group makes 4,000 rows with the same inputs and the same share of wins.
func group(share float32, x ...int8) []stats.Row {
	return slices.Repeat([]stats.Row{{X: x, Y: share}}, 4000)
}

func TestLogisticFindsTheLogOdds(t *testing.T) {
	groups := [][]stats.Row{group(0.74, 1, 0, 0), group(0.76, 1, 0, 0), group(0.1, 0, -1, 0)}
	weights, resampled := stats.Logistic(3, groups, [][]float64{{2, 0, 1}})
	near(t, "the first weight", weights[0], math.Log(0.75/0.25))
	near(t, "the second weight", weights[1], math.Log(0.9/0.1))
	near(t, "the weight of an empty column", weights[2], 0)
	near(t, "the first weight without the second group", resampled[0][0], math.Log(0.74/0.26))
}
