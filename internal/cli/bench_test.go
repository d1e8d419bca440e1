package cli

import (
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
)

func TestAPerftsRateCountsOnlyTheMovesThatItPlays(t *testing.T) {
	// Black has 9 octagons and 4 rhombi to choose from, White then has 12, and Black 11.
	start := gametest.Rules(t, quax.Game{}, "game = 'quax'\nsize = 3\npie_rule = false").Start()
	line := benchPerft(t.Context(), start, 3)
	if line.Nodes != 13+13*12 || line.Sequences != 13*12*11 || line.Rate != float64(line.Nodes)/line.Seconds {
		t.Errorf("got %+v", line)
	}
}
