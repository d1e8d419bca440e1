package engine

import (
	"cmp"
	"context"
	"math"
	"sync/atomic"
	"time"

	"quarrel/internal/bot/threads"
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

const (
	// A generous rate for one thread, for sizing the tree to a time.
	nodesPerSecond = 50e3
	// maxVisits keeps the counts within their words.
	maxVisits   = 1 << 31
	reportEvery = 200 * time.Millisecond
	// A depth stands for this many nodes, doubled for each ply.
	nodesAtDepth0 = 2
	// The solver runs after this many nodes, and again each time that they double. It gets a share of those so far.
	firstProofAt, proofShare = 128, 8
	// maxProofNodes keeps a search reporting.
	maxProofNodes = 20_000
)

// search is what the threads of one search share.
type search struct {
	*Engine
	position *rules.Position
	limits   game.Limits
	deadline time.Time // zero for none
	verdict  verdict
	// isExploring marks a search for training, which brings its own chance.
	isExploring bool
	nodes       atomic.Int64
	// Only the first thread uses these.
	reported  time.Time
	nextProof int64
}

// Search finds the best lines of a game that is not over, given the moves that led to it.
// With one thread and no limit of time, the result depends only on the seed and this engine's searches so far.
func (e *Engine) Search(
	ctx context.Context, p *rules.Position, history []rules.Move, limits game.Limits, progress func(Result),
) Result {
	s := e.newSearch(p, limits)
	s.setRoot(history, s.candidates())
	if s.verdict.decided && s.limits.Lines == 1 {
		return s.result()
	}
	for s.wantsMore(ctx) {
		if e.tree.isFull(len(e.workers)) {
			e.tree.thin()
		}
		s.runUntilFull(ctx, progress)
	}
	return s.result()
}

func (e *Engine) newSearch(p *rules.Position, limits game.Limits) *search {
	limits.Lines = max(limits.Lines, 1)
	if limits.Depth > 0 {
		limits = limits.Within(game.Limits{Nodes: nodesAtDepth0 << min(limits.Depth, 28)})
	}
	s := &search{Engine: e, position: p, limits: limits, reported: time.Now(), nextProof: firstProofAt}
	if usual, _ := limits.Budget(); usual > 0 {
		s.deadline = s.reported.Add(usual)
	}
	var k connector
	if !s.balances() {
		s.verdict = k.judge(p)
	}
	return s
}

func (s *search) nodesLeft() int64 { return cmp.Or(s.limits.Nodes, math.MaxInt64) - s.nodes.Load() }

// claim takes some nodes from the limit, or as many as are left.
func (s *search) claim(nodes int64) int64 {
	over := s.nodes.Add(nodes) - cmp.Or(s.limits.Nodes, math.MaxInt64)
	over = min(max(over, 0), nodes)
	s.nodes.Add(-over)
	return nodes - over
}

func (s *search) isOutOfTime(ctx context.Context) bool {
	return ctx.Err() != nil || !s.deadline.IsZero() && time.Now().After(s.deadline)
}

// wantsMore must not be called while another thread may change the tree.
func (s *search) wantsMore(ctx context.Context) bool {
	root := s.tree.root()
	proven := (s.verdict.decided || root.status != unproven) && s.limits.Lines == 1 && !s.tree.balancing
	forced := root.children == 1 && s.limits.Clock.Left > 0
	return !proven && !forced && root.visits < maxVisits && s.nodesLeft() > 0 && !s.isOutOfTime(ctx)
}

// runUntilFull has all threads grow the tree, until the search is over or the tree has no more room.
func (s *search) runUntilFull(ctx context.Context, progress func(Result)) {
	var stopped atomic.Bool
	goesOn := func() bool {
		s.tree.Lock()
		defer s.tree.Unlock()
		return !stopped.Load() && s.wantsMore(ctx) && !s.tree.isFull(len(s.workers))
	}
	threads.Run(len(s.workers), func() { stopped.Store(true) }, func(thread int) {
		for goesOn() && s.claim(1) == 1 {
			s.workers[thread].visit(s.tree, anyChild)
			if thread == 0 {
				s.proveIfDue(ctx)
				s.reportIfDue(progress)
			}
		}
	})
}

func (s *search) reportIfDue(progress func(Result)) {
	if time.Since(s.reported) >= reportEvery {
		progress(s.result())
		s.reported = time.Now()
	}
}

// proveIfDue runs the solver, if the position is one-sided or full enough for it to have a chance.
func (s *search) proveIfDue(ctx context.Context) {
	if s.solver == nil || s.nodes.Load() < s.nextProof {
		return
	}
	budget := min(s.nextProof/proofShare, maxProofNodes)
	s.nextProof *= 2
	s.tree.Lock()
	isClose := s.tree.root().evenness() > 0.05
	s.tree.Unlock()
	if s.verdict.decided || s.tree.balancing || isClose && s.position.EmptyOctagons().Count() > 36 {
		return
	}
	budget = s.claim(budget)
	solution := s.solver.solveUntil(func() bool { return s.isOutOfTime(ctx) }, *s.position, budget)
	s.nodes.Add(solution.Nodes - budget)
	if solution.Solved {
		s.tree.Lock()
		defer s.tree.Unlock()
		s.verdict.decided, s.verdict.wins, s.verdict.key = true, solution.Wins, solution.Move
	}
}
