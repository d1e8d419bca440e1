package metrics_test

import (
	"fmt"
	"strings"
	"testing"

	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
)

func TestAnInterceptionCountsForBothPieces(t *testing.T) {
	end := wartest.Position(t, `
		. . . I C
		. . T D .
		. . . . .
		. . . . e
		c . b . .`).Play("c1c4 d5c5 e2e3+").State
	counts := war.Game{}.Metrics(end.Rules()).Observe(end).Counts
	for name, want := range map[string]float64{
		"duel bomber>air_defense": 1, "duel air_defense>bomber": 1, "losses tank": 0, "losses bomber": 1, "fielded bomber": 1,
		"interceptions": 1, "lost": 2, "lost at d4": 1, "digs": 1, "turns": 3, "turns excavator": 1, "on c1": 1, "on c4": 3,
	} {
		if counts[name] != want {
			t.Errorf("%s is %g, want %g", name, counts[name], want)
		}
	}
}

func TestInspection(t *testing.T) {
	const walled = "setup = \"C...T\\n.....\\n.....\\n.....\\nc...t\"\nterrain.heights = \"00000\\n00000\\n44444\\n00022\\n00020\"\n"
	for changes, want := range map[string]string{
		"":     "[]",
		walled: "[{setup The Tank cannot move from e1 on this ground.} {setup The armies cannot meet.}]",
		strings.Replace(walled, "c...t", "c..b.", 1): "[{setup The armies are not equal.}]",
		"[pieces.rock]\nletter = 'R'":                "[{pieces.rock The Rock cannot move.}]",
		"[pieces.sniper]\nmove = { lines = 'straight', range = [1, 2] }\nattack = { lines = 'straight', range = [1, 2], kind = 'charge' }": "[{pieces.sniper The Sniper acts just like the Tank.}]",
	} {
		if got := fmt.Sprint(war.Game{}.Metrics(wartest.Rules(t, changes)).Inspect().Warnings); got != want {
			t.Errorf("%q gave %s", changes, got)
		}
	}
	if got := fmt.Sprint(war.Game{}.Metrics(wartest.Rules(t, "")).Inspect().Census[1:]); got != "[[Move 11 2 6 0] [Attack 6 10 1 2]]" {
		t.Errorf("the census is %s", got)
	}
}
