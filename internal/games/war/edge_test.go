package war_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"
	"unicode"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/rules"
)

// extremeRules has the largest board, every letter, the longest ranges and the greatest values. Its pieces take their
// kinds of attack from a list in turn. side gives each tile to Black (1), to White (2) or to nobody (0).
func extremeRules(t *testing.T, attacks []rules.AttackKind, side func(file, rank int) int) game.Rules {
	t.Helper()
	form := rules.NewForm()
	form.Terrain = rules.TerrainRules{MaxHeight: 9, MaxClimb: 99, MaxDrop: 99}
	form.End = rules.EndRules{QuietPlies: 1_000_000, Repetitions: 1000}
	for row := range rules.MaxSide {
		var letters []rune
		for file := range rules.MaxSide {
			letters = append(letters, extremeLetter(file, row, side(file, row)))
		}
		form.Setup = slices.Insert(form.Setup, 0, letters)
	}
	everywhere := rules.MoveForm{Lines: rules.AnyLine, Range: rulefile.Range{1, 99}}
	for i := range rules.MaxKinds {
		k := form.AddPiece(fmt.Sprintf("kind_%c", 'a'+i))
		k.Letter, k.Value, k.Digs = byte('A'+i), 100_000-3999*i, true
		k.Move, k.Attack.MoveForm = everywhere, everywhere
		if i == 0 {
			k.Royal = true
			continue
		}
		k.Flies, k.Interceptable, k.LeadBonus, k.Intercepts = true, true, 1000, 99*(i%2)
		k.Attack.Kind = attacks[i%len(attacks)]
		if k.Attack.Kind == rules.Shell {
			k.Reload = 99
		}
	}
	set, err := form.Check()
	if err != nil {
		t.Fatal(err)
	}
	return war.Rules{Set: set}
}

// extremeLetter puts the royal pieces in opposite corners, each among friends. Rows count from the top.
func extremeLetter(file, row, side int) rune {
	black := rune('b' + (11*row+file)%25)
	switch {
	case row == 10 && file == 0:
		return 'a'
	case row == 0 && file == 9:
		return 'A'
	case row >= 9 && file <= 1:
		return black
	case side == 2 || row <= 1 && file >= 8:
		return unicode.ToUpper(black)
	case side == 1:
		return black
	default:
		return '.'
	}
}

func TestTheMostExtremeRulesArePlayed(t *testing.T) {
	charges := []rules.AttackKind{rules.Charge}
	mixed := []rules.AttackKind{rules.Shell, rules.Missile, rules.Charge}
	for name, set := range map[string]game.Rules{
		"a full board":   extremeRules(t, mixed, func(file, rank int) int { return 1 + (file+rank)%2 }),
		"a crowded one":  extremeRules(t, charges, func(file, rank int) int { return (file + 2*rank) % 3 }),
		"the most moves": extremeRules(t, mixed, func(file, rank int) int { return file * rank % 2 }),
	} {
		t.Run(name, func(t *testing.T) { checkExtreme(t, set) })
	}
}

// Work is counted in nodes. The deadline only keeps a search that has stalled from hanging the test.
func checkExtreme(t *testing.T, set game.Rules) {
	states := gametest.RandomGame(t, set, 1, 6)
	for _, s := range states {
		gametest.CheckState(t, s)
	}
	s := states[len(states)-2]
	for name, most := range map[string]int64{
		"classic": 3_100_000, "level:1": 5000, "engine:nodes=1000": 5000, "engine:depth=1": 30_000,
	} {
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
