package war_test

import (
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

// habits are means over the positions of some games, for the styled side.
type habits struct {
	distance float64 // of its pieces from the enemy Commander
	height   float64 // of its pieces
	gone     float64 // pieces of both sides that have left the board
}

func newBot(t testing.TB, text string, set game.Rules, seed uint64) game.Bot {
	t.Helper()
	spec, err := bot.Parse(war.Game{}, text)
	if err != nil {
		t.Fatal(err)
	}
	player := spec.New(set, seed)
	t.Cleanup(func() { game.Release(player) })
	return player
}

// measureHabits plays a style as Black against the balanced engine, for the first plies of some games.
func measureHabits(t testing.TB, style string, games, plies int) (h habits) {
	set, positions := gametest.Standard(t, war.Game{}), 0.0
	for seed := range uint64(games) {
		bots := [2]game.Bot{
			newBot(t, "engine:nodes=300,style="+style, set, seed), newBot(t, "engine:nodes=300", set, seed),
		}
		s := gametest.RandomGame(t, set, seed, 4)[4]
		for ply := 0; ply < plies && !s.Outcome().Over(); ply++ {
			p := wartest.Concrete(t, s)
			army := p.Army(game.Black)
			for at := range army.All() {
				h.distance += float64(rules.KingSteps(at, p.Royal(game.White))) / float64(army.Count())
				h.height += float64(p.Height(at)) / float64(army.Count())
			}
			h.gone += float64(set.(war.Rules).Set.Start().Occupied().Count() - p.Occupied().Count())
			positions++
			found, err := bots[s.Turn()].Search(t.Context(), s, game.Limits{}, game.NoProgress)
			if err != nil {
				t.Fatal(err)
			}
			s = gametest.Play(t, s, found.Move())
		}
	}
	return habits{h.distance / positions, h.height / positions, h.gone / positions}
}

func TestEachStyleLeadsTheOthersInItsHabit(t *testing.T) {
	all := map[string]habits{}
	for _, style := range engine.Styles {
		all[style.Name] = measureHabits(t, style.Name, 6, 140)
	}
	for leader, habit := range map[string]func(habits) float64{
		"raider":   func(h habits) float64 { return -h.distance },
		"defender": func(h habits) float64 { return h.distance },
		"trader":   func(h habits) float64 { return h.gone },
		"climber":  func(h habits) float64 { return h.height },
	} {
		for other := range all {
			if other != leader && habit(all[other]) >= habit(all[leader]) {
				t.Errorf("%s has %+v, and %s has %+v", leader, all[leader], other, all[other])
			}
		}
	}
}

// BenchmarkStyles reports the habits that docs/performance.md lists.
func BenchmarkStyles(b *testing.B) {
	for _, style := range engine.Styles {
		b.Run(style.Name, func(b *testing.B) {
			var h habits
			for b.Loop() {
				h = measureHabits(b, style.Name, 100, 140)
			}
			b.ReportMetric(h.distance, "distance")
			b.ReportMetric(h.height, "height")
			b.ReportMetric(h.gone, "gone")
		})
	}
}

func TestAStyleDoesNotTakeItsLikingForALead(t *testing.T) {
	set := gametest.Standard(t, war.Game{})
	for _, style := range engine.Styles {
		player := newBot(t, "engine:nodes=500,style="+style.Name, set, 1)
		// One bot is asked for both colors, as an analysis does.
		for _, s := range gametest.RandomGame(t, set, 1, 3) {
			found, err := player.Search(t.Context(), s, game.Limits{}, game.NoProgress)
			if score := found.Lines[0].Score; err != nil || max(score, -score) > 150 {
				t.Errorf("%s scores an even position at %d (%v)", style.Name, score, err)
			}
		}
	}
}

func TestContemptDecidesWhetherADrawIsTaken(t *testing.T) {
	set := gametest.Standard(t, war.Game{})
	// With the last of these moves, White has the start stand for the third time.
	s := gametest.Play(t, set.Start(), "e3e4 g9g8 e4e3 g8g9 e3e4 g9g8 e4e3 g8g9")
	if !s.Outcome().Over() {
		t.Fatal("the position has not stood three times")
	}
	before := game.States(s)[7]
	for contempt, draws := range map[string]bool{"-100": true, "100": false} {
		player := newBot(t, "engine:nodes=500,contempt="+contempt, set, 1)
		found, err := player.Search(t.Context(), before, game.Limits{}, game.NoProgress)
		if err != nil || (found.Move() == "g8g9") != draws {
			t.Errorf("with contempt %s, it plays %s (%v)", contempt, found.Move(), err)
		}
	}
}
