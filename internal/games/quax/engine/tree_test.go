package engine

import (
	"math"
	"math/rand/v2"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

func emptyBoard(size int) rules.Position { return (&rules.RuleSet{Size: size}).Start() }

func TestExpIsCloseToTheLibrarys(t *testing.T) {
	for x := float32(-20); x <= 10; x += 0.37 {
		if ratio := float64(exp(x)) / math.Exp(float64(x)); math.Abs(ratio-1) > 1e-3 {
			t.Errorf("exp(%g) is off by a factor of %g", x, ratio)
		}
	}
}

func TestAThinnedTreeKeepsItsMainLines(t *testing.T) {
	p, e := emptyBoard(7), New(Options{Resources: game.DefaultResources, Without: Solving}, 1)
	e.Search(t.Context(), &p, nil, game.Limits{Nodes: 400}, func(Result) {})
	s := e.newSearch(&p, game.Limits{})
	before := s.result().Lines[0]
	e.tree.nodes = e.tree.nodes[:len(e.tree.nodes):len(e.tree.nodes)]
	size := len(e.tree.nodes)
	e.tree.thin()
	after := s.result().Lines[0]
	sameLine := [2]rules.Move(after.Moves) == [2]rules.Move(before.Moves)
	if len(e.tree.nodes) > size/2 || after.Chances != before.Chances || !sameLine {
		t.Errorf("%d nodes with %v became %d with %v", size, before, len(e.tree.nodes), after)
	}
}

func TestAVisitAllocatesNothing(t *testing.T) {
	p, e := emptyBoard(11), New(Options{Resources: game.DefaultResources}, 1)
	s := e.newSearch(&p, game.Limits{Nodes: 200})
	s.setRoot(nil, s.candidates())
	if allocations := testing.AllocsPerRun(100, func() { e.workers[0].visit(e.tree, anyChild) }); allocations > 0 {
		t.Errorf("got %g", allocations)
	}
}

func TestEveryLineThatIsWantedGetsVisits(t *testing.T) {
	for lines, least := range map[int]int64{3: 25, rules.MoveSlots: 2} {
		p, e := emptyBoard(7), New(Options{Resources: game.DefaultResources, Without: Solving}, 1)
		found := e.Search(t.Context(), &p, nil, game.Limits{Nodes: 200, Lines: lines}, func(Result) {})
		for _, line := range found.Lines {
			if visits := e.RootVisits()[line.Moves[0]]; visits < least {
				t.Errorf("of %d lines, %s has %d visits", lines, p.Spell(line.Moves[0]), visits)
			}
		}
	}
}

func TestALessonPutsItsPolicyOnMovesThatWin(t *testing.T) {
	// On size 4, only the four stones in the middle win.
	p := emptyBoard(4)
	lesson := New(Options{Resources: game.DefaultResources}, 1).Explore(&p, 64, rand.New(rand.NewPCG(1, 1)))
	var winning, all float64
	for m, share := range lesson.Policy {
		all += share
		if at := m.Point(); at.File()%3 != 0 && at.Rank()%3 != 0 {
			winning += share
		}
	}
	if winning < 0.95 || math.Abs(all-1) > 1e-6 || lesson.Chances < 0.9 {
		t.Errorf("%g of %g is on winning moves, with chances of %g", winning, all, lesson.Chances)
	}
}
