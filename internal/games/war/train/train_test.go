package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/stats"
)

func TestTargetsFollowTheResultFromTheSideToMove(t *testing.T) {
	blackWins := Game{Moves: make([]rules.Move, 3), Scores: []int{0, 0, 0}, Result: 1}
	for _, c := range []struct {
		firstMover game.Color
		foresight  float64
		want       []float64
	}{
		{game.Black, 1, []float64{1, 0, 1}},
		{game.White, 1, []float64{0, 1, 0}},
		{game.Black, 0.5, []float64{0.5625, 0.375, 0.75}},
	} {
		if got := blackWins.targets(c.firstMover, c.foresight); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAGameThatIsCutShortTakesItsResultFromTheLastSearch(t *testing.T) {
	start := gametest.Standard(t, war.Game{}).Start()
	lead := selfplay.Search{Score: decidedScore + 1}
	if got := (recipe{}).Adjudicate(start, selfplay.Search{Score: decidedScore}); got.Over() {
		t.Error("an open game ends:", got)
	}
	s, searches := start, []selfplay.Search{}
	for _, want := range []game.Result{game.BlackWon, game.WhiteWon} {
		outcome := recipe{}.Adjudicate(s, lead)
		s = must(s.Play(s.Moves()[0]))
		searches = append(searches, lead)
		data := must(recipe{}.Data(s, searches)).(Game)
		wantPoints := map[game.Result]float64{game.BlackWon: 1, game.WhiteWon: 0}[want]
		if outcome.Result != want || math.Abs(data.Result-wantPoints) > 0.02 {
			t.Errorf("got %v and %g, want %s", outcome, data.Result, want)
		}
	}
}

func TestTheFitFindsPlantedWeights(t *testing.T) {
	planted := [2]float64{0.6, -0.3} // in logits, for full armies and for the ending
	random := rand.New(rand.NewPCG(1, 1))
	samples := make([]Sample, 50*batchSize)
	for i := range samples {
		count, phase := random.IntN(7)-3, random.IntN(2)
		samples[i] = Sample{
			features:  []feature{{term: 5, count: int16(count)}},
			fullShare: float32(1 - phase),
			offset:    0.2,
			target:    float32(stats.Sigmoid(0.2 + planted[phase]*float64(count))),
		}
	}
	var losses []float64
	weights := Fit(t.Context(), new(engine.Weights), samples, 12, func(loss float64) { losses = append(losses, loss) })
	for phase, want := range planted {
		if got := float64(weights[5][phase]) / unitsPerLogit; math.Abs(got-want) > 0.03 {
			t.Errorf("weight %d is %.3f, want %g", phase, got, want)
		}
	}
	first, last := losses[0], losses[len(losses)-1]
	if weights[4] != [2]int{} || last > first/100 {
		t.Errorf("an unseen term has %v, and the error went from %g to %g", weights[4], first, last)
	}
}

func TestAFewSamplesHardlyMoveAWeight(t *testing.T) {
	won := Sample{features: []feature{{term: 5, count: 1}}, fullShare: 1, target: 1}
	weights := Fit(t.Context(), new(engine.Weights), []Sample{won, won, won}, 500, func(float64) {})
	if got := float64(weights[5][0]) / unitsPerLogit; got <= 0 || got > 0.1 {
		t.Errorf("three wins made it %.3f logits", got)
	}
}
