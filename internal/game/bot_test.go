package game_test

import (
	"slices"
	"testing"

	"quarrel/internal/game"
)

func TestRatingsTellMovesApartInALopsidedPosition(t *testing.T) {
	var found game.SearchResult
	for _, chances := range []float64{0.02, 0.03, 0.005, 0} {
		found.Lines = append(found.Lines, game.Choice("move", chances).Lines...)
	}
	got := game.Map(found.Ratings(350), func(r game.Rating) int { return r.Percent })
	if want := []int{90, 90, 39, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
