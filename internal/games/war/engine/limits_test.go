package engine_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

// melee is a position with so many exchanges that a first iteration takes thousands of nodes.
func melee(t *testing.T) game.State {
	return wartest.Rules(t, "setup = '''\nCTTTTTTTTTT\nTTTTTTTTTTT\n"+crowded("T", "t")+"ttttttttttc\n'''").Start()
}

func TestNoSearchExceedsItsNodes(t *testing.T) {
	for _, p := range []*rules.Position{wartest.Rules(t, "").Set.Start(), wartest.Concrete(t, melee(t))} {
		for _, threads := range []int{1, 3} {
			player := engine.New(engine.Options{Resources: game.Resources{Threads: threads, Memory: 16}}, 0)
			for _, limit := range []int64{1, 2, 20, 100, 257, 1001} {
				got := player.Search(t.Context(), p, nil, game.Limits{Nodes: limit}, quietly)
				if got.Nodes > limit || threads == 1 && got.Nodes != limit || !p.Allows(got.Lines[0].Moves[0]) {
					t.Errorf("%d threads under a limit of %d: %+v", threads, limit, got)
				}
			}
		}
	}
}

func TestTimeAndAStopEndTheFirstIteration(t *testing.T) {
	p := wartest.Concrete(t, melee(t))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for name, result := range map[string]engine.Result{
		"move time": newEngine().Search(t.Context(), p, nil, game.Limits{MoveTime: time.Nanosecond}, quietly),
		"clock":     newEngine().Search(t.Context(), p, nil, game.Limits{Clock: game.Clock{Left: 1}}, quietly),
		"stop":      newEngine().Search(stopped, p, nil, game.Limits{Infinite: true}, quietly),
	} {
		if result.Nodes > 300 {
			t.Errorf("%s: %d nodes", name, result.Nodes)
		}
	}
}

func TestALevelMayOverspendItsBudgetButNotALimit(t *testing.T) {
	start := melee(t)
	for limit, want := range map[int64]int64{0: 4352, 20: 20, 1000: 1000} {
		level := gametest.NewBot(gametest.Kind(t, war.Game{}, "level"), 1)
		found, err := level.Search(t.Context(), start, game.Limits{Nodes: limit}, game.NoProgress)
		if err != nil || found.Nodes > want || found.Nodes < want*9/10 {
			t.Errorf("under a limit of %d: %d nodes, %v", limit, found.Nodes, err)
		}
	}
}

// worth is 1 for a move that destroys the enemy Commander, -1 for one that lets its own be destroyed, and otherwise 0.
func worth(p *rules.Position, m rules.Move) int {
	us, after := p.Turn(), p.After(m)
	switch {
	case after.Royal(us.Other()) == rules.NoTile:
		return 1
	case !after.Outcome(1).Over() && after.CanDestroy(us.Other(), after.Royal(us), 0):
		return -1
	}
	return 0
}

func TestTheShortestSearchTakesAWinAndAvoidsALoss(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	player := newEngine()
	mattered := 0
	for range 12 {
		p := wartest.Rules(t, "").Set.Start()
		for !p.Outcome(1).Over() {
			moves := p.AppendMoves(nil)
			worths := game.Map(moves, func(m rules.Move) int { return worth(p, m) })
			if best := slices.Max(worths); best != slices.Min(worths) {
				mattered++
				limit := 1 + random.Int64N(4)
				line := player.Search(t.Context(), p, nil, game.Limits{Nodes: limit}, quietly).Lines[0]
				if worth(p, line.Moves[0]) < best {
					t.Fatalf("%d nodes chose %v in %s", limit, line, p)
				}
			}
			p = p.After(moves[random.IntN(len(moves))])
		}
	}
	if mattered < 50 {
		t.Errorf("only %d positions had a win or a loss", mattered)
	}
}
