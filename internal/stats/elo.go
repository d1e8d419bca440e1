// Package stats holds the statistics of matches and studies.
package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// z95 is how many standard deviations from the mean hold 95% of a normal distribution.
	z95 = 1.959964
	// normalizedScale turns a score's distance from a half, in deviations, into normalized Elo.
	normalizedScale = 800 / math.Ln10
	eloPerLogit     = 400 / math.Ln10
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

// Count is the number of pairs.
func (p Pairs) Count() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// score is the mean score. It is summed in whole numbers, so that an even match gives exactly a half.
func (p Pairs) score() float64 { return float64(p[1]+2*p[2]+3*p[3]+4*p[4]) / float64(4*p.Count()) }

// finiteScore is the score, but takes a sweep as if one game had been drawn.
func (p Pairs) finiteScore() float64 {
	oneDraw := 1 / float64(4*p.Count())
	return min(max(p.score(), oneDraw), 1-oneDraw)
}

// PairSample is the pairs that two bots have played.
//
// A pair that repeats an earlier one counts in the frequencies, since it is that much more likely. It does not add to
// the sample's size, so that bots which always play alike cannot narrow an interval or decide a test.
type PairSample struct {
	Pairs    Pairs // with the repeats
	Repeated int
}

// Size is the number of distinct pairs.
func (s PairSample) Size() int { return s.Pairs.Count() - s.Repeated }

// weights is a count for each score of a pair, which need not be whole.
type weights [5]float64

// weights scales the counts so that they add up to the sample's size.
func (s PairSample) weights() (w weights) {
	for i, count := range s.Pairs {
		w[i] = float64(count) * float64(s.Size()) / float64(max(s.Pairs.Count(), 1))
	}
	return w
}

func (w weights) shares() (s shares, total float64) {
	total = floats.Sum(w[:])
	for i := range s {
		s[i] = w[i] / total
	}
	return s, total
}

// deviation is the standard deviation of a pair's score.
func (s PairSample) deviation() float64 {
	observed, _ := s.weights().shares()
	_, deviation := observed.moments()
	return deviation
}

// Estimate is a value with its 95% interval. A bound is nil where the games set none.
type Estimate struct {
	Value float64  `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

// Elo is the difference in rating at which a score is expected.
func Elo(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

// Expected is the score that a difference in rating leads to.
func Expected(elo float64) float64 { return 1 / (1 + math.Exp(-elo/eloPerLogit)) }

func eloBound(score float64) *float64 {
	if score <= 0 || score >= 1 {
		return nil
	}
	return new(Elo(score))
}

// Elo estimates the difference in rating. If one bot wins every game, its Elo is infinite, so the
// value is worked out as if one game had been drawn.
func (s PairSample) Elo() Estimate {
	if s.Size() == 0 {
		return Estimate{}
	}
	low, high := s.bounds()
	return Estimate{Value: Elo(s.Pairs.finiteScore()), Low: eloBound(low.score), High: eloBound(high.score)}
}

// NormalizedElo estimates the difference on a scale that does not depend on the rate of draws. Its bounds are those of
// Elo on that scale, so the two agree on whether a bot is stronger. It is nil where all pairs scored alike.
func (s PairSample) NormalizedElo() *Estimate {
	if s.Size() == 0 || s.deviation() == 0 {
		return nil
	}
	normalize := func(score, deviation float64) float64 {
		return normalizedScale * (score - 0.5) / (math.Sqrt2 * deviation)
	}
	value := normalize(s.Pairs.score(), s.deviation())
	low, high := s.bounds()
	return &Estimate{
		Value: value,
		Low:   new(min(normalize(low.score, low.deviation), value)),
		High:  new(max(normalize(high.score, high.deviation), value)),
	}
}

// Superiority is the likelihood that the first bot is the stronger.
func (s PairSample) Superiority() float64 {
	if s.Size() == 0 {
		return 0.5
	}
	n, lead := float64(s.Size()), s.Pairs.score()-0.5
	switch {
	case lead == 0:
		return 0.5
	case s.deviation() == 0:
		// The sign test: equal bots put all n pairs on one given side with a chance of 2⁻ⁿ.
		return 0.5 + math.Copysign(0.5-math.Exp2(-n-1), lead)
	default:
		return distuv.UnitNormal.CDF(lead * math.Sqrt(n) / s.deviation())
	}
}
