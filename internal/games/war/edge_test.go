package war_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
)

// extremeRules has the largest board, every letter, the longest ranges and the greatest values.
// side gives each tile to Black (1), to White (2) or to nobody.
func extremeRules(kinds []string, side func(file, rank int) int) string {
	var text strings.Builder
	text.WriteString("game = 'war'\nsetup = \"\"\"\n")
	for rank := range 11 {
		for file := range 11 {
			letter := rune('b' + (11*rank+file)%25)
			switch holder := side(file, rank); {
			case rank == 10 && file == 0:
				letter = 'a'
			case rank == 0 && file == 9:
				letter = 'A'
			case rank >= 9 && file <= 1:
			case holder == 2 || rank <= 1 && file >= 8:
				letter += 'A' - 'a'
			case holder == 0:
				letter = '.'
			}
			text.WriteRune(letter)
		}
		text.WriteString("\n")
	}
	text.WriteString("\"\"\"\nterrain = { max_height = 9, max_climb = 99, max_drop = 99 }\nend = { quiet_plies = 1000000, repetitions = 1000 }\n")
	for i := range 26 {
		kind, more := kinds[i%len(kinds)], "flies = true\nlead_bonus = 1000\ninterceptable = true\nintercepts = "+fmt.Sprint(99*(i%2))
		if i == 0 {
			kind, more = "charge", "royal = true"
		} else if kind == "shell" {
			more += "\nreload = 99"
		}
		fmt.Fprintf(&text, "[pieces.kind_%c]\nletter = '%c'\nvalue = %d\ndigs = true\n%s\n", 'a'+i, 'A'+i, 100_000-3999*i, more)
		fmt.Fprintf(&text, "move = { lines = 'any', range = [1, 99] }\nattack = { lines = 'any', range = [1, 99], kind = '%s' }\n", kind)
	}
	return text.String()
}

func TestTheMostExtremeRulesArePlayed(t *testing.T) {
	charges, mixed := []string{"charge"}, []string{"shell", "missile", "charge"}
	for name, text := range map[string]string{
		"a full board":   extremeRules(mixed, func(file, rank int) int { return 1 + (file+rank)%2 }),
		"a crowded one":  extremeRules(charges, func(file, rank int) int { return (file + 2*rank) % 3 }),
		"the most moves": extremeRules(mixed, func(file, rank int) int { return file * rank % 2 }),
	} {
		t.Run(name, func(t *testing.T) { checkExtreme(t, gametest.Rules(t, war.Game{}, text)) })
	}
}

// Work is counted in nodes. The deadline only keeps a search that has stalled from hanging the test.
func checkExtreme(t *testing.T, set game.Rules) {
	states := gametest.RandomGame(t, set, 1, 6)
	for _, s := range states {
		gametest.CheckState(t, s)
	}
	s := states[len(states)-2]
	for name, most := range map[string]int64{"classic": 3_100_000, "level:1": 5000, "engine:nodes=1000": 5000, "engine:depth=1": 30_000} {
		spec, _ := bot.Parse(war.Game{}, name)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		found, err := spec.New(set, 1).Search(ctx, s, game.Limits{}, game.NoProgress)
		if err != nil || ctx.Err() != nil || found.Nodes > most {
			t.Fatalf("%s searched %d nodes in %s: %v", name, found.Nodes, s.Position(), err)
		}
		gametest.Play(t, s, found.Move())
	}
}
