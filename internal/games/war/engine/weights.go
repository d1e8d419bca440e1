package engine

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Weights holds each term's worth with full armies, and in the ending, in sixteenths of a point of score.
type Weights [Terms][2]int

// WeightUnit is the number of units of weight in a point of score.
const WeightUnit = 16

// MaxWeight is far beyond what a fit gives, and keeps the sums of an evaluation within their words.
const MaxWeight = 20_000

//go:embed weights.txt
var fittedText string

// Fitted returns the weights that the training program found.
var Fitted = builtInWeights(fittedText)

func builtInWeights(text string) func() *Weights {
	return sync.OnceValue(func() *Weights {
		weights, err := ParseWeights(text)
		if err != nil {
			panic(err)
		}
		return weights
	})
}

// ParseWeights reads lines of a term's name and its two weights. Terms that it does not name weigh nothing.
func ParseWeights(text string) (*Weights, error) {
	var weights Weights
	names := TermNames()
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var name string
		var full, ending int
		_, err := fmt.Sscan(line, &name, &full, &ending)
		term := slices.Index(names, name)
		if err != nil || term < 0 {
			return nil, fmt.Errorf("not a term with two weights: %q", line)
		}
		if max(full, ending) > MaxWeight || min(full, ending) < -MaxWeight {
			return nil, fmt.Errorf("a weight is beyond %d: %q", MaxWeight, line)
		}
		weights[term] = [2]int{full, ending}
	}
	return &weights, nil
}

func (w *Weights) String() string {
	var out strings.Builder
	for term, name := range TermNames() {
		if w[term] != [2]int{} {
			fmt.Fprintln(&out, name, w[term][0], w[term][1])
		}
	}
	return out.String()
}

// pair holds both weights of a term in one word, so that one addition serves both.
type pair int64

func makePair(weights [2]int) pair { return pair(weights[0])<<32 + pair(weights[1]) }

func (p pair) split() (full, ending int) { return int((p + 1<<31) >> 32), int(int32(p)) }

// at blends the weights for a phase, into points of score.
func (p pair) at(phase int) int {
	full, ending := p.split()
	return (full*phase + ending*(fullPhase-phase)) / (fullPhase * WeightUnit)
}
