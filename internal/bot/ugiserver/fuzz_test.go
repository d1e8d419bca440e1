package ugiserver

import (
	"context"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
)

// capped is an engine that never searches more than a few nodes, whatever limits the fuzzer sends.
type capped struct{ game.Bot }

func (c capped) Search(
	ctx context.Context, s game.State, limits game.Limits, progress func(game.SearchResult),
) (game.SearchResult, error) {
	return c.Bot.Search(ctx, s, limits.Within(game.Limits{Nodes: 30}), progress)
}

func (c capped) Release() { game.Release(c.Bot) }

func FuzzUGI(f *testing.F) {
	for i, text := range []string{
		"ugi\nisready\nsetoption name Rules value skirmish\nuginewgame\nposition startpos\n" +
			"go p1time 100 p2time 100 p1inc 1 p2inc 1\nquery result",
		"setoption name MultiPV value 3\nposition fen 3/1b1/3 2/2 w open moves swap a1\ngo infinite\n" +
			"query p1turn\nstop\ngo depth 2 nodes 9 movetime 5",
		"position startpos moves e1e5 g11g7\r\nsetoption name nodes value 5\r\ngo\r\nquery gameover",
		"position startpos moves a1 b1\nquery moves\nposition startpos moves a1 b10\nquery fen",
	} {
		f.Add(i%2 == 1, text)
	}
	f.Fuzz(func(t *testing.T, isQuax bool, text string) {
		var g game.Game = war.Game{}
		if isQuax {
			g = quax.Game{}
		}
		engine := gametest.Kind(t, g, "engine")
		rules, _ := game.BuiltInRules(g, game.Standard)
		var out strings.Builder
		Serve(t.Context(), strings.NewReader(text+"\nisready\n"), &out, Config{
			Name: "Test", Rules: rules, RulesName: game.Standard, Options: engine.Options,
			LoadRules: func(name string) (game.Rules, error) { return game.BuiltInRules(g, name) },
			NewBot:    func(game.Rules, map[string]float64) game.Bot { return capped{gametest.NewBot(engine, 1)} },
		})
		if !strings.Contains(out.String(), "readyok") && !strings.Contains(text, "quit") {
			t.Fatalf("it no longer answers, after\n%s", &out)
		}
		for line := range strings.Lines(out.String()) {
			switch words := strings.Fields(line); words[0] {
			case "id", "option", "ugiok", "readyok", "info", "response":
			case "bestmove":
				if len(words) != 2 {
					t.Fatalf("%q needs two words", line)
				}
			default:
				t.Fatalf("%q is no answer of the protocol", line)
			}
		}
	})
}
