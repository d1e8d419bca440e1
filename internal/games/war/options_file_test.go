package war_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
)

// groundOf has its key on line 17, after smallField and smallHeights.
func groundOf(rows ...string) string {
	return smallField + smallHeights + "ground = '''\n" + strings.Join(rows, "\n") + "'''\n"
}

const plainRow = "....."

var withObjective = groundOf(plainRow, plainRow, "w.*.m", plainRow, plainRow)

func TestFormat2ReadsUnderEitherNumberAndIsWrittenAsItIs(t *testing.T) {
	sample, err := os.ReadFile("testdata/format2.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{string(sample), strings.Replace(string(sample), "format = 2", "format = 1", 1)} {
		if got := gametest.Rules(t, war.Game{}, text).Text(); got != string(sample) {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestOnlyAFileThatUsesAnOptionHasFormat2(t *testing.T) {
	for changes, want := range map[string]string{
		"format = 2\nterrain.cut_corners = true\nend.tiebreak = 'none'": "format = 1",
		groundOf(plainRow, plainRow, plainRow, plainRow, plainRow):      "format = 1",

		withObjective:                 "format = 2",
		"terrain.cut_corners = false": "format = 2",
		"pieces.tank.claims = true":   "format = 2",
		"pieces.tank.move = { lines = 'knight', range = [1, 1] }": "format = 2",
	} {
		if got := wartest.Rules(t, changes).Text(); !strings.HasPrefix(got, want+"\n") {
			t.Errorf("%s gives %.10s", changes, got)
		}
	}
}

func TestAMisusedOptionIsRefusedWithItsLineAndTheCause(t *testing.T) {
	piece := func(name, line string) string { return "[pieces." + name + "]\n" + line }
	const leapingShell = "attack = { lines = 'knight', range = [1, 1], kind = 'shell' }\n"
	for body, want := range map[string][]string{
		piece("artillery", "attacks_any_height = true"):      {"line 4", "only a charge"},
		piece("excavator", "attacks_any_height = true"):      {"line 4", "only a charge"},
		piece("tank", "high_ground = 1"):                     {"line 4", "only a shell or a missile"},
		piece("tank", "needs_sight = true"):                  {"line 4", "only a shell or a missile"},
		piece("missile", "reloads_beside_royal = true"):      {"line 4", "only a piece that fires a shell"},
		piece("tank", "guards_path = true"):                  {"line 4", "only a piece that intercepts"},
		piece("tank", "reusable = true"):                     {"line 4", "only a piece that intercepts"},
		piece("artillery", leapingShell+"high_ground = 1"):   {"line 5", "a knight's leap has no range"},
		piece("tank", "move = {lines='knight',range=[1,2]}"): {"line 4", "one leap"},
		"[end]\ntiebreak = 'materiel'":                       {"line 4", `did you mean "material"`},

		groundOf(plainRow, plainRow, "..x..", plainRow, plainRow): {"line 20", "c3: 'x' is no kind of ground"},
		groundOf(plainRow, plainRow, plainRow, plainRow):          {"line 17", "the ground is 5×4, and the setup 5×5"},
		groundOf(plainRow, plainRow, plainRow, plainRow, ".w..."): {"line 8", "b1 is water, and the Infantry"},
	} {
		_, err := war.Game{}.ParseRules("game = 'war'\nbase = 'standard'\n" + body)
		gametest.WantError(t, err, want...)
	}
}

func TestAPositionMustFitTheGround(t *testing.T) {
	rules := wartest.Rules(t, withObjective)
	const rest = " 00000/00000/00000/00000/00000 b - 0"
	_, err := rules.SetUp("4C/5/t4/5/c4" + rest)
	gametest.WantError(t, err, "a3 is water, and the Tank on it does not fly")
	_, err = rules.SetUp("5C/6/6/6/c5" + rest)
	gametest.WantError(t, err, "the board is 6×5", "5×5")
	if _, err := rules.SetUp("4C/5/b4/5/c4" + rest); err != nil {
		t.Error(err)
	}
}

func TestAnObjectiveAndAClaimerNeedEachOther(t *testing.T) {
	const claims = "[pieces.infantry]\nclaims = true"
	for changes, want := range map[string]string{
		withObjective: "no piece on the board claims",
		claims:        "The Infantry claims, but there is no objective",
		// The objective is on a peak.
		withObjective + claims: "can get to the objective on c3",
	} {
		warnings := metrics.For(wartest.Rules(t, changes)).Inspect().Warnings
		texts := game.Map(warnings, func(r metrics.Remark) string { return r.Text })
		if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, want) }) {
			t.Errorf("got %q, want %q", texts, want)
		}
	}
}
