package gametest

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
)

// Case is a position with its right answers. Lists of moves are separated by spaces.
type Case struct {
	Rules    string      `json:"rules"` // a rule file; empty for the standard rules
	Start    string      `json:"start"`
	Played   string      `json:"played"`
	Position string      `json:"position"`
	Result   game.Result `json:"result"`
	Moves    string      `json:"moves"`
	Perft3   *uint64     `json:"perft3"`
}

// ReadCases reads a file with a case on each line.
func ReadCases(t testing.TB, path string) []Case {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil || len(data) == 0 {
		t.Fatalf("no cases in %s: %v", path, err)
	}
	var cases []Case
	for line := range strings.Lines(string(data)) {
		var c Case
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

// State plays a case's moves.
func (c Case) State(t testing.TB, g game.Game) game.State {
	t.Helper()
	start, err := Rules(t, g, cmp.Or(c.Rules, g.BuiltIns()[0].Source)).SetUp(c.Start)
	if err != nil {
		t.Fatalf("%s: %v", c.Start, err)
	}
	return Play(t, start, c.Played)
}

// Cases checks every case of a file.
func Cases(t *testing.T, g game.Game, path string) {
	t.Helper()
	for i, c := range ReadCases(t, path) {
		s := c.State(t, g)
		if s.Position() != c.Position || s.Outcome().Result != c.Result {
			t.Errorf("line %d: got %s (%s), want %s (%s)",
				i+1, s.Position(), s.Outcome().Result, c.Position, c.Result)
		}
		got := slices.Sorted(slices.Values(s.Moves()))
		want := slices.Sorted(strings.FieldsSeq(c.Moves))
		if !slices.Equal(got, want) {
			t.Errorf("line %d: got moves %v, want %v", i+1, got, want)
		}
		if _, played := game.History(s); strings.Join(played, " ") != c.Played {
			t.Errorf("line %d: the moves are written as %v, want %s", i+1, played, c.Played)
		}
		if c.Perft3 != nil {
			if got := s.Perft(context.Background(), 3); got != *c.Perft3 {
				t.Errorf("line %d: perft 3 is %d, want %d", i+1, got, *c.Perft3)
			}
		}
	}
}

// Perft checks the counts from the standard start, for depths from 1.
func Perft(t *testing.T, g game.Game, counts ...uint64) {
	t.Helper()
	for i, want := range counts {
		if got := Standard(t, g).Start().Perft(context.Background(), i+1); got != want {
			t.Errorf("perft %d is %d, want %d", i+1, got, want)
		}
	}
}
