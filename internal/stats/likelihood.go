package stats

import (
	"math"
	"slices"
)

// Without these two corrections, the interval of a short or one-sided match would hold the truth as rarely as 85% of
// the time. They are about the least with which it is 93% even where every pair is won or lost whole, and they widen
// the interval of 2,000 close pairs by under 1%.
const (
	// unseenPairs is the part of a lost pair that is added to a sample for its lower bound, and of a won pair for its
	// upper bound.
	unseenPairs = 0.45
	// bartlett raises the critical value for a small sample, whose likelihood ratio tends to be too large.
	bartlett = 0.75
)

// bound is one end of the interval of the true score.
type bound struct {
	score float64
	// deviation is the standard deviation that a pair's score most likely has, if that score is the true one.
	deviation float64
}

// bounds is the 95% interval of the true score: all scores that a likelihood-ratio test does not reject.
// It tends to the normal interval in a long match. Unlike that one, it never falls when a pair's result improves.
func (s PairSample) bounds() (low, high bound) {
	ours := s.weights()
	theirs := ours
	slices.Reverse(theirs[:])
	high = lowerBound(theirs)
	high.score = 1 - high.score
	return lowerBound(ours), high
}

// lowerBound finds the least true score under which the pairs are still plausible. It is 0 if all of them were lost.
func lowerBound(w weights) bound {
	w[0] += unseenPairs
	observed, n := w.shares()
	mean, _ := observed.moments()
	if mean == 0 {
		return bound{}
	}
	critical := z95 * z95 * (1 + bartlett/n)
	rejected, plausible := 0.0, mean
	for range 40 {
		score := (rejected + plausible) / 2
		if 2*n*divergence(observed, likeliestWithScore(observed, score)) > critical {
			rejected = score
		} else {
			plausible = score
		}
	}
	_, deviation := likeliestWithScore(observed, plausible).moments()
	return bound{score: plausible, deviation: deviation}
}

// divergence is the mean log-likelihood ratio of one pair, between the observed shares and others.
func divergence(observed, other shares) (sum float64) {
	for i, share := range observed {
		if share > 0 {
			sum += share * math.Log(share/other[i])
		}
	}
	return sum
}

// likeliestWithScore is the distribution with a given mean under which the observed shares are the most likely.
func likeliestWithScore(observed shares, score float64) shares {
	var constraint [5]float64
	for i := range constraint {
		constraint[i] = pairScore(i) - score
	}
	return tilt(observed, constraint)
}

// tilt reweights shares so that the constraint has a mean of 0. That mean falls as θ rises, so bisection finds it.
func tilt(observed shares, constraint [5]float64) (tilted shares) {
	low, high := -1/slices.Max(constraint[:]), -1/slices.Min(constraint[:])
	for range 60 {
		theta := (low + high) / 2
		mean := 0.0
		for i, share := range observed {
			tilted[i] = share / (1 + theta*constraint[i])
			mean += tilted[i] * constraint[i]
		}
		if mean > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	return tilted
}
