package train

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/stats"
)

// unitsPerLogit converts between weights and the logits in which they are fitted.
var unitsPerLogit = engine.WeightUnit * float64(game.ScoreOf(stats.Sigmoid(1)))

const (
	batchSize = 4096
	firstRate = 0.01
	// shrinkage keeps a rare term's weights near where they began, and cohesion has a term's two weights move alike.
	// They count once for all samples together, so that a few games cannot undo what many have taught.
	shrinkage = 30
	cohesion  = 150
)

// Fit improves weights by logistic regression. It shuffles the samples, and reports the error of each pass over them.
// It gives up when ctx ends.
func Fit(
	ctx context.Context, from *engine.Weights, samples []Sample, epochs int, onEpoch func(squaredError float64),
) *engine.Weights {
	m := newModel(from, samples)
	random := rand.New(rand.NewPCG(1, 1))
	for epoch := range epochs {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		squaredError := 0.0
		for batch := range slices.Chunk(samples, batchSize) {
			if ctx.Err() != nil {
				return from
			}
			for _, s := range batch {
				squaredError += m.addGradient(s)
			}
			m.addPenalties(float64(len(batch)) / float64(len(samples)))
			m.Step(firstRate * float64(epochs-epoch) / float64(epochs))
		}
		onEpoch(squaredError / float64(len(samples)))
	}
	return m.weights()
}

// model holds two weights for each term, side by side: for full armies, and for the ending.
type model struct {
	*stats.Adam
	// A term with large counts needs small steps, so each is fitted in units of its usual count.
	usualCounts []float64
	first       []float64 // the weights that it began with
}

func newModel(from *engine.Weights, samples []Sample) model {
	m := model{Adam: stats.NewAdam(make([]float64, 2*engine.Terms)), usualCounts: usualCounts(samples)}
	for i := range m.Weights {
		term, phase := i/2, i%2
		m.Weights[i] = float64(from[term][phase]) / unitsPerLogit * m.usualCounts[term]
	}
	m.first = slices.Clone(m.Weights)
	return m
}

func (m model) weights() *engine.Weights {
	weights := new(engine.Weights)
	for i, w := range m.Weights {
		term, phase := i/2, i%2
		weight := int(math.Round(w / m.usualCounts[term] * unitsPerLogit))
		weights[term][phase] = min(max(weight, -engine.MaxWeight), engine.MaxWeight)
	}
	return weights
}

// usualCounts is the mean size of each term where it is not 0. A term that is never seen gets 1.
func usualCounts(samples []Sample) []float64 {
	sums := slices.Repeat([]float64{1}, engine.Terms)
	seen := slices.Clone(sums)
	for _, s := range samples {
		for _, f := range s.features {
			sums[f.term] += math.Abs(float64(f.count))
			seen[f.term]++
		}
	}
	for term := range sums {
		sums[term] /= seen[term]
	}
	return sums
}

func (m model) addGradient(s Sample) (squaredError float64) {
	full := float64(s.fullShare)
	logit := float64(s.offset)
	for _, f := range s.features {
		weight := full*m.Weights[2*f.term] + (1-full)*m.Weights[2*f.term+1]
		logit += float64(f.count) / m.usualCounts[f.term] * weight
	}
	miss := stats.Sigmoid(logit) - float64(s.target)
	for _, f := range s.features {
		slope := miss * float64(f.count) / m.usualCounts[f.term]
		m.Gradient[2*f.term] += slope * full
		m.Gradient[2*f.term+1] += slope * (1 - full)
	}
	return miss * miss
}

// addPenalties adds a batch's share of the penalties.
func (m model) addPenalties(share float64) {
	for i, w := range m.Weights {
		moved, otherPhase := w-m.first[i], m.Weights[i^1]-m.first[i^1]
		m.Gradient[i] += share * (shrinkage*moved + cohesion*(moved-otherPhase))
	}
}
