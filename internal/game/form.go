package game

import (
	"maps"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/game/rulefile"
)

// Form is a copy of a rule set that code may change without knowing the game. Unlike Rules, it need not be valid.
//
//	form := rules.Form()
//	err := form.Keys().Set("end.quiet_plies", 200)
//	changed, err := form.Check()
type Form interface {
	// Keys lists the keys of the game's rule files, with their types and ranges. Setting one changes the form.
	Keys() rulefile.Keys
	// Check makes a rule set of the form, or returns a *rulefile.Error that names the key at fault.
	Check() (Rules, error)
}

// SettingOf offers a key of a rule file that is a whole number as one of a game's Settings.
func SettingOf(key rulefile.Key) Option {
	usual, _ := key.Default.(int)
	return Option{Name: key.Name, Label: key.Label, Min: key.Min, Max: key.Max, Default: float64(usual), Step: 1}
}

// VariedRules loads a built-in rule set with some of the game's Settings changed.
func VariedRules(g Game, id string, settings map[string]float64) (Rules, error) {
	base, err := BuiltInRules(g, id)
	if err != nil || len(settings) == 0 {
		return base, err
	}
	return withSettings(base, settings)
}

// sizeSetting is the setting of a game whose board can have several sizes.
const sizeSetting = "size"

// SizeOption returns the sizes that a game's board can have, if it has a choice.
func SizeOption(g Game) (Option, bool) {
	for _, option := range g.Settings() {
		if option.Name == sizeSetting {
			return option, true
		}
	}
	return Option{}, false
}

// Resized returns rules with a board of another size.
func Resized(rules Rules, size int) (Rules, error) {
	if _, resizable := SizeOption(rules.Game()); !resizable {
		return nil, fault.Invalid.Errorf("the size of %s's board comes from its rules", rules.Game().Title())
	}
	return withSettings(rules, map[string]float64{sizeSetting: float64(size)})
}

func withSettings(base Rules, settings map[string]float64) (Rules, error) {
	form := base.Form()
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		option, err := FindOption(base.Game().Settings(), name)
		if err != nil {
			return nil, err
		}
		if err := option.Check(settings[name]); err != nil {
			return nil, err
		}
		if err := form.Keys().Set(option.Name, settings[name]); err != nil {
			return nil, err
		}
	}
	return form.Check()
}
