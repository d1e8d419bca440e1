package rules_test

import (
	"context"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/war/wartest"
)

const skirmish = `
	. . . . C
	. . . . .
	. . . . t
	. I . . .
	c . . . .`

func TestDestroyingTheCommanderWins(t *testing.T) {
	wartest.Position(t, skirmish).Play("e3e5").
		WantOutcome(game.BlackWon, "White's Commander is destroyed").Refuses("b2b3", "the game is over")
}

func TestThereIsNoCheck(t *testing.T) {
	wartest.Position(t, skirmish).Play("e3d3 b2a1").WantOutcome(game.WhiteWon, "Black's Commander")
}

func TestABareCommanderLosesOnlyByTheRulebook(t *testing.T) {
	wartest.Position(t, skirmish).Play("a1b2").WantOutcome(game.Ongoing, "")
	wartest.PositionUnder(t, "[end]\nbare_commander_loses = true", skirmish).Play("a1b2").
		WantOutcome(game.BlackWon, "White has only the Commander left")
}

func TestTwoBareCommandersDrawUnlessOneIsDestroyed(t *testing.T) {
	b := wartest.PositionUnder(t, "[end]\nbare_commander_loses = true", `
		I . . . C
		. . . . .
		. . m . .
		. . . . .
		c . . . .`)
	b.Play("c3a5").WantOutcome(game.Drawn, "only its Commander")
	b.Play("c3e5").WantOutcome(game.BlackWon, "destroyed")
}

const standoff = `
	. . . E C
	. . . . .
	. . . . .
	. . . . .
	c e . . .`

const thereAndBack = "a1a2 e5e4 a2a1 e4e5 "

func TestTheThirdRepetitionDraws(t *testing.T) {
	b := wartest.Position(t, standoff).Play(thereAndBack+"a1a2 e5e4 a2a1").WantOutcome(game.Ongoing, "")
	b.Play("e4e5").WantOutcome(game.Drawn, "stood 3 times")

	var moveByMove uint64
	for _, move := range b.Moves() {
		moveByMove += uint64(len(b.Play(move).Moves()))
	}
	if got := b.Perft(context.Background(), 2); got != moveByMove {
		t.Errorf("perft 2 is %d, want %d", got, moveByMove)
	}
	wartest.PositionUnder(t, "[end]\nrepetitions = 2", standoff).Play(thereAndBack).WantOutcome(game.Drawn, "2 times")
	wartest.PositionUnder(t, "[end]\nrepetitions = 0", standoff).Play(thereAndBack+thereAndBack).
		WantOutcome(game.Ongoing, "")
}

func TestOtherHeightsOrCountersAreAnotherPosition(t *testing.T) {
	wartest.Position(t, standoff).Play("b1c1+ d5c5+ b1c1+ d5c5+ b1c1+ d5c5+").WantOutcome(game.Ongoing, "")
	wartest.PositionUnder(t, "[end]\nrepetitions = 2\n[pieces.artillery]\nreload = 20", `
		. . . E C
		. . . . .
		. I . . .
		. . . . .
		c a . . .`).Play("b1b3 e5e4 a1a2 e4e5 a2a1").WantOutcome(game.Ongoing, "")
}

func TestQuietPliesDraw(t *testing.T) {
	b := wartest.PositionUnder(t, "[end]\nquiet_plies = 3", skirmish)
	b.Play("a1a2 e5d5").WantOutcome(game.Ongoing, "").Play("a2a3").WantOutcome(game.Drawn, "in 3 plies")
	b.Play("a1a2 e5d5 a2b2 d5c5 b2b3").WantOutcome(game.Ongoing, "")
	wartest.PositionUnder(t, "[end]\nquiet_plies = 0", skirmish).Play("a1a2 e5d5").WantOutcome(game.Ongoing, "")
}

func TestAPlayerWithNoMoveLoses(t *testing.T) {
	wartest.Position(t, `
		. . . . C | 0 0 0 2 0
		. . . . . | 0 0 0 2 1
		. . . . e | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		c . . . . | 0 0 0 0 0`).Play("e3e4+").WantOutcome(game.BlackWon, "White has no legal move")
}
