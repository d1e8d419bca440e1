package game_test

import (
	"slices"
	"testing"

	"quarrel/internal/game"
)

func TestRatingsTellMovesApartInALopsidedPosition(t *testing.T) {
	var thought game.Thought
	for _, chances := range []float64{0.02, 0.03, 0.005, 0} {
		thought.Lines = append(thought.Lines, game.Choice("move", chances).Lines...)
	}
	got := game.Map(thought.Ratings(350), func(r game.Rating) int { return r.Percent })
	if want := []int{90, 90, 39, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
