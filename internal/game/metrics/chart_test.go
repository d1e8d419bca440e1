package metrics_test

import (
	"testing"

	"quarrel/internal/game/metrics"
	"quarrel/internal/stats"
)

func TestAFigureHasOnlyTheDigitsThatItsIntervalSupports(t *testing.T) {
	interval := func(value, low, high float64) stats.Interval {
		return stats.Interval{Value: value, Low: low, High: high}
	}
	for want, figure := range map[string]metrics.Figure{
		"100.0% (99.2 to 100.0%)": metrics.Share("", stats.Wilson(1, 508)),
		"48% (45 to 51%)":         metrics.Share("", stats.Wilson(0.482, 1000)),
		"48.2% (47.9 to 48.5%)":   metrics.Share("", stats.Wilson(0.482, 100_000)),
		"0% (0 to 4%)":            metrics.Share("", stats.Wilson(0, 100)),
		"<1% (0 to 2%)":           metrics.Share("", stats.Wilson(0.004, 250)),
		">99% (98 to 100%)":       metrics.Share("", stats.Wilson(0.996, 250)),
		"0% (−4 to 4%)":           metrics.Share("", interval(0.002, -0.04, 0.044)),
		"0 (−3 to 3)":             metrics.Number("", interval(-0.2, -3.1, 2.7)),
		"0.002 (0.000 to 0.004)":  metrics.Number("", interval(0.002, 0, 0.004)),
		"1":                       metrics.Number("", interval(1, 1, 1+1e-15)),
	} {
		if got := figure.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAClearFigureDoesNotSeemToReachItsNominalValue(t *testing.T) {
	score := metrics.AgainstEven(metrics.Share("", stats.Interval{Value: 0.479, Low: 0.459, High: 0.498}))
	score.Clear = true
	if got := score.String(); got != "48% (46 to 49.8%)" {
		t.Error("got", got)
	}
}
