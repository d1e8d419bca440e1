package rules_test

import (
	"strconv"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/games/quax/rules"
)

func TestADetourCountsTheStonesBeyondTheShortestPath(t *testing.T) {
	p := quaxtest.Concrete(t, quaxtest.Position(t, "", `
		. . . . .
		w w . . .
		. w b . .
		w w b . .
		. . . . .`))
	var paths rules.Paths
	paths.Measure(p, game.Black)
	var got []string
	for rank := 4; rank >= 0; rank-- {
		var row strings.Builder
		for file := range 5 {
			if point := rules.PointAt(file, rank); paths.Usable.Has(point) {
				row.WriteString(strconv.Itoa(paths.Detour(point)))
			} else {
				row.WriteString("-")
			}
		}
		got = append(got, row.String())
	}
	if want := "10000 --001 --012 --012 10001"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
