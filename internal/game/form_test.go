package game_test

import (
	"errors"
	"reflect"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/quax"
)

// extremes lists the values at the ends of what a key's declaration allows.
func extremes(key rulefile.Key) []any {
	low, high := int(key.Min), int(key.Max)
	switch key.Type {
	case rulefile.BoolType, rulefile.InlineType:
		return []any{false, true}
	case rulefile.IntType:
		return []any{low, high}
	case rulefile.FloatType:
		return []any{key.Min, key.Max}
	case rulefile.RangeType:
		return []any{rulefile.Range{low, low}, rulefile.Range{low, high}}
	case rulefile.ChoiceType:
		return game.Map(key.Choices, func(choice rulefile.Choice) any { return choice.Word })
	case rulefile.LetterType:
		return []any{"A", "Z"}
	case rulefile.TextType:
		return []any{"", "Mk. II"}
	default:
		return []any{key.Value()}
	}
}

// This is how a search over rule changes uses a form, with no knowledge of the game.
func TestEveryKeyOfEveryGameCanBeChangedAndChecked(t *testing.T) {
	for _, g := range games {
		standard := gametest.Standard(t, g)
		accepted, refused := 0, 0
		for _, key := range standard.Form().Keys().All() {
			for _, value := range extremes(key) {
				if checkChange(t, standard, key, value) {
					accepted++
				} else {
					refused++
				}
			}
		}
		if accepted <= 4*refused {
			t.Errorf("%s: %d changes are accepted, and %d refused", g.ID(), accepted, refused)
		}
		if again, err := standard.Form().Check(); err != nil || again.Text() != gametest.Standard(t, g).Text() {
			t.Errorf("%s: changing copies has changed the standard rules: %v", g.ID(), err)
		}
	}
}

// checkChange reports whether the changed rules are valid.
func checkChange(t *testing.T, standard game.Rules, key rulefile.Key, value any) bool {
	t.Helper()
	form := standard.Form()
	if err := form.Keys().Set(key.Name, value); err != nil {
		t.Fatalf("%s = %v is in range: %v", key.Name, value, err)
	}
	changed, err := form.Check()
	if err != nil {
		if wrong, ok := errors.AsType[*rulefile.Error](err); !ok || wrong.Key == "" || wrong.Line != 0 {
			t.Errorf("%s = %v is refused without a key, or with a line: %v", key.Name, value, err)
		}
		return false
	}
	if isSame := changed.Text() == standard.Text(); isSame != reflect.DeepEqual(value, key.Value()) {
		t.Errorf("%s = %v in place of %v gives\n%s", key.Name, value, key.Value(), changed.Text())
	}
	if got, err := changed.Form().Keys().Find(key.Name); err != nil || !reflect.DeepEqual(got.Value(), value) {
		t.Errorf("%s = %v is lost in the check: %v", key.Name, value, err)
	}
	return true
}

func TestANewGameMayChangeOnlyTheSettings(t *testing.T) {
	rules, err := game.VariedRules(quax.Game{}, "taylor", map[string]float64{"Size": 7})
	want := gametest.Rules(t, quax.Game{}, "game = 'quax'\nbase = 'taylor'\nname = 'Taylor'\nsize = 7")
	if err != nil || rules.Text() != want.Text() {
		t.Errorf("got %v, %v", rules, err)
	}
	for want, settings := range map[string]map[string]float64{
		"size must be from 3 to 15, not 16":    {"size": 16},
		"size must be a whole number, not 7.5": {"size": 7.5},
		`unknown option "pie_rule"`:            {"pie_rule": 0},
	} {
		_, err := game.VariedRules(quax.Game{}, "taylor", settings)
		gametest.WantError(t, err, want)
	}
}
