package engine_test

import (
	"os"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
)

func setOf(t *testing.T, changes string) *rules.RuleSet {
	return gametest.Rules(t, war.Game{}, "game = 'war'\nbase = 'skirmish'\n"+changes).(war.Rules).Set
}

// The sample is of format 1, as quarrel train wrote it for skirmish.
func weightsSample(t testing.TB) string {
	text, err := os.ReadFile("testdata/format1.weights")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAWeightsFileHoldsForItsRulesUnderAnyName(t *testing.T) {
	trained, err := engine.ParseTrained(weightsSample(t))
	if err != nil || *trained.Weights == *engine.Fitted() {
		t.Fatal("the sample is unreadable or untrained:", err)
	}
	if err := trained.CheckRules(setOf(t, "name = 'Mine'")); err != nil {
		t.Error(err)
	}
	gametest.WantError(t, trained.CheckRules(setOf(t, "end.quiet_plies = 33")), "other rules")
}

func TestAnEditorsChangesLeaveAWeightsFileAsItWas(t *testing.T) {
	sample := weightsSample(t)
	edited := "# Mine\n\n" + strings.NewReplacer("\n", " \r\n", " ", "\t").Replace(strings.TrimSpace(sample))
	if trained, err := engine.ParseTrained(edited); err != nil || trained.String() != sample {
		t.Error(err)
	}
}

func TestADamagedWeightsFileIsRefused(t *testing.T) {
	sample := weightsSample(t)
	for damaged, cause := range map[string]string{
		"":                     "not a weights file",
		"game = 'war'":         "not a weights file",
		sample[:len(sample)/2]: "damaged",
		sample + sample:        "damaged",
		strings.Replace(sample, "tempo ", "tempo 1", 1): "damaged",
		strings.Replace(sample, "war 1", "war 2", 1):    "newer Quarrel",
	} {
		_, err := engine.ParseTrained(damaged)
		gametest.WantError(t, err, cause)
	}
}

func FuzzParseTrained(f *testing.F) {
	f.Add(weightsSample(f))
	f.Fuzz(func(t *testing.T, text string) {
		trained, err := engine.ParseTrained(text)
		if err != nil {
			return
		}
		if again, err := engine.ParseTrained(trained.String()); err != nil || *again.Weights != *trained.Weights {
			t.Error("it does not read back:", err)
		}
	})
}
