package war_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
)

const smallField = `setup = """
. . . I C
. . . . .
. . . . .
. . . . .
c i . . .
"""
`

const smallHeights = "[terrain]\nheights = '''\n00000\n00000\n00200\n00000\n00000'''\n"

func TestFormat1StillReads(t *testing.T) {
	sample, err := os.ReadFile("testdata/format1.toml")
	if err != nil {
		t.Fatal(err)
	}
	got := gametest.Rules(t, war.Game{}, string(sample)).Text()
	if want := gametest.Standard(t, war.Game{}).Text(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnotherSetup(t *testing.T) {
	const want = "3IC/5/5/5/ci3 00000/00000/00200/00000/00000 b - 0"
	if got := wartest.Rules(t, smallField+smallHeights).Start().Position(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestTablesMergeByKeyAndKeysReplaceWhole(t *testing.T) {
	text := wartest.Rules(t, `
		[pieces.tank]
		letter = "S"
		attack = { lines = "any", range = [2, 3], kind = "missile" }
		[pieces.sniper]
		letter = "T"`).Text()
	const want = `letter = "S"
value = 2
lead_bonus = 0.2
move = { lines = "straight", range = [1, 2] }
attack = { lines = "any", range = [2, 3], kind = "missile" }`
	if !strings.Contains(text, "[pieces.tank]\n"+want) || !strings.Contains(text, "quiet_plies = 100") {
		t.Errorf("got\n%s", text)
	}
}

func TestWrongFilesNameTheLineAndTheCause(t *testing.T) {
	tank := func(line string) string { return "[pieces.tank]\n" + line }
	for body, want := range map[string][]string{
		"format = 3":                   {"line 3", "newer Quarrel"},
		"[terain]":                     {"line 3", `did you mean "terrain"`},
		"[end]\n\nquiet_plys = 5":      {"line 5", `did you mean "quiet_plies"`},
		"[end]\nrepetitions = 1":       {"line 4", "end.repetitions"},
		"[end]\nquiet_plies = '5'":     {"line 4", "must be a whole number"},
		"[terrain]\nmax_height = 10":   {"line 4", "from 0 to 9"},
		"[terrain]\nmax_height = 3":    {"line 3", "f6: height 4 is above max_height"},
		"[pieces.tnak]\nvalue = 3":     {"line 3", `did you mean "tank"`},
		"[pieces.jeep]\nletter = 'T'":  {"line 4", "letter T is used twice: tank"},
		"[pieces.jeep]\nletter = '<>'": {"line 4", "one letter"},
		"[pieces.'<b>']\nletter = 'X'": {"line 3", "a piece's name"},

		tank("flys = true"):                                     {"line 4", `did you mean "flies"`},
		tank("flies = ture"):                                    {"line 4", "did you mean true"},
		tank("flies = True"):                                    {"line 4", "lower case"},
		tank("lead_bonus = nan"):                                {"line 4", "must be from"},
		tank("lead_bonus = 0,2"):                                {"line 4", "decimal point"},
		tank("letter = “X”"):                                    {"line 4", "curly quotes"},
		tank("letter = 'I'"):                                    {"line 4", "used twice: infantry"},
		tank("reload = 2"):                                      {"line 4", "shell reloads: write reload = 0"},
		tank("value = 1\nvalue = 2"):                            {"line 5", "already defined"},
		tank("royal = true"):                                    {"two royal pieces"},
		tank("move = { lines = 'strait', range = [1, 2] }"):     {"line 4", `"straight"`},
		tank("move = { lines = 'any', rang = [1, 2] }"):         {"line 4", `did you mean "range"`},
		tank("move = { lines = 'any', range = [3, 2] }"):        {"line 4", "reversed"},
		tank("move = { lines = 'any', range = [0, 2] }"):        {"line 4", "starts at 0"},
		tank("move = { lines = 'any', range = [2] }"):           {"line 4", "two whole numbers"},
		tank("attack = { lines = 'any', range = [1, 2] }"):      {"line 4", "attack.kind: missing"},
		"[pieces.commander]\nintercepts = 1":                    {"line 4", "royal piece cannot intercept"},
		"[pieces.commander]\ninterceptable = true":              {"line 4", "cannot be interceptable"},
		"[pieces.commander]\nroyal = false":                     {"neither side has a royal piece"},
		"[pieces.missile]\nroyal = true":                        {"line 3", "cannot be a missile"},
		smallField:                                              {"line 3", "the sizes differ"},
		strings.Replace(smallField, "c i", "c q", 1):            {"line 8", "b1: no piece has the letter 'q'"},
		strings.Replace(smallField, "c i", "c", 1):              {"line 8", "this row has 4 tiles"},
		strings.Replace(smallField, "c", ".", 1) + smallHeights: {"line 3", "Black has no royal piece"},
		smallField + strings.Replace(smallHeights, "2", "7", 1): {"line 14", "c3: height 7 is above max_height"},
	} {
		_, err := war.Game{}.ParseRules("game = 'war'\nbase = 'standard'\n" + body)
		gametest.WantError(t, err, want...)
	}
	for text, want := range map[string]string{
		"":                                `missing: write game = "war"`,
		"game = 'quax'\nsize = 5":         "not rules for war",
		"game = 'war'":                    "setup: missing",
		"game = 'war'\nbase = 'standrad'": `line 2: base: unknown value "standrad": did you mean "standard"?`,
		"game = war":                      `text needs quotes: write "war"`,
		strings.Repeat("#", 300_000):      "limit of 256 KB",
	} {
		_, err := war.Game{}.ParseRules(text)
		gametest.WantError(t, err, want)
	}
}

func TestPiecesAreLimitedInNumberAndInName(t *testing.T) {
	const header = "game = 'war'\nbase = 'standard'\n"
	var pieces strings.Builder
	for _, letter := range "FGHJKLNOPQRUVWXYZ" { // The standard pieces have the other nine letters.
		fmt.Fprintf(&pieces, "pieces.%s.letter = '%c'\n", strings.Repeat(string(letter), 40), letter)
	}
	gametest.Rules(t, war.Game{}, header+pieces.String())

	_, err := war.Game{}.ParseRules(header + pieces.String() + "pieces.extra.letter = 'Z'")
	gametest.WantError(t, err, "line 20: pieces.extra: more than the limit of 26 kinds")
	_, err = war.Game{}.ParseRules(header + "pieces." + strings.Repeat("x", 41) + ".letter = 'Z'")
	gametest.WantError(t, err, "a piece's name is up to 40 letters")
}

func TestAPieceMayBeNamedWithDotsOrDigits(t *testing.T) {
	const header = "game = 'war'\nbase = 'standard'\n"
	set := gametest.Rules(t, war.Game{}, header+"pieces.'Mk. II'.letter = 'K'\npieces.88.letter = 'X'")
	if again := gametest.Rules(t, war.Game{}, set.Text()); again.Text() != set.Text() {
		t.Errorf("read again, it is\n%s", again.Text())
	}
	if err := set.Form().Keys().Set("pieces.Mk. II.value", 3); err != nil {
		t.Error(err)
	}
	if varied, err := rulefile.Vary(set.Text(), "pieces.Mk. II.value", "77"); err != nil {
		t.Error(err)
	} else if text := gametest.Rules(t, war.Game{}, varied[0].Text).Text(); !strings.Contains(text, "value = 77") {
		t.Errorf("a sweep gives\n%s", text)
	}
	for title, want := range map[string]string{
		"SNIPER": "line 3: pieces.tank.title: another piece is named Sniper",
		"100%":   "a piece's name is up to 40 letters",
		"...":    "with a letter or a digit",
	} {
		_, err := war.Game{}.ParseRules(header + fmt.Sprintf("pieces.tank.title = %q", title))
		gametest.WantError(t, err, want)
	}
}

func TestAGameMustNotBeOverAtItsStart(t *testing.T) {
	onlyCommanders := strings.NewReplacer("I", ".", "i", ".").Replace(smallField)
	_, err := war.Game{}.ParseRules("game = 'war'\nbase = 'standard'\n" + onlyCommanders + smallHeights)
	gametest.WantError(t, err, "line 3: setup: the game would be over before its first move: each side has only")
}
