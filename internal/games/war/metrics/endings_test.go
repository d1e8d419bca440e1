package metrics_test

import (
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/wartest"
)

const (
	endingsField = `
		. . . . C | 0 0 0 0 0 | . . . . w
		. . . . . | 0 0 0 0 0 | . . . . .
		T . . . . | 0 0 0 0 0 | . . * . .
		t . i . . | 0 0 0 0 0 | . . . . .
		c . . . . | 0 0 0 0 0 | . . . m .`
	allEndings = `end = { unarmed_loses = true, tiebreak = 'material', quiet_plies = 10 }
pieces.infantry.claims = true
pieces.commander.flies = true`
)

func TestTheFindingsSayHowMuchEachOptionalEndingDecides(t *testing.T) {
	start := wartest.OnGround(t, allEndings, endingsField)
	m := metrics.For(start.Rules())
	var games metrics.Sample
	for moves, times := range map[string]int{
		"c2c3 e5d5": 40, // a claim
		"a2a3":      30, // White is unarmed
		"a1b1 e5d5 b1a1 d5e5 a1b1 e5d5 b1a1 d5e5":           5,  // the tiebreak, after a repetition
		"a1b1 e5d5 b1c1 d5c5 c1d1 c5b5 d1e1 b5a5 e1e2 a5b5": 15, // the tiebreak, at the quiet limit
		"c2d2 a3a2 d2e2 a2a1":                               10, // Black's Commander is destroyed
	} {
		end := start.Play(moves).State
		if !end.Outcome().Over() {
			t.Fatalf("%s does not end the game", moves)
		}
		// The counts take the way of a worker's, so that one which the schema lacks is missed.
		counted, err := m.Schema().Unpack(m.Schema().Pack(observe(t, end)), len(strings.Fields(moves)))
		if err != nil {
			t.Fatal(err)
		}
		for range times {
			games.Add(counted, 1)
		}
	}
	findings, _ := m.Findings(&games, nil)
	want := []string{
		"40% (31 to 50%) of the games are won by claiming an objective.",
		"30% (22 to 40%) of the games are lost by the rule against an unarmed army.",
		"20% (13 to 29%) of the games are decided only by the tiebreak, and do not count as draws.",
	}
	if !slices.Equal(findings[:3], want) {
		t.Errorf("the findings are %q", findings)
	}
}

func TestTheFindingsLeaveOutEndingsThatTheRulesLack(t *testing.T) {
	start := wartest.Rules(t, "").Start()
	var games metrics.Sample
	games.Add(observe(t, start), 0.5)
	findings, _ := metrics.For(start.Rules()).Findings(&games, nil)
	for _, word := range []string{"objective", "unarmed", "tiebreak"} {
		if text := strings.Join(findings, " "); strings.Contains(text, word) {
			t.Errorf("the findings are: %s", text)
		}
	}
}

func TestAMapShowsWaterMudAndObjectives(t *testing.T) {
	start := wartest.OnGround(t, allEndings, endingsField).State
	var games metrics.Sample
	games.Add(observe(t, start), 0.5)
	_, charts := metrics.For(start.Rules()).Findings(&games, nil)
	var marked []string
	for _, cell := range charts[len(charts)-1].Figures {
		if cell.Surface != "" {
			marked = append(marked, cell.Label+" "+cell.Surface)
		}
	}
	if want := []string{"e5 water", "c3 objective", "d1 mud"}; !slices.Equal(marked, want) {
		t.Errorf("the map marks %q", marked)
	}
}
