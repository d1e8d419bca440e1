package report

import (
	"fmt"
	"math"
	"strconv"

	"quarrel/internal/game/metrics"
)

// axis spans a chart's figures in round steps.
type axis struct {
	low, high float64
	Ticks     []tick
}

type tick struct {
	Value float64
	Label string
}

func axisOf(chart metrics.Chart) axis {
	low, high := rangeOf(chart.Figures)
	step := roundStep(low, high)
	const roundingError = 1e-9
	first := math.Floor(low / step)
	last := max(math.Ceil(high/step-roundingError), 1)
	a := axis{low: first * step, high: last * step}
	for i := first; i <= last; i++ {
		label := strconv.FormatFloat(i*step, 'f', -1, 32)
		if chart.Figures[0].Share {
			label = strconv.FormatFloat(100*i*step, 'f', -1, 32) + "%"
		}
		a.Ticks = append(a.Ticks, tick{i * step, label})
	}
	return a
}

// rangeOf covers 0, every interval and every nominal value. Scores get their whole scale.
func rangeOf(figures []metrics.Figure) (low, high float64) {
	for _, f := range figures {
		nominal := f.Value
		if f.Nominal != nil {
			nominal = *f.Nominal
		}
		low = min(low, f.Low, nominal)
		high = max(high, f.High, nominal)
		if f.Share && f.Nominal != nil {
			high = 1
		}
	}
	return low, high
}

// roundStep divides a range into five parts or a few less.
func roundStep(low, high float64) float64 {
	fifth := max(high-low, 1e-3) / 5
	power := math.Pow(10, math.Floor(math.Log10(fifth)))
	for _, factor := range []float64{1, 2, 2.5, 5} {
		// Steps of 20% would leave a score's axis without a tick at 50%.
		missesEven := factor == 2 && high == 1
		if factor*power >= fifth && !missesEven {
			return factor * power
		}
	}
	return 10 * power
}

// X is a value's place across a row.
func (a axis) X(value float64) string { return fmt.Sprintf("%.2f%%", 100*(value-a.low)/(a.high-a.low)) }

// Y is a value's place down a plot of 200 units, to a tenth of a unit.
func (a axis) Y(value float64) float64 { return math.Round(2000*(a.high-value)/(a.high-a.low)) / 10 }
