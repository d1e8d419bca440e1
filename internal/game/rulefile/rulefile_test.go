package rulefile_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/fault"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/rulefile"
)

// toy is the form of a made-up game, with a key of every type.
type toy struct {
	Board rulefile.Grid
	Pie   bool
	Mark  byte
	Turns int
	Odds  float64
	Shot  shot
	Wait  int
	Wraps bool
}

type shot struct {
	Kind  uint8
	Range rulefile.Range
}

func (f *toy) keys() rulefile.Keys {
	kinds := []rulefile.Choice{{Word: "arrow"}, {Word: "shell"}}
	return rulefile.Keys{
		rulefile.Section("the archer", rulefile.Keys{
			rulefile.Letter("mark", "", &f.Mark),
			rulefile.Inline("shot", "", &f.Shot, rulefile.Keys{
				rulefile.OneOf("kind", "", &f.Shot.Kind, kinds),
				rulefile.Distances("range", "", &f.Shot.Range, 1, 9),
			}),
			rulefile.Int("wait", "", &f.Wait, 0, 5).OmitDefault().
				OnlyIf("shot.kind", []string{"arrow"}, "only arrows wait"),
			rulefile.Int("turns", "", &f.Turns, 2, 50).WithDefault(10),
		}),
		rulefile.Bool("pie", "", &f.Pie).WithDefault(true).OmitDefault(),
		rulefile.Float("odds", "", &f.Odds, -1, 1),
		rulefile.Either("edge", "", &f.Wraps, rulefile.Choice{Word: "wall"}, rulefile.Choice{Word: "wraps"}),
		rulefile.Tiles("board", "", &f.Board).WithComment("From the top."),
	}
}

func newToy() *toy {
	form := &toy{Mark: 'A'}
	form.keys().Reset()
	return form
}

func readToy(text string) (*toy, error) {
	file, err := rulefile.Parse(text)
	if err != nil {
		return nil, err
	}
	form := newToy()
	file.Header("toy", form.keys())
	file.Read(form.keys())
	return form, file.Err()
}

var changedToy = toy{
	Board: rulefile.Grid{{'a', '"'}, {'\\', 'é'}},
	Mark:  'Z', Turns: 50, Odds: -0.25, Shot: shot{Range: rulefile.Range{2, 9}}, Wait: 5, Wraps: true,
}

func TestAFormIsWrittenAndReadBack(t *testing.T) {
	const header = "format = 1\ngame = \"toy\"\nname = \"\\\"A\\u00A0toy\\u000A\"\n"
	for want, form := range map[string]*toy{
		`odds = 0
edge = "wall"

["the archer"]
mark = "A"
turns = 10
`: newToy(),
		`pie = false
odds = -0.25
edge = "wraps"

# From the top.
board = """
\\ é
a \"
"""

["the archer"]
mark = "Z"
shot = { kind = "arrow", range = [2, 9] }
wait = 5
turns = 50
`: &changedToy,
	} {
		text := rulefile.Write("toy", "\"A\u00a0toy\n", form.keys())
		if text != header+want {
			t.Errorf("got\n%s\nwant\n%s", text, header+want)
		}
		if read, err := readToy(text); err != nil || !reflect.DeepEqual(read, form) {
			t.Errorf("%+v reads back as %+v: %v", form, read, err)
		}
	}
}

func TestEveryKeyCanBeCopiedToAnotherForm(t *testing.T) {
	form := newToy()
	for _, key := range changedToy.keys().All() {
		if err := form.keys().Set(key.Name, key.Value()); err != nil {
			t.Error(err)
		}
	}
	if !reflect.DeepEqual(*form, changedToy) {
		t.Errorf("got %+v", form)
	}
}

func TestOnlyKeysThatApplyAreListed(t *testing.T) {
	form := newToy()
	for _, step := range []struct {
		key   string
		value any
		want  string
	}{
		{"shot", false, "mark shot turns"},
		{"shot", true, "mark shot shot.kind shot.range wait turns"},
		{"shot.kind", "shell", "mark shot shot.kind shot.range turns"},
		{"shot", true, "mark shot shot.kind shot.range turns"}, // It is there already, and stays as it is.
		{"wait", 1, "mark shot shot.kind shot.range wait turns"},
		{"shot", false, "mark shot wait turns"},
	} {
		err := form.keys().Set("the archer."+step.key, step.value)
		got := strings.Join(form.keys()[0].Parts.All().Names(), " ")
		if err != nil || got != step.want {
			t.Errorf("after %s = %v the keys are %s, want %s: %v", step.key, step.value, got, step.want, err)
		}
	}
}

func TestAWrongValueIsRefusedAndChangesNothing(t *testing.T) {
	for _, wrong := range []struct {
		key   string
		value any
		want  string
	}{
		{"the archer.turns", 1, "the archer.turns: must be from 2 to 50, not 1"},
		{"the archer.turns", 51.0, "must be from 2 to 50, not 51"},
		{"the archer.turns", 2.5, "must be a whole number, not 2.5"},
		{"the archer.mark", "[", "one letter"},
		{"the archer.mark", "@", "one letter"},
		{"the archer.shot", "yes", "must be true or false"},
		{"the archer.shot.kind", "shel", `did you mean "shell"`},
		{"the archer.shot.range", rulefile.Range{0, 1}, "must start at 1 or more"},
		{"the archer.shot.range", rulefile.Range{3, 2}, "reversed"},
		{"the archer.shot.range", rulefile.Range{1, 10}, "10 is above the limit of 9"},
		{"odds", 1.5, "must be from -1 to 1, not 1.5"},
		{"odds", -1.5, "not -1.5"},
		{"odds", math.NaN(), "not NaN"},
		{"pie", 1, "must be true or false, not 1"},
		{"board", rulefile.Grid{{'a'}, {'a', 'b'}}, "this row has 1 tile, but others have 2"},
		{"board", rulefile.Grid{{'a', 'b'}, {'a', 'b'}, {'a'}}, "this row has 1 tile, but others have 2"},
		{"the archer.turn", 3, `unknown key "the archer.turn": the nearest is "the archer.turns"`},
		{"the archer", 3, "unknown key"},
	} {
		form := changedToy
		err := form.keys().Set(wrong.key, wrong.value)
		gametest.WantError(t, err, wrong.want)
		if !reflect.DeepEqual(form, changedToy) || err != nil && fault.KindOf(err) != fault.Invalid {
			t.Errorf("after %s = %v the form is %+v, and the error %#v", wrong.key, wrong.value, form, err)
		}
	}
	gametest.WantError(t, newToy().keys().Set("the archer.shot.kind", "shell"), "unknown key")
}

func TestFaultsNameTheirLines(t *testing.T) {
	for body, want := range map[string]string{
		"['the archer']\n\nwait = 2":               "line 4: the archer.wait: is 2, but only arrows wait",
		"'the archer' = { turns = 1 }":             "line 2: the archer.turns: must be from 2 to 50, not 1",
		"\n['the archer'.shot]\nkind = 'arrow'":    "line 3: the archer.shot.range: missing",
		"['the archer']\nb = 1\na = 1\nc = 1":      `line 3: the archer: unknown key "b"`,
		"board = '''\nab\n\nab\na\nab'''":          "line 6: board: this row has 1 tile,",
		"board = '''ab\na'''":                      "line 3: board: this row has 1 tile,",
		"name = '" + strings.Repeat("é", 81) + "'": "line 2: name: longer than the limit of 80 characters",
	} {
		_, err := readToy("game = 'toy'\n" + body)
		gametest.WantError(t, err, want)
	}
}

func TestAFileCopiedFromAForumKeepsItsLineNumbers(t *testing.T) {
	_, err := readToy("```toml\r\ngame\u00a0= 'toy'\r\nodds = 2\r\n```\r\n")
	gametest.WantError(t, err, "line 3: odds: must be from -1 to 1")
}

// numbered writes a pattern once for each number below a count.
func numbered(pattern string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, pattern, i)
	}
	return text.String()
}

func TestTooManyKeysAreRefusedHoweverTheyAreWritten(t *testing.T) {
	const most = rulefile.MaxKeys
	if _, err := rulefile.Parse(numbered("k%d=1\n", most)); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	inline := "{" + numbered("k%d=1,", most) + "last=1}"
	for _, text := range []string{
		numbered("k%d=1\n", most+1),
		numbered("%d=1\n", 28_000),
		numbered("[k%d]\n", most+1),
		numbered("[[k%d]]\n", most+1),
		numbered("k%d.a=1\n", most/2+1),
		"a = " + inline,
		"a = [[" + inline + "]]",
		"a = [" + strings.Repeat("{},", most) + "]",
	} {
		_, err := rulefile.Parse(text)
		gametest.WantError(t, err, "more than the limit of 5000 keys")
	}
}

func TestASweepTakesTOMLOrBareWords(t *testing.T) {
	for values, want := range map[string][]string{
		"2, 3":        {"turns = 2", "turns = 3"},
		"few, many":   {"turns = 'few'", "turns = 'many'"},
		"5,seven,":    {"turns = 5", "turns = 'seven'"},
		"[1,2],[3":    {"turns = [1, 2]", "turns = '[3'"},
		"[1,2],[3,4]": {"turns = [1, 2]", "turns = [3, 4]"},
	} {
		variations, err := rulefile.Vary("[end]\nturns = 1", "end.turns", values)
		var got []string
		for _, variation := range variations {
			got = append(got, strings.TrimSpace(strings.TrimPrefix(variation.Text, "[end]")))
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %q: %v", values, got, err)
		}
	}
	_, err := rulefile.Vary("[end]\nturns = 1", "ned.turns", "1,2")
	gametest.WantError(t, err, `unknown table "ned": did you mean "end"?`)
}

func TestChangesAreListedByDottedKey(t *testing.T) {
	got := rulefile.Changes(
		"name = 'A'\nsame = 1\nend.old = true\nrange = [1, 2]",
		"name = 'B'\nsame = 1\nrange = [1, 3]",
	)
	want := []rulefile.Change{{Key: "end.old", From: "true"}, {Key: "range", From: "[1, 2]", To: "[1, 3]"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

// BenchmarkManyKeys reports how long a file takes at the limit of keys and far above it, beside a small file.
func BenchmarkManyKeys(b *testing.B) {
	for _, keys := range []int{100, rulefile.MaxKeys, 28_000} {
		text := numbered("%d=1\n", keys)
		b.Run(fmt.Sprint(keys), func(b *testing.B) {
			for b.Loop() {
				_, _ = rulefile.Parse(text)
			}
		})
	}
}
