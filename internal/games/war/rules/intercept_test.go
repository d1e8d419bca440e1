package rules_test

import (
	"testing"

	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
)

func TestAirDefenseStopsAShell(t *testing.T) {
	wartest.Position(t, `
		. . . . C
		. . I D .
		. . . . .
		. . a . .
		c . . . .`).Play("c2c4").Want(`
		. . . . C
		. . I . .
		. . . . .
		. . a . .
		c . . . .`).Play("e5e4").Refuses("c2c4", "reloading")
}

func TestAirDefenseDestroysAMissileAndABomber(t *testing.T) {
	b := wartest.Position(t, `
		. . . . C
		. . I D .
		. . . . .
		m . . . .
		c . b . .`)
	b.Play("a2c4").Want(`
		. . . . C
		. . I . .
		. . . . .
		. . . . .
		c . b . .`)
	// A flyer is met even when it only moves.
	for _, move := range []string{"c1c4", "c1c3"} {
		b.Play(move).Want(`
			. . . . C
			. . I . .
			. . . . .
			m . . . .
			c . . . .`)
	}
}

func TestGroundMovesAndFlightsPastAreNotIntercepted(t *testing.T) {
	wartest.Position(t, `
		. . . . C
		. . . . .
		. D . . .
		. . . . .
		b m . . c`).Play("a1a5 e5e4 b1b2").Want(`
		b . . . .
		. . . . C
		. D . . .
		. m . . .
		. . . . c`)
}

func TestWhichAirDefenseIntercepts(t *testing.T) {
	b := wartest.Position(t, `
		. D D D C
		. . . . .
		. . b B .
		. . . . .
		c . d . d`)
	b.Play("c3c5").Want(`
		. D . D C
		. . . . .
		. . . B .
		. . . . .
		c . d . d`)
	// White's order runs back from the top right, and Black's from a1.
	b.Play("c3c4 d3d2").Want(`
		. D D . C
		. . . . .
		. . . . .
		. . . . .
		c . . . d`)
}

func TestScoreCountsAttacksThatWereNotIntercepted(t *testing.T) {
	armies := wartest.Position(t, `
		. . . . C
		T . I D .
		. . . . .
		t . . . .
		c . b . .`).Play("a2a4 e5e4 c1c4").View().(war.View).Armies
	if armies[0].Score != 2 || armies[1].Score != 0 || len(armies[0].Lost) != 1 || len(armies[1].Lost) != 2 {
		t.Errorf("got %+v", armies)
	}
}
