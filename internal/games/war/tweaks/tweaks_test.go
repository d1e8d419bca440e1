package tweaks_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/randomrules"
)

// tweaked lists the valid rule sets that one tweak makes.
func tweaked(rules game.Rules) (all []game.Rules) {
	for _, tweak := range metrics.For(rules).Tweaks() {
		form := rules.Form()
		if tweak.Apply(form) != nil {
			continue
		}
		if changed, err := form.Check(); err == nil && changed.Text() != rules.Text() {
			all = append(all, changed)
		}
	}
	return all
}

// isAlikeWhenTurned reads the rule file's grids backward.
func isAlikeWhenTurned(rules game.Rules) bool {
	for i, grid := range strings.Split(rules.Text(), `"""`) {
		tiles := strings.Fields(strings.ToLower(grid))
		turned := slices.Clone(tiles)
		slices.Reverse(turned)
		if i%2 == 1 && !slices.Equal(tiles, turned) {
			return false
		}
	}
	return true
}

func TestTweaksKeepTheSidesAlike(t *testing.T) {
	for _, base := range []string{"standard", "mesa"} {
		all := tweaked(gametest.Rules(t, war.Game{}, "game = 'war'\nbase = '"+base+"'"))
		if len(all) < 100 {
			t.Errorf("%s has %d tweaks", base, len(all))
		}
		for _, rules := range all {
			if !isAlikeWhenTurned(rules) {
				t.Fatal(rules.Text())
			}
		}
	}
}

func TestAMissingPieceIsTheFirstThingToMend(t *testing.T) {
	standard := gametest.Standard(t, war.Game{})
	broken := gametest.Rules(t, war.Game{}, strings.Replace(standard.Text(), "c b a", "c . a", 1))
	if got := tweaked(broken)[0]; got.Text() != standard.Text() {
		t.Error(got.Text())
	}
}

func TestAnyRulesHaveTweaksAndTrials(t *testing.T) {
	const bare = `game = "war"
base = "standard"
setup = "....C\n.....\n.....\n.....\nci..."
terrain.heights = "00000\n00000\n00000\n00000\n00000"`
	for _, text := range append(game.Map([]uint64{1, 2, 3}, randomrules.FileWithOptions), bare) {
		rules := gametest.Rules(t, war.Game{}, text)
		if len(tweaked(rules)) < 20 {
			t.Error("there are few tweaks of", text)
		}
		for _, trial := range metrics.For(rules).Trials() {
			own := gametest.Rules(t, war.Game{}, cmp.Or(trial.Rules, text))
			for _, start := range trial.Starts {
				if _, err := own.SetUp(start.Position); err != nil {
					t.Error(trial.Name, err)
				}
			}
		}
	}
}
