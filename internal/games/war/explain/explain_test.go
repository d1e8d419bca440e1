package explain_test

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/wartest"
	"quarrel/internal/play/practice"
)

const (
	piece   = `(the [A-Z][A-Za-z0-9 ]+? on [a-k]\d+)`
	title   = `(the [A-Z][A-Za-z0-9 ]+?)`
	tile    = `([a-k]\d+)`
	color   = `(?:Black|White)`
	length  = `(\w+) moves?`
	byClaim = `(?: by claiming (\w+))?`
)

func lasts(word string, plies int) bool {
	return strings.Replace(word, "one", "1", 1) == fmt.Sprint(plies/2)
}

// rescues reports whether a move's own piece, called by its title, was attacked and no longer is by that attacker.
func rescues(c claim, s game.State, called, attacker string) bool {
	return isCalled(actor(c, s), called) && isAttacked(c, s.Previous(), actor(c, s), attacker)
}

// deeds checks what is said of a good move, given the state after it and the words of the pattern.
var deeds = map[string]func(c claim, s game.State, w []string) bool{
	`wins in ` + length + byClaim: func(c claim, _ game.State, w []string) bool {
		return c.WonBy(c.Mover()) && lasts(w[0], len(c.States)) && endsByClaim(c.Last(), w[1])
	},
	`destroys ` + piece: func(c claim, s game.State, w []string) bool { return victim(c, s) == w[0] },
	`takes ` + piece + ` for nothing`: func(c claim, s game.State, w []string) bool {
		return victim(c, s) == w[0] && isFree(c, s)
	},
	`destroys ` + piece + `, which was about to claim`: func(c claim, s game.State, w []string) bool {
		ground := s.Rules().View().(war.RulesView).Ground
		last := view(s).Last
		return victim(c, s) == w[0] && ground[last.Victim] == "objective" && kind(s, last.VictimLetter).Claims
	},
	`takes ` + piece + `, where ` + piece +
		` stands too low to take back`: func(c claim, s game.State, w []string) bool {
		return victim(c, s) == w[0] && standsTooLow(c, s, w[1], view(s).Last.To)
	},
	`trades ` + title + ` for ` + piece: func(c claim, s game.State, w []string) bool {
		return isCalled(actor(c, s), w[0]) && victim(c, s) == w[1] && (view(s).Last.Spent || canBeTakenBack(c, s))
	},
	`attacks ` + piece: func(c claim, s game.State, w []string) bool { return isAttacked(c, s, w[0], "") },
	`attacks both ` + piece + ` and ` + piece: func(c claim, s game.State, w []string) bool {
		return w[0] != w[1] && isAttacked(c, s, w[0], "") && isAttacked(c, s, w[1], "")
	},
	`attacks ` + piece + `, (?:with|and so gains the time to win) ` + piece + `(?: behind it)?`: func(
		c claim, s game.State, w []string,
	) bool {
		return isAttacked(c, s, w[0], "") && falls(c, s, w[1])
	},
	`hunts down ` + piece: func(c claim, s game.State, w []string) bool {
		return isAttacked(c, s, w[0], "") && falls(c, s, w[0])
	},
	`traps ` + piece + `( against the cliffs)?: it has no safe move`: func(c claim, s game.State, w []string) bool {
		p, _ := find(c, s, w[0])
		isCliff := func(m game.Mark) bool { return m.Kind == game.Zone && height(s, m.Cells[0]) != height(s, p.Tile) }
		return cannotRun(c, s, w[0]) && (w[1] == "" || slices.ContainsFunc(c.Marks, isCliff))
	},
	`gets ` + piece + ` into the line of fire of ` + piece +
		`(, and wins it)?`: func(c claim, s game.State, w []string) bool {
		return isInLineOfFire(c, s, w[0], w[1]) && (w[2] == "" || falls(c, s, w[0]))
	},
	`destroys ` + piece + `, the guard of ` + piece: func(c claim, s game.State, w []string) bool {
		return victim(c, s) == w[0] && protects(c, s.Previous(), w[0], w[1]) && falls(c, s, w[1])
	},
	`draws ` + piece + ` away from guarding ` + piece: func(c claim, s game.State, w []string) bool {
		return protects(c, s, w[0], w[1]) && falls(c, s, w[1])
	},
	`digs at ` + tile + `, and goes on to win ` + piece: func(c claim, s game.State, w []string) bool {
		return height(s, w[0]) != height(s.Previous(), w[0]) && falls(c, s, w[1])
	},
	`digs a way at ` + tile + `, by which ` + piece + ` attacks ` +
		piece: func(c claim, s game.State, w []string) bool {
		return height(s, w[0]) != height(s.Previous(), w[0]) && isAttacked(c, s, w[2], w[1])
	},
	`digs at ` + tile + `, so that ` + piece + ` cannot get at ` + piece: func(c claim, s game.State, w []string) bool {
		return height(s, w[0]) != height(s.Previous(), w[0]) &&
			isAttacked(c, s.Previous(), w[2], w[1]) && !isAttacked(c, s, w[2], w[1])
	},
	`takes ` + title + ` (?:out of the (?:reach|line of fire) of|up to safety from) ` + piece: func(
		c claim, s game.State, w []string,
	) bool {
		return rescues(c, s, w[0], w[1]) && !isAttacked(c, s, actor(c, s), w[1])
	},
	`takes ` + title + ` to where ` + piece + ` cannot win it`: func(c claim, s game.State, w []string) bool {
		return rescues(c, s, w[0], w[1])
	},
	`has ` + title + ` (?:guard|cover) ` + piece + ` from ` + piece: func(c claim, s game.State, w []string) bool {
		return isAttacked(c, s.Previous(), w[1], w[2]) && protects(c, s, w[0], w[1])
	},
	`shields ` + piece + ` from ` + piece: func(c claim, s game.State, w []string) bool {
		return isAttacked(c, s.Previous(), w[0], w[1]) && !isAttacked(c, s, w[0], w[1])
	},
	`threatens to claim ` + tile: func(_ claim, s game.State, w []string) bool { return takesObjective(s, w[0]) },
	`takes high ground that ` + piece + ` cannot attack`: func(c claim, s game.State, w []string) bool {
		return standsTooLow(c, s, w[0], view(s).Last.To)
	},
}

// does checks a deed within a reason.
func does(c claim, s game.State, deed string) bool {
	for pattern, check := range deeds {
		if words := gametest.Match(pattern, deed); words != nil && check(c, s, words[1:]) {
			return true
		}
	}
	return false
}

// isTakenBy reports whether the reply destroys one piece with another.
func isTakenBy(c claim, taken, attacker string) bool {
	return len(c.States) > 2 && victim(c, c.States[2]) == taken && actor(c, c.States[2]) == attacker
}

var faults = map[string]func(claim) bool{
	`leaves ` + piece + ` to ` + piece + `(, and taking back does not make up for it)?`: func(c claim) bool {
		return isTakenBy(c, c.Words[1], c.Words[2]) && (c.Words[3] == "" || canBeTakenBack(c, c.States[2]))
	},
	`leaves ` + piece + ` to ` + piece + `, and ` + piece + ` stands too low to take back`: func(c claim) bool {
		return isTakenBy(c, c.Words[1], c.Words[2]) &&
			standsTooLow(c, c.States[2], c.Words[3], view(c.States[2]).Last.To)
	},
	`(puts|leaves) ` + piece + ` in(?:to)? the line of fire of ` + piece: func(c claim) bool {
		hasMoved := actor(c, c.States[1]) == c.Words[2] && view(c.States[1]).Last.Lands
		return isTakenBy(c, c.Words[2], c.Words[3]) && isInLineOfFire(c, c.States[1], c.Words[2], c.Words[3]) &&
			hasMoved == (c.Words[1] == "puts")
	},
	`gives up ` + piece + ` for only ` + title + `: ` + piece + ` takes back`: func(c claim) bool {
		first := view(c.States[1]).Last
		return isCalled(victim(c, c.States[1]), c.Words[2]) && isTakenBy(c, c.Words[1], c.Words[3]) &&
			kind(c.Last(), first.VictimLetter).Value < kind(c.Last(), first.Letter).Value
	},
	`takes ` + piece + ` away from (?:guarding|covering) ` + piece + `, which falls to ` + piece: func(c claim) bool {
		return actor(c, c.States[1]) == c.Words[1] && protects(c, c.States[0], c.Words[1], c.Words[2]) &&
			isTakenBy(c, c.Words[2], c.Words[3])
	},
	`lets ` + piece + ` draw out and destroy ` + piece: func(c claim) bool {
		return isTakenBy(c, c.Words[2], c.Words[1])
	},
	`(loses|spends) ` + piece + ` (?:to an interception by|on) ` + piece: func(c claim) bool {
		first := c.States[1]
		return view(first).Last.Spent && actor(c, first) == c.Words[2] &&
			cmp.Or(guard(c, first), victim(c, first)) == c.Words[3]
	},
	`wastes a shell, which ` + piece + ` stops unharmed`: func(c claim) bool {
		return guard(c, c.States[1]) == c.Words[1] && len(view(c.States[1]).Pieces) == len(view(c.States[0]).Pieces)
	},
	`misses that ` + piece + ` could (simply have taken|have been traded for) ` + piece + `(?: from ` + tile +
		`)?`: func(c claim) bool {
		s := c.AfterBest()
		return actor(c, s) == c.Words[1] && victim(c, s) == c.Words[3] &&
			(isFree(c, s) || c.Words[2] != "simply have taken") &&
			strings.HasSuffix(cmp.Or(c.Words[4], c.Words[1]), view(s).Last.From)
	},
	`allows (\S+), which (.*)`: func(c claim) bool {
		return c.Move(2) == c.Words[1] && does(c, c.States[2], c.Words[2])
	},
	`misses a move that (.*)`: func(c claim) bool { return does(c, c.AfterBest(), c.Words[1]) },
	`leaves ` + piece + ` open to an attack by (\S+)`: func(c claim) bool {
		return c.Move(2) == c.Words[2] && isAttacked(c, c.States[2], c.Words[1], "")
	},
	`leaves ` + piece + ` without cover from the air`: func(c claim) bool {
		return strings.HasSuffix(c.Words[1], view(c.States[1]).Armies[c.Mover()].Royal) &&
			hasAirCover(c.States[0], c.Mover()) && !hasAirCover(c.States[1], c.Mover())
	},
	`takes ` + piece + ` down from ` + tile + `, where ` + piece + ` could not reach it`: func(c claim) bool {
		return actor(c, c.States[1]) == c.Words[1] && standsTooLow(c, c.States[0], c.Words[3], c.Words[2])
	},
	`leaves ` + piece + ` to claim its objective`: func(c claim) bool {
		p, _ := find(c, c.Last(), c.Words[1])
		return len(c.States) == 2 && c.WonBy(c.Mover().Other()) && endsByClaim(c.Last(), p.Tile)
	},
	`lets ` + piece + ` threaten to claim ` + tile: func(c claim) bool {
		return actor(c, c.States[2]) == c.Words[1] && takesObjective(c.States[2], c.Words[2])
	},
	`misses that ` + piece + ` could have threatened to claim ` + tile: func(c claim) bool {
		return actor(c, c.AfterBest()) == c.Words[1] && takesObjective(c.AfterBest(), c.Words[2])
	},
	`lets ` + color + ` steer for a tiebreak, in which (.*has more material)`: func(c claim) bool {
		return c.Last().Outcome() == game.Win(c.Mover().Other(), c.Words[1])
	},
	`misses a win in ` + length + byClaim: func(c claim) bool {
		end := c.BestStates[len(c.BestStates)-1]
		winner, won := end.Outcome().Winner()
		return won && winner == c.Mover() && lasts(c.Words[1], len(c.BestStates)) && endsByClaim(end, c.Words[2])
	},
	`(?:lets ` + color + ` win|leaves the .* too open: ` + color + ` wins) in ` + length + byClaim +
		`, starting with (\S+)`: func(c claim) bool {
		return c.WonBy(c.Mover().Other()) && endsByClaim(c.Last(), c.Words[2]) &&
			lasts(c.Words[1], len(c.States)-1) && c.Move(2) == c.Words[3]
	},
	`loses at once: (.*)`: func(c claim) bool {
		return c.WonBy(c.Mover().Other()) && c.States[1].Outcome().Reason == c.Words[1]
	},
	`(?:ends the game in a draw:|lets ` + color + ` steer for a draw, in which) (.*)`: func(c claim) bool {
		return c.Last().Outcome() == game.Draw(c.Words[1])
	},
	`loses ` + piece + `, though only the engine's search shows it`: func(c claim) bool {
		return c.Theme == game.NoTheme && falls(c, c.States[1], c.Words[1])
	},
	gametest.Unexplained: gametest.IsUnexplained,
}

func TestEveryReasonIsBorneOut(t *testing.T) {
	checks := gametest.Checks{Faults: faults, Purposes: map[string]func(claim) bool{}}
	for pattern, check := range deeds {
		checks.Purposes[pattern] = func(c claim) bool { return check(c, c.States[1], c.Words[1:]) }
	}
	used := map[string]int{}
	for seed := range uint64(gametest.Scaled(2, 6)) {
		set, _ := game.BuiltInRules(war.Game{}, []string{"standard", "skirmish", "rulebook"}[seed%3])
		if seed%2 == 1 {
			set = wartest.RandomRules(t, seed)
		}
		maps.Copy(used, checks.Run(t, set.Start(), seed, 150))
	}
	// Endings are rare in whole games.
	rulebook, _ := game.BuiltInRules(war.Game{}, "rulebook")
	for seed := range uint64(80) {
		armies := []string{"2IC1/5/2I2/5/mc3", "2T1C/5/1b3/4B/ct3"}[seed%2]
		quietPlies := []string{"0", "96"}[seed/2%2]
		start, err := rulebook.SetUp(armies + " 00000/00000/00000/00000/00000 b - " + quietPlies)
		if err != nil {
			t.Fatal(err)
		}
		maps.Copy(used, checks.Run(t, start, seed, 6))
	}
	options := wartest.Rules(t, "end.tiebreak = 'material'\npieces.air_defense.reusable = true")
	for seed := range uint64(60) {
		position := []string{"2DIC/5/1I3/1aa2/c4 %s 0", "3IC/5/3T1/1t3/c4 %s 96"}[seed%2]
		start, err := options.SetUp(fmt.Sprintf(position, "00000/00000/00000/00000/00000 b -"))
		if err != nil {
			t.Fatal(err)
		}
		maps.Copy(used, checks.Run(t, start, seed, 4))
	}
	bridges, _ := game.BuiltInRules(war.Game{}, "bridges")
	for seed := range uint64(4) {
		maps.Copy(used, checks.Run(t, bridges.Start(), seed, 80))
	}
	// The course has a position for each theme.
	for seed := range uint64(gametest.Scaled(1, 3)) {
		for _, start := range courseStarts(t) {
			maps.Copy(used, checks.Run(t, start, seed, 3))
		}
	}
	const flat = " 00000/00000/00000/00000/00000"
	for _, rare := range []struct{ position, played, best string }{
		{"4C/5/1tT2/5/c4 00000/00000/02000/01000/00000", "b3b2 e5e4", "a1a2 e5e4"},
		{"2D1C/2I2/5/2a2/c4" + flat, "c2c4", "a1a2"},
		{"t1TC1/5/2A2/5/1cb2" + flat, "b1a2", "a5c5 d5c5 c1c3"},
		{"4C/1I3/2I2/5/c1b2" + flat, "c1c3 b4c3", "a1a2"},
		{"4C/T4/1e3/t4/c4 00000/20000/00000/00000/00000", "a1b1", "b3a3+ e5e4 a2a4"},
		{"4C/1I3/5/2t2/c4" + flat, "a1a2", "c2b2 e5e4 b2b4"},
	} {
		start, err := options.SetUp(rare.position + " b - 0")
		if err != nil {
			t.Fatal(err)
		}
		maps.Copy(used, checks.Plant(t, start, rare.played, rare.best))
	}
	checks.WantAllUsed(t, used)
}

func courseStarts(t *testing.T) (starts []game.State) {
	book, err := practice.BookOf(war.Game{})
	if err != nil {
		t.Fatal(err)
	}
	for _, lesson := range book.Lessons {
		for _, task := range lesson.Tasks {
			s, err := task.Start(war.Game{}).State(game.Catalog{war.Game{}})
			if err != nil {
				t.Fatal(err)
			}
			starts = append(starts, s)
		}
	}
	return starts
}

func TestTheSurveyMarksWhatEachSideCouldWin(t *testing.T) {
	// The Tank is guarded, so the Bomber would gain nothing by taking it.
	s := wartest.Position(t, `
		. . . . C
		. . T . .
		. I . . .
		. . b . S
		c . . . .`).State
	want := []game.Mark{
		{Kind: game.Threat, Cells: []string{"b3", "c2"}},
		{Kind: game.Plan, Cells: []string{"c2", "e2"}},
	}
	if got := (war.Game{}).Coach().Survey(s); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

// Each shell can be answered by several others, which once made the count of an exchange explode.
func TestABoardFullOfGunsIsSurveyed(t *testing.T) {
	const guns = "C10/11/11/aaAAaaAAaaA/aaAAaaAAaaA/AAaaAAaaAAa/AAaaAAaaAAa/aaAAaaAAaaA/aaAAaaAAaaA/11/10c "
	s, err := gametest.Standard(t, war.Game{}).SetUp(guns + strings.Repeat("/00000000000", 11)[1:] + " b - 0")
	if err != nil {
		t.Fatal(err)
	}
	for _, mark := range (war.Game{}).Coach().Survey(s) {
		if step := offset(mark.Cells[0], mark.Cells[1]); step[0]*step[1] != 0 {
			t.Errorf("no gun shells %v", mark)
		}
	}
	got := war.Game{}.Coach().Purpose(s, game.Line{Moves: []string{"a8c8"}})
	if !strings.Contains(got.Text, "on c8") {
		t.Errorf("got %v", got)
	}
}
