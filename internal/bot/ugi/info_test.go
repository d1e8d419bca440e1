package ugi

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"quarrel/internal/game"
)

func resultAfter(infos, move string) game.SearchResult {
	var said thinking
	for info := range strings.Lines(infos) {
		said.add(strings.Fields(info))
	}
	return said.result(move)
}

func TestTheMoveGetsTheLastScoreOfTheBestLine(t *testing.T) {
	scored := func(score int, moves ...string) game.Line {
		return game.Line{Moves: moves, Score: score, Chances: game.ChancesOf(score)}
	}
	unscored := game.Line{Moves: []string{"a1"}, Chances: 0.5}
	for infos, want := range map[string]game.SearchResult{
		"":                            {Lines: []game.Line{unscored}, Unscored: true},
		"depth 2 pv a1":               {Depth: 2, Lines: []game.Line{unscored}, Unscored: true},
		"score cp nan":                {Lines: []game.Line{unscored}, Unscored: true},
		"string score cp 5 pv a1":     {Lines: []game.Line{unscored}, Unscored: true},
		"score cp -40":                {Lines: []game.Line{scored(-40, "a1")}},
		"score cp 9 pv b1 b2":         {Lines: []game.Line{scored(9, "a1")}},
		"pv a1 a2\nscore cp 3":        {Lines: []game.Line{scored(3, "a1", "a2")}},
		"score cp 3\nnodes 9 pv a1":   {Nodes: 9, Lines: []game.Line{scored(3, "a1")}},
		"multipv 99 score cp 1 pv b1": {Lines: []game.Line{unscored}, Unscored: true},
		"multipv 1 score cp 7 pv a1\nmultipv 2 score cp 2 pv b1": {
			Lines: []game.Line{scored(7, "a1"), scored(2, "b1")},
		},
		"score cp 3\nscore mate -2": {Lines: []game.Line{{Moves: []string{"a1"}, Score: game.ScoreOf(0), Mate: -2}}},
	} {
		if got := resultAfter(infos, "a1"); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v", infos, got)
		}
	}
}

func FuzzInfo(f *testing.F) {
	f.Add("depth 9 nodes 41200 multipv 1 score cp 12 pv e1e5 g11g7\nmultipv 2 score cp 1 pv a1a2")
	f.Add("score mate -3 string pv")
	f.Fuzz(func(t *testing.T, infos string) {
		found := resultAfter(infos, "a1")
		for _, line := range found.Lines {
			if found.Move() != "a1" || len(line.Moves) == 0 || math.Abs(line.Chances-0.5) > 0.5 {
				t.Fatalf("%+v", found)
			}
		}
	})
}
