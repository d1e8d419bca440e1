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

// Wilson estimates a rate.
func Wilson(hits, trials float64) Interval {
	if trials == 0 {
		return Interval{High: 1}
	}
	p, z2 := hits/trials, z95*z95/trials
	middle, margin := (p+z2/2)/(1+z2), math.Sqrt(z2*p*(1-p)+z2*z2/4)/(1+z2)
	return Interval{Value: p, Low: min(max(middle-margin, 0), p), High: max(min(middle+margin, 1), p)}
}

// Score estimates a share of points. Draws make a score vary less than a rate does, so this is Wilson's interval for
// as many more games as they are worth. Two decisive games are imagined, since all draws do not prove that all are.
func Score(points, draws, games float64) Interval {
	if games == 0 {
		return Interval{Value: 0.5, High: 1}
	}
	p := (points + 1) / (games + 2)
	worth := 1 / (1 - draws/(games+2)/(4*p*(1-p)))
	interval := Wilson(points*worth, games*worth)
	interval.Value = points / games
	interval.Low, interval.High = min(interval.Low, interval.Value), max(interval.High, interval.Value)
	return interval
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

// Difference estimates a − b for independent estimates, by Newcombe's method. p is the chance of so large a one
// where there is none.
func Difference(a, b Interval) (difference Interval, p float64) {
	d := a.Value - b.Value
	below, above := math.Hypot(a.Value-a.Low, b.High-b.Value), math.Hypot(a.High-a.Value, b.Value-b.Low)
	towardsZero := below
	if d < 0 {
		towardsZero = above
	}
	if p = 1; d != 0 {
		p = 2 * distuv.UnitNormal.CDF(-z95*math.Abs(d)/towardsZero)
	}
	return Interval{Value: d, Low: d - below, High: d + above}, p
}

// Holm says which of many p-values stand, so that the chance of any false one is 5% at most.
func Holm(ps []float64) []bool {
	sorted, bar := slices.Sorted(slices.Values(ps)), -1.0
	for i, p := range sorted {
		if p > 0.05/float64(len(ps)-i) {
			break
		}
		bar = p
	}
	stands := make([]bool, len(ps))
	for i, p := range ps {
		stands[i] = p <= bar
	}
	return stands
}
