// Package train holds what the programs that fit the engines share.
package train

import (
	"fmt"
	"io"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Repeat calls work with 0, 1, 2, … on all cores, until the time is up.
func Repeat(duration time.Duration, work func(n uint64)) (calls uint64) {
	var next atomic.Uint64
	var cores sync.WaitGroup
	deadline := time.Now().Add(duration)
	for range runtime.GOMAXPROCS(0) {
		cores.Go(func() {
			for time.Now().Before(deadline) {
				work(next.Add(1) - 1)
			}
		})
	}
	cores.Wait()
	return next.Load()
}

// Adam is the optimizer of that name.
type Adam struct {
	Weights, Gradient []float64
	mean, square      []float64
	steps             float64
}

// NewAdam optimizes weights in place.
func NewAdam(weights []float64) *Adam {
	n := len(weights)
	return &Adam{Weights: weights, Gradient: make([]float64, n), mean: make([]float64, n), square: make([]float64, n)}
}

// Step moves the weights against the gradient, and clears it.
func (a *Adam) Step(rate float64) {
	const fast, slow = 0.9, 0.999
	a.steps++
	rate *= math.Sqrt(1-math.Pow(slow, a.steps)) / (1 - math.Pow(fast, a.steps))
	for i, g := range a.Gradient {
		a.mean[i] += (1 - fast) * (g - a.mean[i])
		a.square[i] += (1 - slow) * (g*g - a.square[i])
		a.Weights[i] -= rate * a.mean[i] / (math.Sqrt(a.square[i]) + 1e-12)
	}
	clear(a.Gradient)
}

// Logistic turns a logit into a chance.
func Logistic(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// Calibration compares the chances that an engine stated with the results that followed.
type Calibration struct {
	mu      sync.Mutex
	stated  []float64
	results []float64
	games   int
}

// AddGame takes the chances stated at each ply of a game, and the score that the player to move then got.
func (c *Calibration) AddGame(stated, results []float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stated, c.results, c.games = append(c.stated, stated...), append(c.results, results...), c.games+1
}

// Report prints the mean result for each tenth of the chances, and the change of their logit that would fit best.
func (c *Calibration) Report(out io.Writer) {
	var count, stated, scored [10]float64
	for i, chance := range c.stated {
		bin := min(int(chance*10), 9)
		count[bin], stated[bin], scored[bin] = count[bin]+1, stated[bin]+chance, scored[bin]+c.results[i]
	}
	fmt.Fprintf(out, "%d games\nstated  scored  positions\n", c.games)
	worst := 0.0
	for bin, n := range count {
		if n > 0 {
			fmt.Fprintf(out, "%5.1f%%  %5.1f%%  %9.0f\n", 100*stated[bin]/n, 100*scored[bin]/n, n)
			worst = max(worst, math.Abs(stated[bin]-scored[bin])/n)
		}
	}
	scale, shift := c.bestFit()
	fmt.Fprintf(out, "largest gap: %.1f points; best fit: logit × %.2f %+.2f\n", 100*worst, scale, shift)
}

func (c *Calibration) bestFit() (scale, shift float64) {
	adam := NewAdam([]float64{1, 0})
	for range 300 {
		for i, chance := range c.stated {
			if chance > 0 && chance < 1 {
				logit := math.Log(chance / (1 - chance))
				miss := Logistic(adam.Weights[0]*logit+adam.Weights[1]) - c.results[i]
				adam.Gradient[0], adam.Gradient[1] = adam.Gradient[0]+miss*logit, adam.Gradient[1]+miss
			}
		}
		adam.Step(0.03)
	}
	return adam.Weights[0], adam.Weights[1]
}
