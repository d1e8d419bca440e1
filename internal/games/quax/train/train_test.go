package train

import (
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"quarrel/internal/bot"
	"quarrel/internal/games/quax/engine"
)

func TestTheFitFindsPlantedShares(t *testing.T) {
	choice := Sample{features: [][]int32{{1}, {2}}, shares: []float64{0.8, 0.2}}
	var loss float64
	priors := FitPriors(slices.Repeat([]Sample{choice}, 500), 2, func(heldOut float64) { loss = heldOut })
	gap := float64(priors[1]-priors[2]) / engine.LogitUnit
	entropy := -0.8*math.Log(0.8) - 0.2*math.Log(0.2)
	if math.Abs(gap-math.Log(0.8/0.2)) > 0.05 || math.Abs(loss-entropy) > 0.001 || priors[3] != 0 {
		t.Errorf("the logits differ by %.3f, with a cross-entropy of %.3f", gap, loss)
	}
}

func TestLearnedPlayoutsAgreeWithTheShippedOnes(t *testing.T) {
	learned, err := LearnPlayouts(t.Context(), bot.NewPool(1), 2, 0, func(uint64) {})
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile("../engine/playouts.txt")
	if err != nil {
		t.Fatal(err)
	}
	var ours, shipped []float64
	for line := range strings.Lines(string(text)) {
		var index, gain int
		if _, err := fmt.Sscan(line, &index, &gain); err == nil {
			ours = append(ours, float64(learned[index]))
			shipped = append(shipped, float64(gain))
		}
	}
	// Two short rounds reach about 0.43, and noise would give 0.
	correlation := stat.Correlation(ours, shipped, nil)
	if agrees := correlation > 0.3; !agrees {
		t.Errorf("the gains have a correlation of %.2f", correlation)
	}
}

func TestOnlyACornerLosesOnTheSmallestBoard(t *testing.T) {
	wins := map[string]bool{}
	err := SolveFirstStones(t.Context(), bot.NewPool(1), 3, 1<<16, func(p Proof) { wins[p.Stone] = p.Solved && p.Wins })
	if want := map[string]bool{"b2": true, "a2": true, "b1": true, "a1": false}; err != nil || !maps.Equal(wins, want) {
		t.Error(wins, err)
	}
}
