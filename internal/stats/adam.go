package stats

import "math"

// Sigmoid turns a logit into a chance.
func Sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// Adam is the optimizer of that name: gradient descent with a step of its own size for each weight.
type Adam struct {
	Weights, Gradient []float64
	// The moving averages of the gradient and of its square.
	mean, square []float64
	steps        float64
}

// NewAdam optimizes weights in place.
func NewAdam(weights []float64) *Adam {
	n := len(weights)
	return &Adam{Weights: weights, Gradient: make([]float64, n), mean: make([]float64, n), square: make([]float64, n)}
}

// Step moves the weights against the gradient, and clears it.
func (a *Adam) Step(rate float64) {
	const meanDecay, squareDecay = 0.9, 0.999
	a.steps++
	// Both averages start at 0, which this makes up for.
	rate *= math.Sqrt(1-math.Pow(squareDecay, a.steps)) / (1 - math.Pow(meanDecay, a.steps))
	for i, g := range a.Gradient {
		a.mean[i] += (1 - meanDecay) * (g - a.mean[i])
		a.square[i] += (1 - squareDecay) * (g*g - a.square[i])
		a.Weights[i] -= rate * a.mean[i] / (math.Sqrt(a.square[i]) + 1e-12)
	}
	clear(a.Gradient)
}
