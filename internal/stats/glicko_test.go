package stats_test

import (
	"math"
	"testing"

	"quarrel/internal/stats"
)

func TestGlickoGivesGlickmansExample(t *testing.T) {
	got := stats.Glicko{Rating: 1500, Deviation: 200, Volatility: 0.06}.After(0.5,
		stats.Bout{Opponent: stats.Glicko{Rating: 1400, Deviation: 30}, Score: 1},
		stats.Bout{Opponent: stats.Glicko{Rating: 1550, Deviation: 100}},
		stats.Bout{Opponent: stats.Glicko{Rating: 1700, Deviation: 300}})
	if math.Abs(got.Rating-1464.05) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 ||
		math.Abs(got.Volatility-0.059996) > 1e-6 {
		t.Errorf("got %+v", got)
	}
}
