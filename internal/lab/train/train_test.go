package train_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/train"
)

// sure takes the first legal move, and states 95% as the first seat and 25% as the second.
type sure struct{}

func (sure) New(game.Rules, uint64) game.Bot { return sure{} }
func (sure) String() string                  { return "sure" }

func (sure) Search(
	_ context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	return game.Choice(s.Moves()[0], [2]float64{0.95, 0.25}[game.SeatToMove(s)]), nil
}

// nearlyWon opens so that the first moves that are legal, a1 and then c1, lose for White and win for Black.
type nearlyWon struct{ game.Rules }

func (r nearlyWon) Opening(*rand.Rand, int) game.State {
	s, _ := game.PlayAll(r.Start(), strings.Fields("c3 b1 c2"))
	return s
}

func TestCalibrationSetsEachPlayersChancesAgainstItsOwnResult(t *testing.T) {
	rules := nearlyWon{quaxtest.Rules(t, "size = 3\npie_rule = false")}
	calibration, err := train.Calibrate(t.Context(), match.Local(2), rules, sure{}, 1, 7)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	const want = `7 games
stated  scored  positions
   25%      0%          7
   95%    100%          7
largest gap: 25 points;`
	if err := calibration.Write(&got); err != nil || !strings.HasPrefix(got.String(), want) {
		t.Errorf("got %s, %v", &got, err)
	}
}
