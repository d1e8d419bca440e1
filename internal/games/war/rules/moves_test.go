package rules_test

import (
	"strings"
	"testing"

	"quarrel/internal/games/war/wartest"
)

func TestEachPieceOnAnOpenBoard(t *testing.T) {
	const king = "c3 c4 c5 d3 d5 e3 e4 e5"
	for letter, targets := range map[string]string{
		"b": "a4 b4 c4 e4 f4 g4 d1 d2 d3 d5 d6 d7",
		"m": king, "d": king, "a": king,
		"e": king + " c3+ c4+ c5+ d3+ d5+ e3+ e4+ e5+",
		"t": "b4 c4 e4 f4 d2 d3 d5 d6",
		"s": "b2 c3 e5 f6 b6 c5 e3 f2",
		"i": "c4 e4 d3 d5",
	} {
		wartest.Position(t, strings.Replace(`
			. C . . . . .
			. . . . . . .
			. . . . . . .
			. . . ? . . .
			. . . . . . .
			. . . . . . .
			. c . . . . .`, "?", letter, 1)).WantTargets("d4", targets).WantTargets("b1", "a1 a2 b2 c2 c1")
	}
}

func TestInfantryAttacksOnlyDiagonally(t *testing.T) {
	wartest.Position(t, `
		. . . . C
		. I I . .
		. . i . .
		. . . I .
		c . . . .`).WantTargets("c3", "b3 d3 c2 b4 d2").
		Refuses("c3c4", "Infantry attacks 1 tile diagonally").
		Refuses("c3d4", "no enemy on d4").
		Play("c3b4").Want(`
		. . . . C
		. i I . .
		. . . . .
		. . . I .
		c . . . .`)
}

func TestEachStepClimbsOrDropsAtMostOne(t *testing.T) {
	wartest.Position(t, `
		. . . . C | 0 0 4 0 0
		. . . . . | 0 0 3 0 0
		. . t . . | 2 0 2 1 3
		. . . . . | 0 0 4 0 0
		c . . . . | 0 0 2 0 0`).WantTargets("c3", "c4 c5 d3").
		Refuses("c3a3", "too steep: height 2 to 0").
		Refuses("c3c2", "too steep: height 2 to 4").
		Refuses("c3e3", "too steep: height 1 to 3")
}

func TestClimbAndDropAreSeparateLimits(t *testing.T) {
	wartest.PositionUnder(t, "[terrain]\nmax_climb = 0\nmax_drop = 2", `
		. . . . C | 0 0 0 0 0
		. . . . . | 0 0 3 0 0
		. . i . . | 0 0 2 2 0
		. . . . . | 0 0 1 0 0
		c . . . . | 0 0 0 0 0`).WantTargets("c3", "b3 d3 c2")
}

func TestADiagonalStepIgnoresTheTilesBesideIt(t *testing.T) {
	wartest.Position(t, `
		. . . . C | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		. I . . . | 0 4 0 0 0
		c s I . . | 0 0 4 0 0`).WantTargets("b1", "a2 c2 d3")
}

func TestAnyPieceBlocksTravel(t *testing.T) {
	wartest.Position(t, `
		. . . . C
		. . I . .
		. i t . I
		. . . . .
		c . . . .`).WantTargets("c3", "c4 d3 e3 c2 c1").
		Refuses("c3a3", "blocked by the Infantry on b3").
		Refuses("c3b3", "your own Infantry")
}

func TestALongerRangeStillNeedsTheNearerTiles(t *testing.T) {
	wartest.PositionUnder(t, "[pieces.tank]\nmove = { lines = 'straight', range = [2, 2] }", `
		. . . . C | 0 0 0 0 0
		. . . . . | 0 0 2 0 0
		. i t . . | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		c . . . . | 0 0 0 0 0`).WantTargets("c3", "e3 c1").Refuses("c3d3", "exactly 2 tiles straight")
}

func TestFlyingPassesHeightsAndFriendsButNotEnemies(t *testing.T) {
	wartest.Position(t, `
		. . . . C | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		I . . . . | 0 0 0 0 0
		. . . . c | 4 0 0 0 0
		b i . . . | 0 4 0 4 0`).WantTargets("a1", "a2 a3 c1 d1 e1").
		Refuses("a1a4", "cannot fly over the enemy Infantry on a3")
}

func TestAShellIgnoresWhatLiesBetweenAndItsShooterStays(t *testing.T) {
	wartest.Position(t, `
		. . . . C | 0 0 0 0 0
		. T . . . | 0 4 0 0 0
		. . . . . | 0 0 0 0 0
		. I . . . | 0 4 0 0 0
		c a . . . | 0 0 0 0 0`).Refuses("b1b2", "Artillery attacks 2 to 3 tiles straight").Play("b1b4").Want(`
		. . . . C | 0 0 0 0 0
		. . . . . | 0 4 0 0 0
		. . . . . | 0 0 0 0 0
		. I . . . | 0 4 0 0 0
		c a . . . | 0 0 0 0 0`)
}

func TestAMissileIsUsedUp(t *testing.T) {
	wartest.Position(t, `
		. . . . C
		. . . T .
		. . . . .
		. I . . .
		m c i . .`).Play("a1d4").Want(`
		. . . . C
		. . . . .
		. . . . .
		. I . . .
		. c i . .`)
}

func TestArtillerySitsOutOneTurnAndItsCounterTravels(t *testing.T) {
	wartest.Position(t, `
		. . . . C
		. I I . .
		. I I . .
		. . . . .
		c a . . .`).Play("b1b3 e5e4").
		Refuses("b1b4", "Artillery is reloading: it sits out one turn").
		Play("b1c1 e4e5 c1c3")

	b := wartest.PositionUnder(t, "[pieces.artillery]\nreload = 4", `
		. . . . C
		. . I . .
		. I . . .
		. . . . .
		c a . . .`).Play("b1b3 e5e4 b1c1 e4e5").Refuses("c1c4", "reloading")
	if counters := strings.Fields(b.Position())[3]; counters != "c1:1" {
		t.Errorf("counters are %s", counters)
	}
}

func TestDigging(t *testing.T) {
	wartest.Position(t, `
		. . . . C | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		. I . . . | 4 0 0 0 0
		e . . . c | 0 2 0 0 0`).WantTargets("a1", "a2- b1+ b1-").
		Refuses("a1a2+", "already at the greatest height").
		Refuses("a1b2+", "only an empty tile").
		Refuses("a1c1+", "only the eight tiles").
		Refuses("a1b2", "Excavator never attacks").
		Refuses("e1e2+", "Commander cannot dig").
		Play("a1b1- e5e4 a1b1").Want(`
		. . . . . | 0 0 0 0 0
		. . . . C | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		. I . . . | 4 0 0 0 0
		. e . . c | 0 1 0 0 0`)
}

func TestANewPieceIsPlayedLikeTheOthers(t *testing.T) {
	const turret = "[pieces.turret]\nletter = 'X'\nattack = { lines = 'any', range = [1, 2], kind = 'shell' }"
	wartest.PositionUnder(t, turret, `
		. . . . C
		. . . . .
		. . x I .
		. . . . .
		c . . . .`).WantTargets("c3", "d3 e5").
		Refuses("c3c4", "Turret cannot move").
		Play("c3d3 e5e4").WantTargets("c3", "")
}
