package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Meeting is the pairs that two players have played, from the side of the first.
type Meeting struct {
	Players [2]int
	Sample  PairSample
}

// FitRatings finds the ratings under which each player's expected points equal its actual points. This is the
// Bradley–Terry model, with a draw as half a win.
//
// Finite gaps are known only within a group whose players have all taken points from each other, directly or through
// others. The ratings of the largest group have a mean of 0. Between groups, a sweep counts as if one game had been
// drawn, and a player's rating lacks a bound on each side on which the games set none.
func FitRatings(players int, meetings []Meeting) []Estimate {
	meetings = slices.DeleteFunc(slices.Clone(meetings), func(m Meeting) bool { return m.Sample.Size() == 0 })
	took := tookPoints(players, meetings)
	fit := ratingFit{meetings: meetings, ratings: make([]float64, players)}
	for _, m := range meetings {
		a, b := m.Players[0], m.Players[1]
		if took[a][b] && took[b][a] {
			fit.scores = append(fit.scores, m.Sample.Pairs.score())
		} else {
			fit.scores = append(fit.scores, m.Sample.Pairs.finiteScore())
		}
	}
	fit.solve()

	group := largestGroup(took)
	estimates := make([]Estimate, players)
	for i := range estimates {
		// A rating is reported as a weighted sum of all: its own, less the group's mean.
		contrast := make([]float64, players)
		contrast[i] = 1
		for _, member := range group {
			contrast[member] -= 1 / float64(len(group))
		}
		// Rounding lets equal players come out equal. Adding 0 turns −0 into 0.
		value := math.Round(1e6*floats.Dot(contrast, fit.ratings))/1e6 + 0
		margin := z95 * fit.deviation(contrast)
		estimates[i].Value = value
		if took[i][group[0]] {
			estimates[i].Low = new(value - margin)
		}
		if took[group[0]][i] {
			estimates[i].High = new(value + margin)
		}
	}
	return estimates
}

// tookPoints says whether one player has taken points from another, directly or through others.
func tookPoints(players int, meetings []Meeting) [][]bool {
	took := make([][]bool, players)
	for i := range took {
		took[i] = make([]bool, players)
		took[i][i] = true
	}
	for _, m := range meetings {
		took[m.Players[0]][m.Players[1]] = m.Sample.Pairs.score() > 0
		took[m.Players[1]][m.Players[0]] = m.Sample.Pairs.score() < 1
	}
	for through := range took {
		for a := range took {
			for b := range took {
				took[a][b] = took[a][b] || took[a][through] && took[through][b]
			}
		}
	}
	return took
}

func largestGroup(took [][]bool) (largest []int) {
	for a := range took {
		var group []int
		for b := range took {
			if took[a][b] && took[b][a] {
				group = append(group, b)
			}
		}
		if len(group) > len(largest) {
			largest = group
		}
	}
	return largest
}

// ratingFit is Newton's method for the ratings.
type ratingFit struct {
	meetings []Meeting
	scores   []float64 // to be explained, by meeting
	ratings  []float64
	// slopes says how each player's expected points change with each rating.
	slopes mat.Cholesky
}

const (
	// longestStep, in Elo, keeps Newton's method from overshooting.
	longestStep = 400
	// ratingRidge makes the slopes invertible, which they are not because only differences of ratings matter.
	ratingRidge = 1e-9
)

func (f *ratingFit) expected(m Meeting) float64 {
	return Expected(f.ratings[m.Players[0]] - f.ratings[m.Players[1]])
}

func (f *ratingFit) solve() {
	for range 200 {
		step := f.divideBySlopes(f.linearize())
		length := floats.Norm(step, math.Inf(1))
		floats.AddScaled(f.ratings, min(longestStep/length, 1), step)
		if length < 1e-7 {
			return
		}
	}
}

// linearize works out the slopes at the present ratings, and returns each player's points beyond those expected.
func (f *ratingFit) linearize() (surplus []float64) {
	surplus = make([]float64, len(f.ratings))
	slopes := mat.NewSymDense(len(f.ratings), nil)
	add := func(a, b int, slope float64) { slopes.SetSym(a, b, slopes.At(a, b)+slope) }
	for i, m := range f.meetings {
		a, b := m.Players[0], m.Players[1]
		pairs, expected := float64(m.Sample.Pairs.Count()), f.expected(m)
		surplus[a] += pairs * (f.scores[i] - expected)
		surplus[b] -= pairs * (f.scores[i] - expected)
		slope := pairs * expected * (1 - expected) / eloPerLogit
		add(a, a, slope)
		add(b, b, slope)
		add(a, b, -slope)
	}
	for i := range f.ratings {
		add(i, i, ratingRidge)
	}
	f.slopes.Factorize(slopes)
	return surplus
}

func (f *ratingFit) divideBySlopes(points []float64) []float64 {
	var ratings mat.VecDense
	// The only error is a warning about the direction that the ridge holds, which no difference depends on.
	_ = f.slopes.SolveVecTo(&ratings, mat.NewVecDense(len(points), points))
	return ratings.RawVector().Data
}

// deviation is the standard error of a weighted sum of ratings. It uses how much the pairs really varied, since draws
// and unbalanced openings make that far less than the model would have it.
func (f *ratingFit) deviation(contrast []float64) float64 {
	perPoint := f.divideBySlopes(contrast)
	var variance float64
	for _, m := range f.meetings {
		effect := perPoint[m.Players[0]] - perPoint[m.Players[1]]
		var s scatter
		s.add(m.Sample, f.expected(m))
		variance += effect * effect * s.dispersion() * m.Sample.mostVariance(f.expected(m))
	}
	return math.Sqrt(variance)
}
