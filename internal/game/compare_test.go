package game_test

import (
	"reflect"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/metrics"
)

// A key that is added to a game must get words of its own, or a study would not say that it has changed.
func TestAChangeOfAnyKeyIsPutInWords(t *testing.T) {
	for _, g := range games {
		standard := gametest.Standard(t, g)
		for _, key := range standard.Form().Keys().All() {
			for _, value := range extremes(key) {
				form := standard.Form()
				if err := form.Keys().Set(key.Name, value); err != nil {
					t.Fatal(err)
				}
				changed, err := form.Check()
				if err != nil {
					continue
				}
				for _, pair := range [][2]game.Rules{{standard, changed}, {changed, standard}} {
					changes := metrics.For(pair[1]).Compare(pair[0]).Changes
					if (changes == nil) != reflect.DeepEqual(value, key.Value()) {
						t.Errorf("%s = %v gives %q", key.Name, value, changes)
					}
				}
			}
		}
	}
}
