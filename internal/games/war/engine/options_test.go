package engine_test

import (
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
)

const infantryClaims = "pieces.infantry.claims = true"

// choice is the move of a bot that knows the game's history.
func choice(t *testing.T, spec string, b wartest.Board) string {
	t.Helper()
	parsed, err := bot.Parse(war.Game{}, spec)
	if err != nil {
		t.Fatal(err)
	}
	found, err := parsed.New(b.Rules(), 1).Search(t.Context(), b.State, game.Limits{}, game.NoProgress)
	if err != nil {
		t.Fatal(err)
	}
	return found.Move()
}

func TestItRacesForAnObjective(t *testing.T) {
	// The Tank could take the Excavator, but then White's Infantry would be first.
	b := wartest.OnGround(t, infantryClaims, `
		. . . . . . C | 0 0 0 0 0 0 0 | . . . . . . .
		. . . . . . I | 0 0 0 0 0 0 0 | . . . . . . .
		. . . . . . . | 0 0 0 0 0 0 0 | . . . w w w .
		. . . . . . . | 0 0 0 0 0 0 0 | * . . w w w .
		. . . . . . . | 0 0 0 0 0 0 0 | . . . w w w *
		. . . . . . . | 0 0 0 0 0 0 0 | . . . w w w w
		i c t . E . . | 0 0 0 0 0 0 0 | . . . . . . .`)
	wantBest(t, b, "a1a2", 6)
}

func TestItHeadsForAnObjectiveBeyondItsHorizon(t *testing.T) {
	b := wartest.OnGround(t, infantryClaims, `
		. . . . . . . E C | 0 0 0 0 0 0 0 0 0 | . . . . . . . . .
		. . . . . . . . . | 0 0 0 0 0 0 0 0 0 | . . . . . . . . .
		. . . . . . . . . | 0 0 0 0 0 0 0 0 0 | . . . . . . . . .
		. . . . . . . . c | 0 0 0 0 0 0 0 0 0 | . . . . . . . . .
		. . . . . i . . . | 0 0 0 0 0 0 0 0 0 | * . . . . . . . .`)
	for b.Outcome().Result == game.Ongoing && len(game.States(b.State)) < 30 {
		b = b.Play(choice(t, "engine:depth=2", b))
	}
	b.WantOutcome(game.BlackWon, "claimed")
}

func TestBothBotsStopAClaimAndMakeOne(t *testing.T) {
	// The Bomber is the better catch, and the Tank is lost for the Infantry.
	claimed := wartest.OnGround(t, infantryClaims, `
		. . . . C | 0 0 0 0 0 | . . . . .
		. . . S . | 0 0 0 0 0 | . . . . .
		c . I . . | 0 0 0 0 0 | . . * . .
		. . . . . | 0 0 0 0 0 | . . . . .
		i . t . B | 0 0 0 0 0 | . . . . .`)
	open := wartest.OnGround(t, infantryClaims, `
		. . . . C | 0 0 0 0 0 | . . . . .
		. . . . . | 0 0 0 0 0 | . . . . .
		c . . . . | 0 0 0 0 0 | . . . . .
		. i . . . | 0 0 0 0 0 | . . . . .
		. . t . E | 0 0 0 0 0 | . * . . .`)
	for _, spec := range []string{"engine:depth=1", "engine:nodes=5000", "classic"} {
		if got := choice(t, spec, claimed); got != "c1c3" {
			t.Errorf("%s answers a claim with %s", spec, got)
		}
		if got := choice(t, spec, open); got != "b2b1" {
			t.Errorf("%s plays %s beside an open objective", spec, got)
		}
	}
}

func TestItClimbsForRange(t *testing.T) {
	// From the hill on b1, the gun reaches a Commander who has nowhere to go.
	const field = `
		. . . . . . . | 0 0 0 0 0 0 0
		. . . . . . . | 0 0 0 0 0 0 0
		c . . . . . I | 0 0 0 0 0 0 0
		a . . . . . . | 1 0 0 0 0 3 3
		. . . . . . C | 0 2 0 0 0 3 0`
	wantBest(t, wartest.PositionUnder(t, "pieces.artillery.high_ground = 1", field), "a2b1", 3)
}

func TestItAvoidsARepetitionThatItWouldLose(t *testing.T) {
	const field = `
		. . . . . T C
		. . . . . T T
		. . . . . . .
		. . . . . . .
		. . . . . . .
		. . . . . . .
		c . . . . . i`
	// After these, a2b1 brings a position about for the third time.
	const shuffle = "a1b1 f7e7 b1a1 e7f7 a1b1 f7e7 b1a2 e7f7"
	for changes, repeats := range map[string]bool{"": true, "end.tiebreak = 'material'": false} {
		b := wartest.PositionUnder(t, changes, field).Play(shuffle)
		if got := choice(t, "engine:nodes=5000", b); (got == "a2b1") != repeats {
			t.Errorf("with %q, the side that is behind plays %s", changes, got)
		}
	}
}
