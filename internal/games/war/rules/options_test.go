package rules_test

import (
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/war/wartest"
)

func TestWaterStopsAllButFlightsAndShots(t *testing.T) {
	b := wartest.OnGround(t, "", `
		. . I . C | 0 0 0 0 0 | . . . . .
		. . . . . | 0 0 0 0 0 | . . . . .
		t B a . . | 0 0 0 0 0 | . w . . .
		. . . e . | 0 0 0 0 0 | w . w . w
		. . b . c | 0 0 0 0 0 | . . . . .`)
	b.WantTargets("a3", "a4 a5").Refuses("a3b3", "b3 is water, and Tank does not fly").Refuses("a3a1", "a2 is water")
	b.WantTargets("c1", "a1 b1 d1 c2 c4 c5")
	b.Refuses("d2e2+", "e2 is water, which cannot be dug").Refuses("d2c2", "c2 is water")

	shelled := wartest.OnGround(t, "", `
		. . . I C | 0 0 0 0 0 | . . . . .
		. B . . . | 0 0 0 0 0 | . w . . .
		. . . . . | 0 0 0 0 0 | . w . . .
		. a . . . | 0 0 0 0 0 | . . . . .
		c . . . . | 0 0 0 0 0 | . . . . .`).Play("b2b4")
	if got := shelled.Last().Text; !strings.Contains(got, "shells the Bomber on b4") {
		t.Errorf("got %s", got)
	}
}

func TestMudShortensAMoveButNeverBelowItsNearestRange(t *testing.T) {
	const field = `
		c . . I C | 0 0 0 0 0 | . . . . .
		. . . . . | 0 0 0 0 0 | . . . . .
		. . . . . | 0 0 0 0 0 | . . . . .
		. . . . . | 0 0 0 0 0 | . . m m m
		t . t i b | 0 0 0 0 0 | m . . m m`
	b := wartest.OnGround(t, "", field)
	b.WantTargets("a1", "a2 b1").Refuses("a1a3", "the mud on a1 slows Tank, which gets no farther than a2")
	b.WantTargets("c1", "b1 c2").WantTargets("d1", "d2").WantTargets("e1", "b1 e2 e3 e4 e5")
	wartest.OnGround(t, "pieces.tank.move = { lines = 'straight', range = [2, 4] }", field).
		WantTargets("c1", "c3 c4")
}

func TestASteepCornerCanForbidADiagonalStep(t *testing.T) {
	const field = `
		. . . I C | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		. s . e . | 0 0 2 0 0
		c . . . . | 0 0 0 0 0`
	wartest.PositionUnder(t, "", field).WantTargets("b2", "a3 c1 c3 d4")
	b := wartest.PositionUnder(t, "terrain.cut_corners = false", field)
	b.WantTargets("b2", "a3").Refuses("b2c3", "cuts the corner of c2, which is too steep")
	b.Play("d2c2- e5e4").WantTargets("b2", "a3 c1 c3 d4")
}

func TestAKnightLooksOnlyAtItsTwoTiles(t *testing.T) {
	b := wartest.OnGround(t, `
		terrain.cut_corners = false
		pieces.tank.move = { lines = "knight", range = [1, 1] }
		pieces.tank.attack = { lines = "knight", range = [1, 1], kind = "charge" }`, `
		. . . I C | 0 2 0 0 0 | . . . . .
		. i i i . | 0 4 4 4 0 | w . . . .
		. i t i . | 0 4 0 4 0 | . . m . .
		. i i e . | 0 4 4 0 2 | . . . . .
		c . . . . | 0 0 0 0 0 | . . . . .`)
	b.WantTargets("c3", "a2 b1 d1 d5 e4").Refuses("c3b5", "too steep").Refuses("c3c1", "moves by a knight's leap")
	b.Play("d2e2- e5e4").WantTargets("c3", "a2 b1 d1 d5 e2 e4")
}

func TestAChargeAtAnyHeightIsStillStoppedByPieces(t *testing.T) {
	wartest.PositionUnder(t, "pieces.tank.attacks_any_height = true", `
		. . I . C | 0 0 0 0 0
		. . . . . | 0 0 4 0 0
		I i t . I | 0 0 0 0 4
		. . . . . | 0 0 0 0 0
		c . . . . | 0 0 0 0 0`).WantTargets("c3", "c1 c2 c5 d3 e3").Refuses("c3a3", "blocked by the Infantry")
}

func TestHeightLengthensAShotByEachLevelAboveItsTarget(t *testing.T) {
	const field = `
		C . . . . . . . . | 0 0 0 0 0 0 0 0 0
		a . . I . . . . . | 0 0 0 4 0 0 0 0 0
		. . . . . . . . . | 0 0 0 0 0 0 0 0 0
		a . . . I I I I I | 2 0 0 0 2 1 1 0 0
		. . . . . . . . c | 0 0 0 0 0 0 0 0 0`
	attacks := func(b wartest.Board, from string) (targets []string) {
		for _, move := range b.Moves() {
			if strings.HasPrefix(move, from) && strings.Contains(b.Play(move).Last().Text, "shells") {
				targets = append(targets, move[2:])
			}
		}
		return targets
	}
	b := wartest.PositionUnder(t, "pieces.artillery.high_ground = 2", field)
	if got := strings.Join(append(attacks(b, "a2"), attacks(b, "a4")...), " "); got != "f2 h2 a5 d4" {
		t.Errorf("got %s", got)
	}
	b.Refuses("a2g2", "and 2 farther for each level that it is above its target")
}

func TestAShotThatNeedsSightNeedsASpotter(t *testing.T) {
	const sight = "pieces.artillery.needs_sight = true"
	b := wartest.PositionUnder(t, sight, `
		. . . . C | 0 0 0 0 0
		. I . . . | 0 1 0 0 0
		. . . . . | 0 2 0 0 0
		. a i I . | 0 0 0 0 0
		c . . . . | 0 0 0 0 0`)
	b.Refuses("b2b4", "needs a spotter, and none of your pieces sees b4")
	// The Infantry that hides d2 from the gun sees it itself.
	b.Play("b2d2")
	// From c3, it looks along the diagonal.
	b.Play("c2c3 e5e4 b2b4")
	wartest.PositionUnder(t, sight, `
		. . . . C | 0 0 0 0 0
		. I . . . | 0 2 0 0 0
		. . . . . | 0 2 0 0 0
		. a . . . | 0 0 0 0 0
		c . . . . | 0 0 0 0 0`).Play("b2b4")
}

func TestAGunBesideItsRoyalPieceNeedsNoReload(t *testing.T) {
	b := wartest.PositionUnder(t, "pieces.artillery.reloads_beside_royal = true", `
		. I . I C
		. I . I .
		. . . . .
		. a . a .
		c . . . .`)
	b.Play("b2b4 e5e4 b2b5")
	b.Play("d2d4 e5e4").Refuses("d2d5", "is reloading")
}

func TestAGuardOfPathsMeetsWhatPassesOrStartsNearIt(t *testing.T) {
	const field = `
		I . . . I . C
		. . . . . . .
		. D . . . . .
		. . b . . . .
		b . . . b . c`
	wartest.PositionUnder(t, "", field).Play("a1a5").Play("g5g4 c2c1")
	b := wartest.PositionUnder(t, "pieces.air_defense.guards_path = true", field)
	for move, want := range map[string]string{
		"a1a5": "intercepted on its way to a5", "c2c1": "intercepted on its way to c1", "e1e5": "takes the Infantry",
	} {
		if got := b.Play(move).Last().Text; !strings.Contains(got, want) {
			t.Errorf("%s: got %q", move, got)
		}
	}
}

func TestAReusableGuardSurvivesEvenAnAttackOnItself(t *testing.T) {
	b := wartest.PositionUnder(t, "pieces.air_defense.reusable = true", `
		. . . . C
		. D . . b
		. . . . .
		. a . . .
		c . . . .`).Play("a1a2 e5d5")
	for move, want := range map[string]string{
		"b2b4": "3C1/1D2b/5/ca3/5 00000/00000/00000/00000/00000 w b2:3 3",
		"e4b4": "3C1/1D3/5/ca3/5 00000/00000/00000/00000/00000 w - 0",
	} {
		if got := b.Play(move).Position(); got != want {
			t.Errorf("%s: got %s", move, got)
		}
	}
}

func TestAClaimWinsAfterOneReplyAndBeforeTheLaterEndings(t *testing.T) {
	const field = `
		. . . . C | 0 0 0 0 0 | . . . . .
		. . . I . | 0 0 0 0 0 | . . . . .
		. . . . . | 0 0 0 0 0 | . . * . .
		. c i . . | 0 0 0 0 0 | . . . . .
		. . . . . | 0 0 0 0 0 | . . . . .`
	b := wartest.OnGround(t, "pieces.infantry.claims = true\nend.quiet_plies = 2", field)
	b.Play("c2c3").WantOutcome(game.Ongoing, "").Play("e5e4").WantOutcome(game.BlackWon, "has claimed an objective")
	b.Play("c2c3 d4c3").WantOutcome(game.Ongoing, "").Play("b2b1").WantOutcome(game.WhiteWon, "claimed")
	b.Play("b2c3 e5e4").WantOutcome(game.Drawn, "2 plies")

	onlyRoyals, err := wartest.OnGround(t, "pieces.commander.claims = true", field).Rules().
		SetUp("4C/5/2c2/5/5 00000/00000/00000/00000/00000 b - 0")
	if err != nil || onlyRoyals.Outcome().Result != game.BlackWon {
		t.Errorf("got %v, %v", onlyRoyals, err)
	}
}

func TestAnArmyWithoutWeaponsLosesAndTwoDraw(t *testing.T) {
	const unarmed = "end.unarmed_loses = true"
	b := wartest.PositionUnder(t, unarmed, `
		. . . E C
		. . . I .
		. . i . .
		. m . . .
		c e . . .`)
	b.Play("c3d4").WantOutcome(game.BlackWon, "White has no piece left that can attack")
	wartest.PositionUnder(t, unarmed, `
		. . . E C
		. . . I .
		. . . . .
		. m . . .
		c e . . .`).Play("b2d4").WantOutcome(game.Drawn, "neither side")
}

func TestMaterialBreaksTheTieOfARepetitionOrTheQuietLimit(t *testing.T) {
	const uneven, shuffle = `
		. . . T C
		. . . . .
		. . . . .
		. . . . .
		c i . . .`, "a1a2 e5e4 a2a1 e4e5 a1a2 e5e4 a2a1 e4e5"
	const tiebreak = "end.tiebreak = 'material'\n"
	wartest.PositionUnder(t, tiebreak, uneven).Play(shuffle).
		WantOutcome(game.WhiteWon, "stood 3 times, and White has more material")
	wartest.PositionUnder(t, tiebreak+"end.quiet_plies = 2", uneven).Play("a1a2 e5e4").
		WantOutcome(game.WhiteWon, "in 2 plies, and White has more material")
	wartest.PositionUnder(t, tiebreak+"pieces.tank.value = 1", uneven).Play(shuffle).WantOutcome(game.Drawn, "3 times")
}
