package war_test

import (
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
)

func TestASilhouetteReachesThePageAndNeedsFormat2(t *testing.T) {
	rules := wartest.Rules(t, "pieces.tank.silhouette = 'jeep'")
	if !strings.HasPrefix(rules.Text(), "format = 2\n") {
		t.Errorf("got %.10s", rules.Text())
	}
	for _, kind := range rules.View().(war.RulesView).Kinds {
		if want := map[string]string{"tank": "jeep"}[kind.Name]; kind.Silhouette != want {
			t.Errorf("the %s has the silhouette %q, want %q", kind.Title, kind.Silhouette, want)
		}
	}
}

func TestLookingAlikeAndActingAlikeAreWarnedOfApart(t *testing.T) {
	const digger = "pieces.digger = { letter = 'G', move = { lines = 'any', range = [1, 1] }, digs = true, "
	for changes, want := range map[string][]string{
		"pieces.tank.silhouette = 'jeep'":   nil,
		"pieces.tank.silhouette = 'tank'":   nil,
		"pieces.tank.silhouette = 'sniper'": {"The Tank looks just like the Sniper."},
		digger + "silhouette = 'truck' }":   {"The Digger acts just like the Excavator."},

		"pieces.tank.silhouette = 'shield'\npieces.sniper.silhouette = 'shield'": nil,
	} {
		warnings := metrics.For(wartest.Rules(t, changes)).Inspect().Warnings
		if got := game.Map(warnings, func(r metrics.Remark) string { return r.Text }); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", changes, got, want)
		}
	}
}
