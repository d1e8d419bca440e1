package ugi

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"quarrel/internal/game"
)

func TestClocksAreSentBySeat(t *testing.T) {
	limits := game.Limits{
		Clock:      game.Clock{Left: 2 * time.Second, Increment: 20 * time.Millisecond},
		OtherClock: game.Clock{Left: time.Second, Increment: 10 * time.Millisecond},
		Nodes:      5,
	}
	if got := goCommand(limits, game.Second); got != "go p1time 1000 p2time 2000 p1inc 10 p2inc 20 nodes 5" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyTheBestLineOfAnInfoIsKept(t *testing.T) {
	var found game.SearchResult
	for _, info := range []string{
		"depth 9 nodes 41200 multipv 1 score mate 3 pv e1e5 g11g7",
		"multipv 2 score cp 12 pv a1a2",
		"string pv is not a move",
	} {
		parseInfo(strings.Fields(info), &found)
	}
	best := game.Line{Moves: []string{"e1e5", "g11g7"}, Chances: 1, Mate: 3}
	if want := (game.SearchResult{Depth: 9, Nodes: 41200, Lines: []game.Line{best}}); !reflect.DeepEqual(found, want) {
		t.Errorf("got %+v", found)
	}
}

func FuzzInfo(f *testing.F) {
	f.Add("info depth 9 nodes 41200 multipv 1 score cp 12 pv e1e5 g11g7")
	f.Add("info score mate -3 string pv")
	f.Fuzz(func(t *testing.T, text string) {
		var found game.SearchResult
		if !parseInfo(strings.Fields(text), &found) {
			return
		}
		if chances := found.Lines[0].Chances; found.Move() == "" || math.IsNaN(chances) || chances < 0 || chances > 1 {
			t.Fatalf("%+v", found)
		}
	})
}
