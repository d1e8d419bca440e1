// Package quaxtest lets a test of Quax be written as diagrams.
package quaxtest

import (
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/rules"
)

// Taylor is the body of a rule file with the inventor's tile rule.
const Taylor = "tiles = 'between-stones'\n"

// Rules returns the standard rules with the changes of a rule file's body.
func Rules(t testing.TB, changes string) quax.Rules {
	t.Helper()
	return gametest.Rules(t, quax.Game{}, "game = 'quax'\nbase = 'standard'\n"+changes).(quax.Rules)
}

// Position sets up a diagram of stones (b, w and .) under changed rules, with no tiles and Black to move.
func Position(t testing.TB, changes, diagram string) game.State {
	t.Helper()
	var stones, tiles []string
	for line := range strings.Lines(strings.TrimSpace(diagram)) {
		rank := strings.Join(strings.Fields(line), "")
		stones = append(stones, rank)
		tiles = append(tiles, strings.Repeat(".", len(rank)-1))
	}
	s, err := Rules(t, changes).SetUp(strings.Join(stones, "/") + " " + strings.Join(tiles[1:], "/") + " b -")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Concrete returns a state's position in the form that a search takes.
func Concrete(t testing.TB, s game.State) *rules.Position {
	t.Helper()
	p, err := s.Rules().(quax.Rules).Set.ParsePosition(s.Position())
	if err != nil {
		t.Fatal(err)
	}
	return &p
}
