package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Row is one case of a regression.
type Row struct {
	X []int8
	Y float32 // from 0 to 1
}

// ridge keeps the weights finite where a column is empty or decides every case.
const ridge = 0.5

// curvature is the gradient and the Hessian of some rows' likelihood, in one slice so that they add up as one.
type curvature []float64

func curvatureAt(weights []float64, rows []Row) curvature {
	n := len(weights)
	c := make(curvature, n+n*n)
	for _, row := range rows {
		var logit float64
		for i, x := range row.X {
			logit += weights[i] * float64(x)
		}
		p := 1 / (1 + math.Exp(-logit))
		for i, x := range row.X {
			if x == 0 {
				continue
			}
			c[i] += (float64(row.Y) - p) * float64(x)
			for j, other := range row.X {
				c[n+i*n+j] += p * (1 - p) * float64(x) * float64(other)
			}
		}
	}
	return c
}

// step is one step of Newton's method, with each group counted a number of times.
func step(weights []float64, groups []curvature, times func(group int) float64) []float64 {
	n := len(weights)
	sum := make(curvature, n+n*n)
	for g, c := range groups {
		for i, value := range c {
			sum[i] += times(g) * value
		}
	}
	for i, weight := range weights {
		sum[i] -= ridge * weight
		sum[n+i*n+i] += ridge
	}
	var next mat.VecDense
	_ = next.SolveVec(mat.NewDense(n, n, sum[n:]), mat.NewVecDense(n, sum[:n])) // The ridge makes it solvable.
	next.AddVec(&next, mat.NewVecDense(n, weights))
	return next.RawVector().Data
}

// Logistic fits a logistic regression to groups of rows, and again to each resampling. A resampling says how often to
// count each group. Its fit is a single Newton step from the fit of all rows, which is exact to first order.
func Logistic(columns int, groups [][]Row, resamplings [][]float64) (weights []float64, resampled [][]float64) {
	weights = make([]float64, columns)
	curvatures := make([]curvature, len(groups))
	for range 25 {
		for g, rows := range groups {
			curvatures[g] = curvatureAt(weights, rows)
		}
		next := step(weights, curvatures, func(int) float64 { return 1 })
		if floats.Distance(next, weights, math.Inf(1)) < 1e-6 {
			break
		}
		weights = next
	}
	for _, counts := range resamplings {
		resampled = append(resampled, step(weights, curvatures, func(group int) float64 { return counts[group] }))
	}
	return weights, resampled
}
