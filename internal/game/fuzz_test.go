package game_test

import (
	"slices"
	"strings"
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/text/textfile"
)

var games = game.Catalog{war.Game{}, quax.Game{}}

// samples returns states of every built-in rule set, from its start to well into a game.
func samples(f *testing.F) (states []game.State) {
	for _, g := range games {
		for _, set := range g.BuiltIns() {
			played := gametest.RandomGame(f, gametest.Rules(f, g, set.Source), 1, 90)
			states = append(states, played[0], played[1], played[len(played)-1])
		}
	}
	return states
}

func FuzzMoves(f *testing.F) {
	states := samples(f)
	for i, move := range []string{"e1e5", "G1-G2+", "e3xe4", "swap", "k11", "f6g5", "R-F6", "f5–g6", " a1\u00a0"} {
		f.Add(uint8(i), move)
		f.Add(uint8(len(states)-1-i), move)
	}
	f.Fuzz(func(t *testing.T, sample uint8, text string) {
		s := states[int(sample)%len(states)]
		s.Rules().Game().IsMove(text)
		next, err := s.Play(text)
		if err != nil {
			gametest.WantBrief(t, err)
		} else if !slices.Contains(s.Moves(), next.Last().Move) {
			t.Fatalf("%q is taken for %s, which is not legal in %s", text, next.Last().Move, s.Position())
		}
	})
}

// useBriefly checks a state, and has every bot move in it.
func useBriefly(t *testing.T, s game.State) {
	gametest.CheckState(t, s)
	if s.Outcome().Over() {
		return
	}
	for _, kind := range s.Rules().Game().Bots() {
		player := gametest.NewBot(kind, 1)
		found, err := player.Search(t.Context(), s, game.Limits{Depth: 1, Nodes: 20}, game.NoProgress)
		game.Release(player)
		if err != nil {
			t.Fatalf("%s in %s: %v", kind.Name, s.Position(), err)
		}
		gametest.CheckState(t, gametest.Play(t, s, found.Move()))
	}
}

func FuzzPositions(f *testing.F) {
	states := samples(f)
	for i, s := range states {
		f.Add(uint8(i), s.Position())
	}
	f.Add(uint8(0), "3IC/5/5/5/ca3 00000/00000/00100/00000/00000 w b1:3 0")
	f.Add(uint8(len(states)-1), "4/1b2/2w1/4 1b1/3/3 w swapped")
	f.Fuzz(func(t *testing.T, sample uint8, text string) {
		if s, err := states[int(sample)%len(states)].Rules().SetUp(text); err != nil {
			gametest.WantBrief(t, err)
		} else {
			useBriefly(t, s)
		}
	})
}

func FuzzRuleFiles(f *testing.F) {
	for _, g := range games {
		for _, set := range g.BuiltIns() {
			f.Add([]byte(set.Source), "")
		}
	}
	f.Add([]byte("\ufeffgame = 'quax'\r\nbase = 'taylor'\r\nsize = 4"), "size=3,5")
	f.Add([]byte("game = 'war'\nbase = 'skirmish'\npieces.tank.move = { lines = 'any', range = [2, 9] }"),
		"pieces.tank.move.range=[1,2],[3,4]")
	f.Add([]byte("game = 'quax'"), "engine:movetime=1.5s,threads=2")
	// The second text is tried as a sweep, and as a bot.
	f.Fuzz(func(t *testing.T, data []byte, sweep string) {
		text, err := textfile.Decode(data)
		var rules game.Rules
		if err == nil {
			rules, err = games.ParseRules(text)
		}
		if err != nil {
			gametest.WantBrief(t, err)
			return
		}
		if again := gametest.Rules(t, rules.Game(), rules.Text()); again.Text() != rules.Text() {
			t.Fatalf("%s\nreads back as\n%s", rules.Text(), again.Text())
		}
		useBriefly(t, rules.Start())
		key, values, _ := strings.Cut(sweep, "=")
		variations, _ := rulefile.Vary(rules.Text(), key, values)
		for _, variation := range variations {
			_, _ = games.ParseRules(variation.Text)
		}
		if spec, err := bot.Parse(rules.Game(), sweep); err == nil {
			if again, err := bot.Parse(rules.Game(), spec.String()); err != nil || again.String() != spec.String() {
				t.Fatalf("the bot %s reads back as %s: %v", spec, again, err)
			}
		}
	})
}
