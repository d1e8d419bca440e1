package engine_test

import (
	"testing"

	"quarrel/internal/games/war/wartest"
)

func TestItShieldsItsCommanderFromAMissile(t *testing.T) {
	// The Sniper guards the Commander's only way out.
	wantBest(t, wartest.Position(t, `
		. . . . C
		. . . M .
		. . . S .
		i i . . .
		c . d . .`), "c1b1", 0)
}

func TestItShieldsPiecesThatCannotAllFlee(t *testing.T) {
	// The Missile bears on both Bombers, and only on d2 does the Air Defense cover both.
	wantBest(t, wartest.Position(t, `
		C D . . . . . . .
		I I . . . . . . .
		. . . . . . . . .
		. . . . . . . . .
		. . . . . . M . .
		. . . . . . . . .
		. . . . b . . . .
		. . . . . . . . .
		c . b . d . . . .`), "e1d2", 0)
}

func TestItDigsAWallAgainstATank(t *testing.T) {
	// A piece that stepped in the way would be taken by the first Tank, which the second one guards.
	wantBest(t, wartest.Position(t, `
		. . . . C | 0 0 0 0 0
		T . . . . | 0 0 0 0 0
		T . . . . | 0 0 0 0 0
		. e . . . | 1 0 0 0 0
		c . . . . | 0 3 0 0 0`), "b2a2+", 0)
}

func TestItDigsARampForItsTank(t *testing.T) {
	wantBest(t, wartest.Position(t, `
		. . . . C | 0 0 0 0 2
		. . . . . | 0 0 0 0 2
		. . . e t | 0 0 0 1 0
		. . . . . | 0 0 0 0 0
		c . . . . | 0 0 0 0 0`), "d3e4-", 3)
}
