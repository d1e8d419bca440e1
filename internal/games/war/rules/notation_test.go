package rules_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

const level = " 00000/00000/00000/00000/00000 "

func TestMalformedPositionsNameThePlaceAndTheCause(t *testing.T) {
	standard := wartest.Rules(t, "")
	for position, want := range map[string]string{
		"":                                                 "needs 5 fields",
		"4C/5/5/5/ca3" + level + "b -":                     "needs 5 fields",
		"4C/5/6/5/ca3" + level + "b - 0":                   "rank 3 has 6 cells",
		"4C/5/5/ca3" + level + "b - 0":                     "5×4",
		"4C/5/5/5/cq3" + level + "b - 0":                   "b1: no piece has the letter 'q'",
		"4C/5/5/5/cc3" + level + "b - 0":                   "Black has two royal pieces",
		"4I/5/5/5/i4" + level + "b - 0":                    "neither side has a royal piece",
		"4C/5/99999999999999999999/5/c4" + level + "b - 0": "no possible run",
		"4C/5/5/5/ca3 00000/00000/00500/00000/00000 b - 0": "c3: height 5 is above max_height",
		"4C/5/5/5/ca3 00000/0000/00000/00000/00000 b - 0":  "rank 4 has 4 heights",
		"4C/5/5/5/ca3" + level + "x - 0":                   "side to move",
		"4C/5/5/5/ca3" + level + "b a1:2 0":                "Commander on a1 never reloads",
		"4C/5/5/5/ca3" + level + "b b1:4 0":                "from 1 to 3, not 4",
		"4C/5/5/5/ca3" + level + "b c3:1 0":                "no piece on c3",
		"4C/5/5/5/ca3" + level + "b k9:1 0":                "off the board",
		"4C/5/5/5/ca3" + level + "b b1:1,b1:2 0":           "two counters",
		"4C/5/5/5/ca3" + level + "b b1 0":                  "such as c3:2",
		"4C/5/5/5/ca3" + level + "b - -1":                  "quiet plies",
		strings.Repeat("1/", 10_000) + level + "b - 0":     "limit",
	} {
		_, err := standard.SetUp(position)
		gametest.WantError(t, err, want)
	}
}

func TestCountersAndAMissingRoyalInAStartPosition(t *testing.T) {
	const reloading = "4C/5/1I3/5/ca3" + level + "b b1:2 7"
	s, err := wartest.Rules(t, "").SetUp(reloading)
	if err != nil || s.Position() != reloading || slices.Contains(s.Moves(), "b1b3") {
		t.Fatalf("got %v, %v", s, err)
	}
	gametest.Play(t, s, "a1a2 e5e4 b1b3")

	s, err = wartest.Rules(t, "").SetUp("4C/5/5/5/1a3" + level + "b - 0")
	if err != nil || s.Outcome().Result != game.WhiteWon {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestSpellingsOfAMove(t *testing.T) {
	start := wartest.Rules(t, "").Start()
	for spelling, want := range map[string]string{
		"E1E5": "e1e5", "e1-e5": "e1e5", "e1–e5\u00a0": "e1e5", "g1-g2+": "g1g2+",
	} {
		if s, err := start.Play(spelling); err != nil || s.Last().Move != want {
			t.Errorf("%q: %v", spelling, err)
		}
	}
	for move, want := range map[string]string{
		"": "not a move", "e1": "not a move", "e1e5?!x": "not a move", "e0e5": "not a move",
		"e1e12": "e12 is off the board", "f6f7": "no piece on f6", "g11g7": "Black's turn", "e1e1": "cannot be passed",
	} {
		_, err := start.Play(move)
		gametest.WantError(t, err, want)
	}
}

// playRandomly calls check before each move of a random game under random rules.
func playRandomly(t *testing.T, check func(rt *rapid.T, p *rules.Position, moves []rules.Move)) {
	t.Helper()
	gametest.Check(t, func(rt *rapid.T) {
		p := wartest.RandomRules(t, rapid.Uint64().Draw(rt, "rules")).Set.Start()
		for range 60 {
			moves := p.AppendMoves(nil)
			if p.Outcome(1).Over() {
				return
			}
			check(rt, p, moves)
			p = p.After(rapid.SampledFrom(moves).Draw(rt, "move"))
		}
	})
}

func TestUndoRestoresEverything(t *testing.T) {
	playRandomly(t, func(rt *rapid.T, p *rules.Position, moves []rules.Move) {
		board := p.Clone()
		var undo rules.Undo
		for _, m := range moves {
			board.Apply(m, &undo)
			board.Revert(&undo)
		}
		if !reflect.DeepEqual(board, p) {
			rt.Fatalf("%s became %s", p, board)
		}
	})
}

func TestNotationReadsBack(t *testing.T) {
	playRandomly(t, func(rt *rapid.T, p *rules.Position, moves []rules.Move) {
		again, err := p.Rules().ParsePosition(p.String())
		if err != nil || again.Key() != p.Key() || !slices.Equal(again.AppendMoves(nil), moves) {
			rt.Fatalf("%s does not read back: %v", p, err)
		}
		if p.CountMoves() != len(moves) {
			rt.Fatalf("%s has %d moves, and counts %d", p, len(moves), p.CountMoves())
		}
		for _, m := range moves {
			if read, err := p.ParseMove(m.String()); read != m {
				rt.Fatalf("%s in %s: %v", m, p, err)
			}
		}
	})
}

func TestEveryRefusalHasAParticularReason(t *testing.T) {
	playRandomly(t, func(rt *rapid.T, p *rules.Position, moves []rules.Move) {
		from := rapid.SampledFrom(moves).Draw(rt, "piece").From()
		for to := range p.Tiles().All() {
			m, err := p.ParseMove(from.String() + to.String())
			isVague := err != nil && strings.Contains(err.Error(), "cannot reach")
			if (err == nil) != slices.Contains(moves, m) || isVague {
				rt.Fatalf("%s%s in %s: %v", from, to, p, err)
			}
		}
	})
}
