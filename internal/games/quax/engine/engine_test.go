package engine_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/games/quax/rules"
)

func newEngine() *engine.Engine {
	return engine.New(engine.Options{Resources: game.DefaultResources}, 1)
}

func TestTheSolverProvesTheWinningFirstStones(t *testing.T) {
	for size, want := range map[int]string{3: "b1 a2 b2 c2 b3", 4: "b2 c2 b3 c3"} {
		start := quaxtest.Rules(t, fmt.Sprint("pie_rule = false\nsize = ", size)).Set.Start()
		solver := engine.NewSolver(8 << 20)
		var winning []string
		for point := range start.Octagons.All() {
			p := start
			p.Apply(rules.Stone(point))
			if reply := solver.Solve(t.Context(), p, math.MaxInt64); reply.Solved && !reply.Wins {
				winning = append(winning, point.String())
			}
		}
		if got := strings.Join(winning, " "); got != want {
			t.Errorf("size %d: got %s, want %s", size, got, want)
		}
	}
}

func TestTheSolverGivesUpWhenItIsCanceled(t *testing.T) {
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	start := quaxtest.Rules(t, "pie_rule = false").Set.Start()
	if solution := engine.NewSolver(1<<16).Solve(canceled, start, 5000); solution.Solved || solution.Nodes > 100 {
		t.Errorf("got %+v", solution)
	}
}

func TestAHastyMoveUsuallyExtendsItsOwnPath(t *testing.T) {
	p := quaxtest.Concrete(t, quaxtest.Position(t, "", `
		. . . . . . . . .
		. . . . . . . . .
		. . . . . . . . .
		. . . . . . . . .
		. . . . . . . . .
		. b . . . . . . .
		. b . . . . . . .
		. b . . . . . . .
		. b . . . . . . .`))
	random := rand.New(rand.NewPCG(1, 1))
	extended := 0
	for range 100 {
		if slices.Contains([]string{"a5", "b5", "c5"}, p.Spell(engine.HastyMove(p, random))) {
			extended++
		}
	}
	if extended < 60 {
		t.Errorf("%d of 100 moves extended the chain", extended)
	}
}

// wins tries every legal move, and so shares none of the solver's assumptions.
func wins(p rules.Position, known map[uint64]bool) bool {
	if _, over := p.Winner(); over {
		return false
	}
	result, ok := known[p.Key()]
	if !ok {
		result = slices.ContainsFunc(p.AppendMoves(nil), func(m rules.Move) bool {
			next := p
			next.Apply(m)
			return !wins(next, known)
		})
		known[p.Key()] = result
	}
	return result
}

func TestTheSolverAgreesWithBruteForce(t *testing.T) {
	random, checked := rand.New(rand.NewPCG(1, 1)), 0
	for checked < 400 {
		tiles := []string{"", quaxtest.Taylor}[checked%2]
		p := quaxtest.Rules(t, fmt.Sprint(tiles, "pie_rule = false\nsize = ", 3+checked%3)).Set.Start()
		moves := p.AppendMoves(nil)
		for len(moves) > 0 && p.EmptyOctagons().Count()+p.OpenRhombi(0).Or(p.OpenRhombi(1)).Count() > 10 {
			p.Apply(moves[random.IntN(len(moves))])
			moves = p.AppendMoves(nil)
		}
		if len(moves) == 0 {
			continue
		}
		checked++
		known, solution := map[uint64]bool{}, engine.NewSolver(1<<16).Solve(t.Context(), p, math.MaxInt64)
		if solution.Wins != wins(p, known) {
			t.Fatalf("%s: the solver says %t", p.String(), solution.Wins)
		}
		if solution.Wins {
			after := p
			after.Apply(solution.Move)
			if !slices.Contains(moves, solution.Move) || wins(after, known) {
				t.Fatalf("%s: %s does not win", p.String(), p.Spell(solution.Move))
			}
		}
	}
}

func best(t *testing.T, s game.State, nodes int64) (string, engine.Line) {
	t.Helper()
	p := quaxtest.Concrete(t, s)
	line := newEngine().Search(t.Context(), p, nil, game.Limits{Nodes: nodes}, quietly).Lines[0]
	return p.Spell(line.Moves[0]), line
}

func TestAChainOfSafeLinksIsAlreadyWon(t *testing.T) {
	// From the bottom: the second line, a knight's move, a jump, a diagonal, and the second line again.
	if _, line := best(t, gametest.Play(t, quaxtest.Position(t, "", `
		. . . . . . . .
		. . . . . b . .
		. . . . b . . .
		. . . . . . . .
		. . . . b . . .
		. . . . . . . .
		. . . b . . . .
		. . . . . . . .`), "a1"), 2); line.Chances != 0 {
		t.Errorf("White is given %g", line.Chances)
	}
}

func TestItTakesTheLastLinkOfADiagonal(t *testing.T) {
	if move, _ := best(t, quaxtest.Position(t, quaxtest.Taylor, `
		. . . b .
		. . . b .
		w w w b .
		. . b w w
		. . b . .`), 50); move != "c2d3" {
		t.Errorf("got %s", move)
	}
}

func TestItSwapsByJudgment(t *testing.T) {
	for _, tiles := range []string{"", quaxtest.Taylor} {
		for _, size := range []int{3, 4, 7, 11, 15} {
			start := quaxtest.Rules(t, fmt.Sprint(tiles, "size = ", size)).Start()
			center := rules.PointAt(size/2, size/2).String()
			for opening, swaps := range map[string]bool{center: true, "a1": false} {
				if move, _ := best(t, gametest.Play(t, start, opening), 200); (move == "swap") != swaps {
					t.Errorf("size %d: answered %s with %s", size, opening, move)
				}
			}
			if move, _ := best(t, start, 200); move == center && size > 4 {
				t.Errorf("size %d: opened with %s, which the opponent would take", size, move)
			}
		}
	}
}

func TestAWinAtOnceCannotBeSwapped(t *testing.T) {
	s, err := quaxtest.Rules(t, "").SetUp("3/1b1/1b1 2/2 b open")
	if err != nil {
		t.Fatal(err)
	}
	if move, line := best(t, s, 100); move != "b3" || line.Mate != 1 {
		t.Errorf("got %s with mate %d", move, line.Mate)
	}
}

func TestItKeepsItsTreeFromMoveToMove(t *testing.T) {
	p := quaxtest.Rules(t, "pie_rule = false").Set.Start()
	player := newEngine()
	played := player.Search(t.Context(), &p, nil, game.Limits{Nodes: 200}, quietly).Lines[0].Moves[:2]
	p.Apply(played[0])
	p.Apply(played[1])
	player.Search(t.Context(), &p, played, game.Limits{Nodes: 2}, quietly)
	var visits int64
	for _, count := range player.RootVisits() {
		visits += count
	}
	if visits < 20 {
		t.Errorf("kept %d visits", visits)
	}
}

func TestThreadsStopTogetherWithinTheirMemory(t *testing.T) {
	const memory = 2
	p := quaxtest.Rules(t, "pie_rule = false\nsize = 9").Set.Start()
	best(t, quaxtest.Rules(t, "").Start(), 2) // loads the network
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	player := engine.New(engine.Options{Resources: game.Resources{Threads: 2, Memory: memory}}, 1)
	result := player.Search(ctx, &p, nil, game.Limits{Infinite: true}, func(r engine.Result) {
		if r.Nodes > 6000 {
			stop()
		}
	})
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > memory<<20 {
		t.Errorf("allocated %d bytes", used)
	}
	if allocations := after.Mallocs - before.Mallocs; int64(allocations) > result.Nodes/20 {
		t.Errorf("%d allocations in %d nodes", allocations, result.Nodes)
	}
}
