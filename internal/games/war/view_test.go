package war_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
)

func TestViewWarnsOfAnAttackOnTheCommander(t *testing.T) {
	b := wartest.Position(t, `
		. . . . C
		. . . . .
		A . . . .
		. . . . .
		c d . . t`)
	if got := b.View().(war.View).Armies[game.Black].Attackers; len(got) != 0 {
		t.Errorf("a shell that would be intercepted is no threat, got %v", got)
	}
	if got := b.Play("b1c1").View().(war.View).Armies[game.Black].Attackers; !slices.Equal(got, []string{"a3"}) {
		t.Errorf("got attackers %v", got)
	}
}

func TestViewCountsReloadInOwnTurns(t *testing.T) {
	b := wartest.Position(t, `
		. . . I C
		. . . . .
		. I . . .
		. . . . .
		c a . . .`)
	for _, step := range []struct {
		move  string
		waits int
	}{{"b1b3", 1}, {"e5e4", 1}, {"a1a2", 0}} {
		b = b.Play(step.move)
		pieces := b.View().(war.View).Pieces
		gun := pieces[slices.IndexFunc(pieces, func(p war.PieceView) bool { return p.Tile == "b1" })]
		if gun.Waits != step.waits {
			t.Errorf("after %s it waits %d, want %d", step.move, gun.Waits, step.waits)
		}
	}
}

func TestViewMarksEachCliffOnItsHigherTile(t *testing.T) {
	view := wartest.PositionUnder(t, "terrain.max_drop = 2", `
		. . . I C | 0 0 0 0 0
		. . . . . | 0 0 1 0 0
		. . . . . | 0 0 2 1 0
		. . . . . | 0 0 0 0 0
		c i . . . | 0 0 0 0 0`).View().(war.View)
	got := map[string]string{}
	for _, tile := range view.Tiles {
		if tile.Cliffs != nil {
			got[tile.Name] = strings.Join(tile.Cliffs, " ")
		}
	}
	if !maps.Equal(got, map[string]string{"c3": "c2 b3"}) {
		t.Errorf("got %v", got)
	}
}

func TestAPiecesCardStatesItsRules(t *testing.T) {
	const steps = "Moves 1 tile in any direction. "
	got := map[string]string{}
	for _, kind := range wartest.Rules(t, "").View().(war.RulesView).Kinds {
		got[kind.Title] = strings.Join(kind.Facts, " ")
	}
	for title, want := range map[string]string{
		"Commander": "Moves and attacks 1 tile in any direction. Lose it, and you lose the game.",
		"Infantry":  "Moves 1 tile straight. Attacks 1 tile diagonally.",
		"Bomber": "Moves and attacks 1 to 4 tiles straight. " +
			"Flies over heights and friends, but not over enemies. Can be intercepted.",
		"Missile": steps + "Strikes 2 to 5 tiles diagonally, over everything, and is used up. Can be intercepted.",
		"Artillery": steps + "Shells 2 to 3 tiles straight, over everything, and stays put. " +
			"Then it cannot fire on its next turn. Can be intercepted.",
		"Air Defense": steps + "Never attacks. Stops one air attack on its own tile or a neighbor, and is destroyed.",
		"Excavator":   steps + "Never attacks. May instead raise or lower an empty neighboring tile by 1.",
	} {
		if got[title] != want {
			t.Errorf("%s: got %q, want %q", title, got[title], want)
		}
	}
}

func TestTheRulesViewKeepsItsReleasedKeys(t *testing.T) {
	view := wartest.Rules(t, "terrain.max_drop = 2").View().(war.RulesView)
	view.Kinds = nil
	const want = `{"kinds":null,"maxHeight":4,"maxClimb":1,"maxDrop":2,"cutCorners":true,` +
		`"bareCommanderLoses":false,"unarmedLoses":false,"materialTiebreak":false,"quietPlies":100,"repetitions":3,` +
		`"royal":"Commander"}`
	if got, err := json.Marshal(view); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
