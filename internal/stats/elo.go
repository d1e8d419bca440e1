// Package stats holds the statistics of matches and studies.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// z95 is how many standard deviations from the mean hold 95% of a normal distribution.
	z95 = 1.959964
	// normalizedScale turns a score's distance from a half, in deviations, into normalized Elo.
	normalizedScale = 800 / math.Ln10
)

// Pairs counts pairs of games by their score: 0, ¼, ½, ¾ and 1.
type Pairs [5]int

// shares is a distribution over the scores of a pair.
type shares [5]float64

func pairScore(i int) float64 { return float64(i) / 4 }

func (s shares) moments() (mean, deviation float64) {
	var variance float64
	for i, share := range s {
		mean += share * pairScore(i)
	}
	for i, share := range s {
		variance += share * (pairScore(i) - mean) * (pairScore(i) - mean)
	}
	return mean, math.Sqrt(variance)
}

// observed returns the shares of the counts, where a count of 0 is replaced by floor.
func (p Pairs) observed(floor float64) (s shares, total float64) {
	for i, count := range p {
		s[i] = max(float64(count), floor)
		total += s[i]
	}
	for i := range s {
		s[i] /= total
	}
	return s, total
}

// Count is the number of pairs.
func (p Pairs) Count() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// Estimate is a value with its 95% interval. A bound is nil where the games set none.
type Estimate struct {
	Value float64  `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

// Elo is the difference in rating at which a score is expected.
func Elo(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

func eloBound(score float64) *float64 {
	if score <= 0 || score >= 1 {
		return nil
	}
	return new(Elo(score))
}

// Elo estimates the difference in rating. If one bot wins every game, its Elo is infinite, so the
// value is worked out as if one game had been drawn.
func (p Pairs) Elo() Estimate {
	if p.Count() == 0 {
		return Estimate{}
	}
	s, n := p.observed(0)
	mean, deviation := s.moments()
	margin := z95 * deviation / math.Sqrt(n)
	low, high := mean-margin, mean+margin
	if deviation == 0 {
		// Every pair scored alike. With 95% confidence, other scores make up no more than this share.
		other := 1 - math.Pow(0.05, 1/n)
		low, high = mean*(1-other), mean*(1-other)+other
	}
	oneDraw := 1 / (4 * n)
	if mean == 1 {
		high = 1
	}
	return Estimate{Value: Elo(min(max(mean, oneDraw), 1-oneDraw)), Low: eloBound(low), High: eloBound(high)}
}

// NormalizedElo estimates the difference on a scale that does not depend on the rate of draws.
// It is nil where all pairs scored alike.
func (p Pairs) NormalizedElo() *Estimate {
	s, n := p.observed(0)
	mean, deviation := s.moments()
	if n == 0 || deviation == 0 {
		return nil
	}
	value := normalizedScale * (mean - 0.5) / (math.Sqrt2 * deviation)
	margin := normalizedScale * z95 / math.Sqrt(2*n)
	return &Estimate{Value: value, Low: new(value - margin), High: new(value + margin)}
}

// Superiority is the likelihood that the first bot is the stronger.
func (p Pairs) Superiority() float64 {
	s, n := p.observed(0)
	mean, deviation := s.moments()
	switch {
	case n == 0 || mean == 0.5:
		return 0.5
	case deviation == 0:
		// The sign test: equal bots put all n pairs on one given side with a chance of 2⁻ⁿ.
		return 0.5 + math.Copysign(0.5-math.Exp2(-n-1), mean-0.5)
	default:
		return distuv.UnitNormal.CDF((mean - 0.5) * math.Sqrt(n) / deviation)
	}
}
