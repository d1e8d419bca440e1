package engine_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

func newEngine() *engine.Engine {
	return engine.New(engine.Options{Resources: game.DefaultResources}, 0)
}

func search(t *testing.T, b wartest.Board, limits game.Limits) engine.Result {
	t.Helper()
	return newEngine().Search(t.Context(), wartest.Concrete(t, b.State), nil, limits, quietly)
}

func wantBest(t *testing.T, b wartest.Board, moves string, mate int) {
	t.Helper()
	best := search(t, b, game.Limits{Nodes: 20_000}).Lines[0]
	if !slices.Contains(strings.Fields(moves), best.Moves[0].String()) || mate != 0 && best.Mate() != mate {
		t.Errorf("got %v with mate %d, want one of %s with mate %d, in\n%s",
			best.Moves, best.Mate(), moves, mate, b.Diagram())
	}
}

func TestItDestroysTheCommander(t *testing.T) {
	wantBest(t, wartest.Position(t, `
		. . . . C
		. . . I .
		. . m . .
		. . . . .
		c . . . .`), "c3e5", 1)
}

func TestItSeesThatAShieldedCommanderIsSafe(t *testing.T) {
	best := search(t, wartest.Position(t, `
		. . . D C
		. . . I I
		. . m . .
		. . . . .
		c i . . .`), game.Limits{Depth: 1}).Lines[0]
	if best.Mate() != 0 {
		t.Errorf("got %v with mate %d", best.Moves, best.Mate())
	}
}

func TestItDigsACommanderIntoAPit(t *testing.T) {
	wantBest(t, wartest.Position(t, `
		. . . . C | 0 0 0 2 0
		. . . . . | 0 0 0 2 1
		. . . . e | 0 0 0 0 0
		. . . . . | 0 0 0 0 0
		c . . . . | 0 0 0 0 0`), "e3e4+", 1)
}

func TestItKnowsTheRulebooksEnding(t *testing.T) {
	wantBest(t, wartest.PositionUnder(t, "[end]\nbare_commander_loses = true", `
		. . . . C
		. . . T .
		. . . . .
		. . . t .
		c . . . .`), "d2d4", 1)
}

func TestItCountsReloadAndQuietPlies(t *testing.T) {
	const armies = "3IC/5/4a/5/c4 00000/00000/00000/00000/00000 b "
	for _, c := range []struct {
		rules, rest string
		wins        bool
	}{{"", "- 0", true}, {"[pieces.artillery]\nreload = 40", "e3:40 0", false}} {
		s, err := wartest.Rules(t, c.rules).SetUp(armies + c.rest)
		if err != nil {
			t.Fatal(err)
		}
		if mate := search(t, wartest.Board{State: s}, game.Limits{Depth: 3}).Lines[0].Mate(); (mate == 1) != c.wins {
			t.Errorf("%s: mate %d", c.rest, mate)
		}
	}
	const farAhead = `
		. . . . . . C
		. . . . . . .
		. . . . . . .
		. . . . . . .
		. . . . . . .
		t t . . . . .
		c t . . . . .`
	open := search(t, wartest.Position(t, farAhead), game.Limits{Depth: 3}).Lines[0].Score
	nearLimit := wartest.PositionUnder(t, "[end]\nquiet_plies = 2", farAhead)
	drawn := search(t, nearLimit, game.Limits{Depth: 3}).Lines[0].Score
	if open < 300 || drawn > 0 {
		t.Errorf("scored %d with time to win, and %d without", open, drawn)
	}
}

func TestTheLosingSideTakesADrawByRepetition(t *testing.T) {
	// White is three Tanks behind. Stepping back to g7 brings the start about for the third time.
	s := wartest.PositionUnder(t, "[end]\nrepetitions = 3", `
		. . . . . . C
		. . . . . . .
		. . . . . . .
		. . . . . . .
		. . . . . . .
		t t . . . . .
		c t . . . . .`).Play("b1c1 g7f7 c1b1 f7g7 b1c1 g7f7 c1b1").State
	player := gametest.NewBot(gametest.Kind(t, war.Game{}, "engine"), 1)
	found, err := player.Search(t.Context(), s, game.Limits{Depth: 2}, game.NoProgress)
	if err != nil || found.Move() != "f7g7" || found.Lines[0].Score < -100 {
		t.Errorf("got %+v, %v", found, err)
	}
}

// wantBlackToWin has the engine play both sides.
func wantBlackToWin(t *testing.T, position string) {
	t.Helper()
	s, err := wartest.Rules(t, "").SetUp(position)
	if err != nil {
		t.Fatal(err)
	}
	kind := gametest.Kind(t, war.Game{}, "engine")
	players := [2]game.Bot{gametest.NewBot(kind, 1), gametest.NewBot(kind, 2)}
	for !s.Outcome().Over() {
		found, _ := players[s.Turn()].Search(t.Context(), s, game.Limits{Nodes: 8000}, game.NoProgress)
		s = gametest.Play(t, s, found.Move())
	}
	if s.Outcome().Result != game.BlackWon {
		t.Errorf("%s in\n%s", s.Outcome(), s.Diagram())
	}
}

func TestItHuntsALoneCommanderAcrossTheMountain(t *testing.T) {
	heights := strings.Fields(wartest.Rules(t, "").Start().Position())[1]
	for _, army := range []string{"1ti8/cbs8", "1tt8/cii8", "1ts8/cti8", "1ss8/cbi8"} {
		wantBlackToWin(t, "10C/11/11/11/11/11/11/11/11/"+army+" "+heights+" b - 0")
	}
}

func TestAHuntThatCannotEndIsNotTakenForAWin(t *testing.T) {
	best := search(t, wartest.Position(t, `
		. . . . C
		. . . . .
		. . c . .
		. . . . .
		. s . . .`), game.Limits{Depth: 2}).Lines[0]
	if chances := best.Chances(); chances < 0.5 || chances > 0.8 {
		t.Errorf("a lone Sniper has chances of %.2f", chances)
	}
}

func TestAPiecesValueFollowsWhatItCanDo(t *testing.T) {
	tank := func(changes string) int {
		set := wartest.Rules(t, "[pieces.tank]\n"+changes).Set
		index := slices.IndexFunc(set.Kinds, func(k rules.Kind) bool { return k.Name == "tank" })
		return engine.NewAnalyzer(set, engine.Fitted()).Values()[index]
	}
	usual := tank("")
	longer := tank("attack = { lines = 'any', range = [1, 5], kind = 'charge' }")
	dearer := tank("value = 50")
	if longer <= usual || dearer != usual {
		t.Errorf("a Tank is worth %d, with longer reach %d, and with a higher nominal value %d", usual, longer, dearer)
	}
}

func TestSeveralLinesAreDistinctLegalAndInOrder(t *testing.T) {
	start := wartest.Rules(t, "").Start()
	lines := search(t, wartest.Board{State: start}, game.Limits{Depth: 5, Lines: 4}).Lines
	firsts := map[rules.Move]bool{}
	for _, line := range lines {
		gametest.Play(t, start, strings.Join(game.Map(line.Moves, rules.Move.String), " "))
		firsts[line.Moves[0]] = true
	}
	if len(firsts) != 4 || !slices.IsSortedFunc(lines, bestFirst) {
		t.Errorf("got %v", lines)
	}
}

func TestNothingIsKeptFromOtherRules(t *testing.T) {
	player, limits := newEngine(), game.Limits{Nodes: 3000}
	changed := wartest.Rules(t, "[pieces.bomber]\nflies = false").Start()
	player.Search(t.Context(), wartest.Rules(t, "").Set.Start(), nil, limits, quietly)
	got := player.Search(t.Context(), wartest.Concrete(t, changed), nil, limits, quietly)
	if want := search(t, wartest.Board{State: changed}, limits); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// crowded fills eight ranks with two letters in turn.
func crowded(first, second string) string {
	return strings.Repeat(strings.Repeat(first, 11)+"\n"+strings.Repeat(second, 11)+"\n", 4)
}

func TestACrowdedBoardNeitherOverflowsNorStalls(t *testing.T) {
	set := wartest.Rules(t, "setup = '''\nCBBBBBBBBBB\n"+crowded("b", "B")+"...........\nbbbbbbbbbbc\n'''"+`
		[pieces.bomber]
		digs = true
		move = { lines = 'any', range = [1, 99] }
		attack = { lines = 'any', range = [2, 99], kind = 'shell' }
		[pieces.commander]
		move = { lines = 'any', range = [1, 99] }`)
	result := search(t, wartest.Board{State: set.Start()}, game.Limits{Nodes: 100, Lines: 3})
	if result.Nodes != 100 || len(result.Lines) != 3 {
		t.Errorf("got %d lines after %d nodes", len(result.Lines), result.Nodes)
	}
}

func TestMoreAttacksThanUsuallyFit(t *testing.T) {
	set := wartest.Rules(t, "setup = '''\n.CD........\n"+crowded("a", "I")+"...........\n..........c\n'''"+`
		[pieces.artillery]
		attack = { lines = 'any', range = [1, 10], kind = 'shell' }`)
	if attacks := len(set.Set.Start().AppendAttacks(nil)); attacks < 300 {
		t.Fatalf("only %d attacks", attacks)
	}
	result := search(t, wartest.Board{State: set.Start()}, game.Limits{Nodes: 100})
	gametest.Play(t, set.Start(), result.Lines[0].Moves[0].String())
}

func bestFirst(a, b engine.Line) int { return b.Score - a.Score }

func TestEveryLineHasAScoreHoweverSoonTheSearchStops(t *testing.T) {
	for _, nodes := range []int64{1, 300, 5000, 9000} {
		lines := search(t, wartest.Position(t, `
			. B . B . B C
			B . B . B . B
			. . . . . . .
			. . . . . . .
			. . . . . . .
			. . . . . . .
			c e . . . . .`), game.Limits{Nodes: nodes, Lines: 256}).Lines
		if lines[0].Score > -500 || !slices.IsSortedFunc(lines, bestFirst) {
			t.Errorf("after %d nodes: %v", nodes, lines)
		}
	}
}

func TestThreadsStopTogetherWithinTheirMemory(t *testing.T) {
	const memory = 16
	var before, after runtime.MemStats
	start := wartest.Rules(t, "").Set.Start()
	runtime.ReadMemStats(&before)
	ctx, stop := context.WithCancel(t.Context())
	player := engine.New(engine.Options{Resources: game.Resources{Threads: 3, Memory: memory}}, 0)
	result := player.Search(ctx, start, nil, game.Limits{Infinite: true}, func(r engine.Result) {
		if r.Nodes > 100_000 {
			stop()
		}
	})
	stop()
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > memory<<20 {
		t.Errorf("allocated %d bytes", used)
	}
	if allocations := after.Mallocs - before.Mallocs; int64(allocations) > result.Nodes/50 {
		t.Errorf("%d allocations in %d nodes", allocations, result.Nodes)
	}
}

// timesHastilyPlayed counts how often a move is among 100 hasty moves.
func timesHastilyPlayed(t *testing.T, move, diagram string) (times int) {
	t.Helper()
	p := wartest.Concrete(t, wartest.Position(t, diagram).State)
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		if engine.HastyMove(p, random).String() == move {
			times++
		}
	}
	return times
}

func TestAHastyMoveUsuallyTakesEvenAwayFromTheCommander(t *testing.T) {
	times := timesHastilyPlayed(t, "c3b3", `
		. . . . C
		. . . . .
		. I t . .
		. . . . .
		c . . . .`)
	if times < 50 {
		t.Errorf("%d of 100 moves took the Infantry", times)
	}
}

func TestAHastyMoveAlwaysTakesTheCommander(t *testing.T) {
	times := timesHastilyPlayed(t, "c3d3", `
		. . . . .
		. . I . .
		. I t C .
		. . I . .
		c . . . .`)
	if times != 100 {
		t.Errorf("%d of 100 moves took the Commander", times)
	}
}

func TestAHastyMoveAdvancesWhenItCannotTake(t *testing.T) {
	p := wartest.Rules(t, "").Set.Start()
	random, advances := rand.New(rand.NewPCG(1, 1)), 0
	for range 100 {
		m, goal := engine.HastyMove(p, random), p.Royal(game.White)
		if !m.Digs() && rules.KingSteps(m.To(), goal) < rules.KingSteps(m.From(), goal) {
			advances++
		}
	}
	if advances < 90 {
		t.Errorf("%d of 100 moves advanced", advances)
	}
}

func TestEveryTermHasAName(t *testing.T) {
	if names := engine.TermNames(); len(names) != engine.Terms {
		t.Errorf("%d names for %d terms", len(names), engine.Terms)
	}
}
