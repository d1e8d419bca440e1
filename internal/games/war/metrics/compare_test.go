package metrics_test

import (
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war"
)

func TestChangesAreSaidInWords(t *testing.T) {
	mesa := gametest.Rules(t, war.Game{}, "game = 'war'\nbase = 'mesa'")
	for _, c := range []struct {
		edits []string // pairs of a text in Mesa's file and its replacement
		want  string
		cells []string
	}{
		{[]string{"1 2 3 2 1", "1 2 2 2 1"}, "the ground has another height on e5", []string{"e5"}},
		{
			[]string{"m s t .", "m s t t"},
			"the pieces start differently on d3; Black starts with 3 Tank pieces in place of 2", []string{"d3"},
		},
		{
			[]string{"m s t", "m . t", "T S M", "T . M"},
			"the pieces start differently on b3 and h7; each side starts with 1 Sniper piece in place of 2",
			[]string{"b3", "h7"},
		},
		{
			[]string{"[pieces.tank]", "[pieces.tank]\ntitle = 'Mk. II'\nflies = true"},
			"the Tank is now named Mk. II; the Mk. II flies now", nil,
		},
		{
			[]string{`[2, 5], kind = "missile"`, `[2, 3], kind = "shell"`},
			"the Missile shells 2 to 3 tiles diagonally (before: strikes as a missile 2 to 5 tiles diagonally)", nil,
		},
		{
			[]string{"pieces.excavator", "pieces.88"},
			"the 88 is a new piece: it moves 1 tile in any direction, never attacks, is worth 3, digs; " +
				"the Excavator is gone", nil,
		},
		{
			[]string{"[pieces.tank]", "[pieces.tank]\nsilhouette = 'jeep'"},
			`the Tank's silhouette is "Jeep" in place of "Usual"`, nil,
		},
		{
			[]string{"1 2 3 2 1", "0 0 0 0 0"}, "the ground now has the height 0 on c5, d5, e5, f5 and g5",
			[]string{"c5", "d5", "e5", "f5", "g5"},
		},
		{[]string{"quiet_plies = 200", "quiet_plies = 0"}, "a game is no longer drawn after 200 quiet plies", nil},
	} {
		changed := gametest.Rules(t, war.Game{}, strings.NewReplacer(c.edits...).Replace(mesa.Text()))
		got := metrics.For(changed).Compare(mesa)
		if words := strings.Join(got.Changes, "; "); words != c.want {
			t.Errorf("got  %s\nwant %s", words, c.want)
		}
		if !slices.Equal(got.Cells, c.cells) || got.BoardDiffers != (c.cells != nil) {
			t.Errorf("%s: the cells are %v, and the board differs: %v", c.want, got.Cells, got.BoardDiffers)
		}
	}
}
