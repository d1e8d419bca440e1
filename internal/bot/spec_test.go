package bot_test

import (
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
)

func TestSpecsReadBack(t *testing.T) {
	for text, want := range map[string]string{
		"level":                       "level:2",
		"level:10,scale=0.5":          "level:10,scale=0.5",
		"engine:movetime=1.5s":        "engine:movetime=1500ms",
		"random":                      "random",
		"Classic:":                    "classic",
		"classic:depth=3":             "classic",
		"classic: noise=0, Depth = 4": "classic:depth=4,noise=0",
	} {
		if spec, err := bot.Parse(war.Game{}, text); err != nil || spec.String() != want {
			t.Errorf("%q gave %q, %v", text, spec, err)
		}
	}
}

func TestWrongSpecs(t *testing.T) {
	for text, want := range map[string]string{
		"classix":                 `did you mean "classic"`,
		"classic:deep=2":          `"depth"`,
		"classic:depth":           "needs a number",
		"exec:":                   "needs a program",
		"exec:'a":                 "nterminated",
		"./mybot":                 "exec:PROGRAM",
		"classic:depth=2.5":       "whole number",
		"classic:noise=NaN":       "from 0 to 10",
		"classic:depth=1,depth=2": "twice",
		"random:depth=1":          "there are none",
	} {
		_, err := bot.Parse(war.Game{}, text)
		gametest.WantError(t, err, want)
		if fault.KindOf(err) != fault.Invalid {
			t.Errorf("%q is refused as %s", text, fault.KindOf(err))
		}
	}
}
