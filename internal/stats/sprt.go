package stats

import (
	"errors"
	"math"
	"slices"
)

// SPRT is a sequential test of whether a bot is Elo1 stronger (H1), or only Elo0 (H0).
type SPRT struct {
	Elo0     float64 `json:"elo0"`
	Elo1     float64 `json:"elo1"`
	Alpha    float64 `json:"alpha"`
	Beta     float64 `json:"beta"`
	Logistic bool    `json:"logistic"` // plain Elo, in place of normalized Elo
}

// Decision is where a test stands.
type Decision string

// The decisions.
const (
	Undecided Decision = "undecided"
	AcceptH0  Decision = "H0"
	AcceptH1  Decision = "H1"
)

// maxHypothesis bounds Elo0 and Elo1, since no distribution of pairs has a much larger normalized Elo.
const maxHypothesis = 200

// Check refuses a test that makes no sense.
func (t SPRT) Check() error {
	switch {
	case !(t.Elo0 < t.Elo1):
		return errors.New("elo0 must be below elo1")
	case t.Elo0 < -maxHypothesis || t.Elo1 > maxHypothesis:
		return errors.New("elo0 and elo1 must be from -200 to 200")
	case !(t.Alpha > 0 && t.Alpha < 0.5 && t.Beta > 0 && t.Beta < 0.5):
		return errors.New("alpha and beta must be above 0 and below 0.5")
	}
	return nil
}

// Bounds returns the ratios at which H0 and H1 are accepted.
func (t SPRT) Bounds() (low, high float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// Decide says where the test stands.
func (t SPRT) Decide(s PairSample) Decision {
	low, high := t.Bounds()
	switch llr := t.LLR(s); {
	case llr >= high:
		return AcceptH1
	case llr <= low:
		return AcceptH0
	default:
		return Undecided
	}
}

// Stalled reports whether many pairs have all scored alike, and favor neither hypothesis. Such a test would never end.
func (t SPRT) Stalled(s PairSample) bool {
	return s.Size() >= 500 && slices.Max(s.Pairs[:]) == s.Pairs.Count() && math.Abs(t.LLR(s)) < 1e-3
}

// LLR is the logarithm of the ratio of the likelihoods of H1 and H0.
func (t SPRT) LLR(s PairSample) (llr float64) {
	w := s.weights()
	for i := range w {
		// A score that has not come up must still be possible.
		w[i] = max(w[i], 0.001)
	}
	observed, n := w.shares()
	under0, under1 := t.likeliest(observed, t.Elo0), t.likeliest(observed, t.Elo1)
	for i, share := range observed {
		llr += n * share * math.Log(under1[i]/under0[i])
	}
	return llr
}

// likeliest is the distribution of the given strength under which the observed shares are the most likely.
func (t SPRT) likeliest(observed shares, elo float64) shares {
	if t.Logistic {
		return likeliestWithScore(observed, Expected(elo))
	}
	// This constraint depends on the distribution itself, so it is found by iteration.
	var constraint [5]float64
	fitted, target := shares{0.2, 0.2, 0.2, 0.2, 0.2}, math.Sqrt2*elo/normalizedScale
	for range 10 {
		mean, deviation := fitted.moments()
		for i := range constraint {
			distance := (pairScore(i) - mean) / deviation
			constraint[i] = pairScore(i) - 0.5 - target*deviation/2*(1+distance*distance)
		}
		if slices.Min(constraint[:]) >= 0 || slices.Max(constraint[:]) <= 0 {
			break
		}
		fitted = tilt(observed, constraint)
	}
	return fitted
}
