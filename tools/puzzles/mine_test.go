package main

import (
	"bytes"
	"encoding/json"
	"io"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/practice"
)

func TestAMinedPuzzleCanBePlayed(t *testing.T) {
	gametest.Slow(t)
	for _, id := range []string{"war", "quax"} {
		var out bytes.Buffer
		cmd := command()
		cmd.SetArgs([]string{id, "--count", "1"})
		cmd.SetOut(&out)
		cmd.SetErr(io.Discard)
		if err := cmd.ExecuteContext(t.Context()); err != nil {
			t.Fatal(err)
		}
		var p practice.Puzzle
		if err := json.Unmarshal(out.Bytes(), &p); err != nil {
			t.Fatal(err)
		}
		ref := game.Ref{Game: id, Rules: p.Rules, Position: p.Position, Moves: p.Solution}
		_, err := ref.State(game.Catalog{war.Game{}, quax.Game{}})
		if err != nil || p.Rating < leastRating || p.Point == "" {
			t.Errorf("got %+v, %v", p, err)
		}
	}
}

func TestOnlyAClearGapOrTheOnlyWinMakesAPuzzle(t *testing.T) {
	won := game.Line{Chances: 1, Mate: 3}
	for _, c := range []struct {
		best, second game.Line
		want         bool
	}{
		{game.Line{Chances: 0.8}, game.Line{Chances: 0.4}, true},
		{game.Line{Chances: 0.8}, game.Line{Chances: 0.5}, false},
		{game.Line{Chances: 0.4}, game.Line{Chances: 0}, false},
		{won, game.Line{Chances: 0.9}, true},
		{won, game.Line{Chances: 1, Mate: 7}, false},
	} {
		if isOnly(c.best, c.second, leastGap) != c.want {
			t.Errorf("%+v", c)
		}
	}
}
