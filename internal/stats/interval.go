package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Interval is a value with the bounds that hold the truth 95% of the time.
type Interval struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Excludes reports whether a value lies outside the interval.
func (i Interval) Excludes(value float64) bool { return value < i.Low || value > i.High }

// Wilson gives a rate its interval, for a sample of some size.
func Wilson(rate, size float64) Interval {
	if size == 0 {
		return Interval{Value: rate, High: 1}
	}
	z2 := z95 * z95 / size
	middle := (rate + z2/2) / (1 + z2)
	margin := math.Sqrt(z2*rate*(1-rate)+z2*z2/4) / (1 + z2)
	return Interval{Value: rate, Low: min(max(middle-margin, 0), rate), High: max(min(middle+margin, 1), rate)}
}

// Score gives a share of points its interval. Draws make a score vary less than a rate does, so this is Wilson's
// interval for a sample that is larger by the ratio of the two variances. That ratio is worked out with one more win
// and one more loss, because a sample of nothing but draws does not prove that every game is drawn.
func Score(score, drawRate, size float64) Interval {
	p := (score*size + 1) / (size + 2)
	drawn := drawRate * size / (size + 2)
	return Wilson(score, size/(1-drawn/(4*p*(1-p))))
}

// Mean gives the mean of at least two values its interval, by Student's t.
func Mean(values []float64) Interval {
	size := float64(len(values))
	mean, deviation := stat.MeanStdDev(values, nil)
	margin := distuv.StudentsT{Sigma: 1, Nu: size - 1}.Quantile(0.975) * deviation / math.Sqrt(size)
	return Interval{Value: mean, Low: mean - margin, High: mean + margin}
}

// Percentiles gives a value the interval of its resampled values, which it sorts.
func Percentiles(value float64, resampled []float64) Interval {
	if len(resampled) == 0 {
		return Interval{value, value, value}
	}
	slices.Sort(resampled)
	at := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, resampled, nil) }
	return Interval{Value: value, Low: min(at(0.025), value), High: max(at(0.975), value)}
}

// Difference estimates a − b for independent estimates, by Newcombe's method. p is the chance of so large a
// difference if the true values are equal.
func Difference(a, b Interval) (difference Interval, p float64) {
	d := a.Value - b.Value
	below := math.Hypot(a.Value-a.Low, b.High-b.Value)
	above := math.Hypot(a.High-a.Value, b.Value-b.Low)
	towardsZero := below
	if d < 0 {
		towardsZero = above
	}
	p = 1
	if d != 0 {
		p = 2 * distuv.UnitNormal.CDF(-z95*math.Abs(d)/towardsZero)
	}
	return Interval{Value: d, Low: d - below, High: d + above}, p
}

// Holm says which of many p-values are significant by Holm's method, which keeps the chance of any false finding to 5%.
func Holm(ps []float64) []bool {
	sorted := slices.Sorted(slices.Values(ps))
	threshold := -1.0
	for i, p := range sorted {
		if p > 0.05/float64(len(ps)-i) {
			break
		}
		threshold = p
	}
	significant := make([]bool, len(ps))
	for i, p := range ps {
		significant[i] = p <= threshold
	}
	return significant
}
