package train

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/engine"
)

// MaxPositions is the most samples that a learner keeps, which take about 600 MB. Beyond it, it keeps a random choice.
const MaxPositions = 2_000_000

// learner fits the weights to one rule set.
type learner struct {
	recipe
	rules   war.Rules
	from    *engine.Weights
	samples []Sample
	seen    int
	random  *rand.Rand
}

// NewLearner begins with the text of a weights file for these rules, or with the built-in weights if that is empty.
func NewLearner(rules game.Rules, weights string) (selfplay.Learner, error) {
	l := &learner{rules: rules.(war.Rules), from: engine.Fitted(), random: rand.New(rand.NewPCG(1, 1))}
	if weights == "" {
		return l, nil
	}
	trained, err := engine.ParseTrained(weights)
	l.from = trained.Weights
	return l, err
}

func (l *learner) Start(random *rand.Rand) game.State { return unevenStart(l.rules, random) }

func (l *learner) Add(line []byte) error {
	var g Game
	if err := json.Unmarshal(line, &g); err != nil {
		return err
	}
	samples, err := g.Samples(Sampling{Weights: l.from, Foresight: UsualForesight, ByPiece: true})
	for _, s := range samples {
		l.seen++
		if len(l.samples) < MaxPositions {
			l.samples = append(l.samples, s)
		} else if at := l.random.IntN(l.seen); at < MaxPositions {
			l.samples[at] = s
		}
	}
	return err
}

func (l *learner) Fit(ctx context.Context) (weights string, positions int, err error) {
	const epochs = 8
	fitted := l.from
	if len(l.samples) > 0 {
		fitted = Fit(ctx, l.from, slices.Clone(l.samples), epochs, func(float64) {})
	}
	for _, s := range l.samples {
		if s.whole {
			positions++
		}
	}
	return engine.NewTrained(fitted, l.rules.Set).String(), positions, ctx.Err()
}
