// Package wartest lets a test of War be written as diagrams.
package wartest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/rules"
)

// Board is a game under test.
type Board struct {
	game.State
	t testing.TB
}

// Rules returns the standard rules with the changes of a rule file's body.
func Rules(t testing.TB, changes string) war.Rules {
	t.Helper()
	return gametest.Rules(t, war.Game{}, "game = 'war'\nbase = 'standard'\n"+changes).(war.Rules)
}

// Position sets up a diagram under the standard rules, with Black to move. Heights may follow a "|" on each rank.
func Position(t testing.TB, diagram string) Board {
	t.Helper()
	return PositionUnder(t, "", diagram)
}

// PositionUnder is Position with changed rules.
func PositionUnder(t testing.TB, changes, diagram string) Board {
	t.Helper()
	s, err := Rules(t, changes).SetUp(notation(diagram) + " b - 0")
	if err != nil {
		t.Fatal(err)
	}
	return Board{s, t}
}

// OnGround is PositionUnder for a diagram that also draws its water, mud and objectives, after a second "|".
func OnGround(t testing.TB, changes, diagram string) Board {
	t.Helper()
	var layers [3]string
	for line := range strings.Lines(strings.TrimSpace(diagram)) {
		for i, layer := range strings.Split(strings.TrimSpace(line), "|") {
			layers[i] += layer + "\n"
		}
	}
	const field = "setup = '''\n%s'''\nterrain.heights = '''\n%s'''\nterrain.ground = '''\n%s'''\n"
	return Board{Rules(t, fmt.Sprintf(field, layers[0], layers[1], layers[2])+changes).Start(), t}
}

// notation turns a diagram into the first two fields of a position.
func notation(diagram string) string {
	var pieces, heights []string
	for line := range strings.Lines(strings.TrimSpace(diagram)) {
		left, right, hilly := strings.Cut(strings.Join(strings.Fields(line), ""), "|")
		if !hilly {
			right = strings.Repeat("0", len(left))
		}
		pieces = append(pieces, left)
		heights = append(heights, right)
	}
	return strings.Join(pieces, "/") + " " + strings.Join(heights, "/")
}

// Concrete returns a state's position in the form that a search takes.
func Concrete(t testing.TB, s game.State) *rules.Position {
	t.Helper()
	p, err := s.Rules().(war.Rules).Set.ParsePosition(s.Position())
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Play plays moves, separated by spaces.
func (b Board) Play(moves string) Board {
	b.t.Helper()
	return Board{gametest.Play(b.t, b.State, moves), b.t}
}

// Want checks the pieces and the heights.
func (b Board) Want(diagram string) Board {
	b.t.Helper()
	want, err := b.Rules().SetUp(notation(diagram) + " b - 0")
	if err != nil {
		b.t.Fatal(err)
	}
	if !slices.Equal(strings.Fields(b.Position())[:2], strings.Fields(want.Position())[:2]) {
		b.t.Errorf("got\n%swant\n%s", b.Diagram(), want.Diagram())
	}
	return b
}

// WantTargets checks the moves of the piece on a tile. Each is given without that tile, as in "c4" or "c4+".
func (b Board) WantTargets(from, targets string) Board {
	b.t.Helper()
	var got []string
	for _, move := range b.Moves() {
		if target, ok := strings.CutPrefix(move, from); ok && target[0] >= 'a' {
			got = append(got, target)
		}
	}
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(strings.FieldsSeq(targets))) {
		b.t.Errorf("%s reaches %v, want %s, in\n%s", from, got, targets, b.Diagram())
	}
	return b
}

// Refuses checks the reason against a move.
func (b Board) Refuses(move, reason string) Board {
	b.t.Helper()
	_, err := b.State.Play(move)
	gametest.WantError(b.t, err, reason)
	return b
}

// WantOutcome checks the result, and a phrase of its reason.
func (b Board) WantOutcome(result game.Result, reason string) Board {
	b.t.Helper()
	if got := b.Outcome(); got.Result != result || !strings.Contains(got.Reason, reason) {
		b.t.Errorf("got outcome %q, want %s with %q", got, result, reason)
	}
	return b
}
