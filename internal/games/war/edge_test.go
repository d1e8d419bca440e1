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
func extremeRules(
	t *testing.T, attacks []rules.AttackKind, side func(file, rank int) int, changes ...func(*rules.Form),
) game.Rules {
	t.Helper()
	form := rules.NewForm()
	form.Terrain = rules.TerrainRules{MaxHeight: 9, MaxClimb: 99, MaxDrop: 99, CutCorners: true}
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
	for _, change := range changes {
		change(form)
	}
	set, err := form.Check()
	if err != nil {
		t.Fatal(err)
	}
	return war.Rules{Set: set}
}

// everyOption turns on all that slows a search. Every empty tile becomes an objective, and some pieces leap.
func everyOption(form *rules.Form) {
	form.Terrain.CutCorners = false
	form.End.UnarmedLoses, form.End.MaterialTiebreak = true, true
	form.Terrain.Ground, form.Terrain.Heights = form.Setup.Clone(), form.Setup.Clone()
	for rank, row := range form.Setup {
		for file, letter := range row {
			form.Terrain.Heights[rank][file] = rune('0' + (file*file+3*rank)%10)
			form.Terrain.Ground[rank][file] = rules.MudMark
			if letter == '.' {
				form.Terrain.Ground[rank][file] = rules.ObjectiveMark
			}
		}
	}
	for i := range form.Pieces {
		k := &form.Pieces[i]
		k.Claims, k.GuardsPath, k.Reusable = i%5 == 4, k.Intercepts > 0, k.Intercepts > 0 && i%4 == 1
		if i%3 == 2 {
			k.Move = rules.MoveForm{Lines: rules.Knight, Range: rulefile.Range{1, 1}}
		}
		if k.Attack.Kind != rules.Charge {
			k.HighGround, k.NeedsSight, k.ReloadsBesideRoyal = 99, true, k.Attack.Kind == rules.Shell
		}
	}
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
	gametest.Slow(t)
	charges := []rules.AttackKind{rules.Charge}
	mixed := []rules.AttackKind{rules.Shell, rules.Missile, rules.Charge}
	full := func(file, rank int) int { return 1 + (file+rank)%2 }
	crowded := func(file, rank int) int { return (file + 2*rank) % 3 }
	for name, set := range map[string]game.Rules{
		"a full board":   extremeRules(t, mixed, full),
		"a crowded one":  extremeRules(t, charges, crowded),
		"the most moves": extremeRules(t, mixed, func(file, rank int) int { return file * rank % 2 }),

		"options, on a full board": extremeRules(t, mixed, full, everyOption),
		"options, with room":       extremeRules(t, mixed, crowded, everyOption),
	} {
		t.Run(name, func(t *testing.T) { checkExtreme(t, set) })
	}
}

// Work is counted in nodes. The deadline only keeps a search that has stalled from hanging the test.
func checkExtreme(t *testing.T, set game.Rules) {
	states := gametest.RandomGame(t, set, 1, 6)
	for _, s := range states {
		gametest.CheckState(t, s)
		if moves := len(s.Moves()); moves > rules.MaxMoves {
			t.Errorf("%s has %d moves", s.Position(), moves)
		}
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
