package train

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/rules"
)

// Sample is a position's moves, each with its features and its share of the search.
type Sample struct {
	features [][]int32
	shares   []float64
}

// Samples lists the positions in which the search had a choice.
func (g Game) Samples() (samples []Sample, err error) {
	if g.Size < rules.MinSize || g.Size > rules.MaxSize {
		return nil, fmt.Errorf("no board has the size %d", g.Size)
	}
	if len(g.Visits) != len(g.Moves) {
		return nil, fmt.Errorf("it has %d moves, and visits for %d", len(g.Moves), len(g.Visits))
	}
	p := trainingRules(g.Size).Start()
	for ply, visits := range g.Visits {
		tried := slices.Sorted(maps.Keys(visits))
		legal := p.AppendMoves(nil)
		isIllegal := func(m rules.Move) bool { return !slices.Contains(legal, m) }
		if isIllegal(g.Moves[ply]) || slices.ContainsFunc(tried, isIllegal) {
			return nil, fmt.Errorf("ply %d has an illegal move", ply+1)
		}
		// Squaring leaves out most of the visits that the old prior alone earned.
		shares := game.Map(tried, func(m rules.Move) float64 { return float64(visits[m]) * float64(visits[m]) })
		if len(tried) > 1 && floats.Sum(shares) > 0 {
			normalize(shares)
			samples = append(samples, Sample{engine.Features(&p, g.Moves[:ply], tried), shares})
		}
		p.Apply(g.Moves[ply])
	}
	return samples, nil
}

func normalize(shares []float64) { floats.Scale(1/floats.Sum(shares), shares) }

// FitPriors is a softmax regression by AdaGrad. It shuffles the samples, and after each pass over them it reports the
// cross-entropy of a few that it has held out.
func FitPriors(samples []Sample, epochs int, onEpoch func(crossEntropy float64)) engine.Learned {
	// inertia makes the first steps small, which keeps the weights of rare patterns near 0.
	const rate, inertia = 0.12, 1.5
	weights := make([]float64, engine.PriorWeights)
	squares := make([]float64, engine.PriorWeights)
	heldOut, fitted := samples[:len(samples)/25], samples[len(samples)/25:]
	random := rand.New(rand.NewPCG(1, 1))
	for range epochs {
		random.Shuffle(len(fitted), func(i, j int) { fitted[i], fitted[j] = fitted[j], fitted[i] })
		for _, s := range fitted {
			for i, chance := range s.predict(weights) {
				miss := chance - s.shares[i]
				for _, index := range s.features[i] {
					squares[index] += miss * miss
					weights[index] -= rate * miss / math.Sqrt(inertia+squares[index])
				}
			}
		}
		onEpoch(crossEntropy(heldOut, weights))
	}
	return game.Map(weights, func(w float64) int16 { return int16(math.Round(w * engine.LogitUnit)) })
}

func crossEntropy(samples []Sample, weights []float64) float64 {
	sum := 0.0
	for _, s := range samples {
		for i, chance := range s.predict(weights) {
			sum -= s.shares[i] * math.Log(chance)
		}
	}
	return sum / float64(len(samples))
}

// predict gives each move the chance that the weights say.
func (s Sample) predict(weights []float64) []float64 {
	chances := game.Map(s.features, func(features []int32) float64 {
		logit := 0.0
		for _, index := range features {
			logit += weights[index]
		}
		return math.Exp(logit)
	})
	normalize(chances)
	return chances
}
