package rules_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

// The indexes of some of the standard pieces.
const (
	commander = 0
	artillery = 4
	tank      = 6
)

// Stored games carry this text, so it must never change. The sample was written by release 1.
func TestTheTextOfARuleSetStaysAsReleased(t *testing.T) {
	sample, err := os.ReadFile("testdata/canonical1.toml")
	if err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(string(sample), "game = \"war\"\n")
	if got := wartest.Rules(t, body).Text(); got != string(sample) {
		t.Errorf("got\n%s", got)
	}
}

func TestAChangedFormEqualsTheSameChangesInAFile(t *testing.T) {
	form := wartest.Rules(t, "").Set.Form()
	form.End.QuietPlies = 7
	form.Pieces[tank].Move.Lines = rules.Diagonal
	jeep := form.AddPiece("jeep")
	jeep.Letter, jeep.Flies = 'J', true
	want := wartest.Rules(t, `
		end.quiet_plies = 7
		pieces.tank.move = { lines = "diagonal", range = [1, 2] }
		pieces.jeep = { letter = "J", flies = true }`)
	if got, err := form.Check(); err != nil || got.Text() != want.Text() {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAFormSharesNothingWithARuleSet(t *testing.T) {
	standard := wartest.Rules(t, "").Set
	form := standard.Form()
	form.Setup[3][0], form.Terrain.Heights[3][0], form.Pieces[tank].Value = 't', '4', 9
	changed, err := form.Check()
	if err != nil {
		t.Fatal(err)
	}
	a4 := rules.TileAt(0, 3)
	if start := changed.Start(); start.KindAt(a4).Value != 9 || start.Height(a4) != 4 {
		t.Errorf("got\n%s", changed.Text())
	}
	if again, err := standard.Form().Check(); err != nil || again.Text() != standard.Text() {
		t.Errorf("the standard rules have changed: %v", err)
	}
}

func TestAFormIsCheckedLikeAFile(t *testing.T) {
	for want, change := range map[string]func(f *rules.Form){
		"terrain.max_climb: must be from 0 to 99":  func(f *rules.Form) { f.Terrain.MaxClimb = -1 },
		"end.repetitions: 1 would end":             func(f *rules.Form) { f.End.Repetitions = 1 },
		"pieces.tank.lead_bonus: must be from":     func(f *rules.Form) { f.Pieces[tank].LeadBonus = math.NaN() },
		"pieces.tank.move.lines: unknown value":    func(f *rules.Form) { f.Pieces[tank].Move.Lines = 9 },
		"pieces.tank.move.range: [3, 2] is rev":    func(f *rules.Form) { f.Pieces[tank].Move.Range[0] = 3 },
		"pieces.tank.letter: the letter C is used": func(f *rules.Form) { f.Pieces[tank].Letter = 'C' },
		"pieces.jeep.letter: must be one letter":   func(f *rules.Form) { f.AddPiece("jeep") },
		"pieces.artillery.reload: is 3, but only":  func(f *rules.Form) { f.Pieces[artillery].Attack.Kind = 0 },
		"pieces.commander.intercepts: a royal":     func(f *rules.Form) { f.Pieces[commander].Intercepts = 1 },
		"setup: Black has no royal piece":          func(f *rules.Form) { f.Setup[0][0] = '.' },
		"setup: missing":                           func(f *rules.Form) { f.Setup = nil },
		"terrain.heights: the sizes differ":        func(f *rules.Form) { f.Terrain.Heights = rulefile.Grid{{'0'}} },
	} {
		form := wartest.Rules(t, "").Set.Form()
		change(form)
		if _, err := form.Check(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFileWithoutABaseHasTheDefaults(t *testing.T) {
	got := gametest.Rules(t, war.Game{}, `game = "war"
		setup = "...IK\n.....\n.....\n.....\nki..."
		pieces.idol = { letter = "I" }
		pieces.king = { letter = "K", royal = true, digs = true }`).Text()
	for _, want := range []string{
		`name = "Custom"`,
		"max_height = 4\nmax_climb = 1\nmax_drop = 1\nheights = \"\"\"\n0 0 0 0 0\n",
		"bare_commander_loses = false\nquiet_plies = 100\nrepetitions = 3\n",
		"[pieces.idol]\nletter = \"I\"\nvalue = 0\n\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in\n%s", want, got)
		}
	}
}
