// Package engine is Quax's strong bot: a Monte Carlo tree search with learned patterns, virtual connections and a
// solver.
package engine

import (
	"cmp"
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"quarrel/internal/bot/threads"
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// Technique is a part of the search that can be switched off, to measure its worth.
type Technique uint

// The techniques.
const (
	Rave Technique = 1 << iota
	Priors
	Patterns // in playouts
	Connections
	Reuse
	Solving
)

// Options set up an engine.
type Options struct {
	game.Resources
	Without Technique
}

// Engine searches. What it learns in one search serves the next.
type Engine struct {
	options   Options
	generator generator
	trees     []*tree // one for each thread; they share nothing, and are added up at the end
	solver    *Solver
}

// New makes an engine. It takes memory only when it searches.
func New(options Options, seed uint64) *Engine {
	return &Engine{options: options, generator: generator(seed)}
}

// Release frees the engine's trees and proofs.
func (e *Engine) Release() {
	for _, t := range e.trees {
		t.block.Free()
		t.spare.Free()
	}
	e.trees, e.solver = nil, nil
}

// Start loads the learned tables, which would otherwise cost the first search its first milliseconds.
func (e *Engine) Start(context.Context) error {
	learnedPriors()
	learnedPolicy()
	return nil
}

const (
	// A generous rate, for sizing the trees to a time.
	playoutsPerSecond = 500e3
	playoutsPerCheck  = 16
	// maxPlayouts keeps the counts within their words.
	maxPlayouts = 1 << 31
	reportEvery = 200 * time.Millisecond
	// A depth stands for this many playouts, doubled for each ply.
	playoutsAtDepth0 = 50
	// The solver gets a node for this many playouts, which is about a tenth of the time.
	playoutsPerProofNode = 40
	maxProofNodes        = 200_000
)

// search is what the threads of one search share.
type search struct {
	*Engine
	position *rules.Position
	history  []rules.Move
	limits   game.Limits
	verdict  verdict
	playouts atomic.Int64
}

// Search finds the best lines of a game that is not over, given the moves that led to it.
// With one thread and no limit of time, the result depends only on the seed and this engine's searches so far.
func (e *Engine) Search(
	ctx context.Context, p *rules.Position, history []rules.Move, limits game.Limits, progress func(Result),
) Result {
	limits.Lines = max(limits.Lines, 1)
	if limits.Depth > 0 {
		limits = limits.Within(game.Limits{Nodes: playoutsAtDepth0 << min(limits.Depth, 24)})
	}
	var cancel context.CancelFunc
	if usual, _ := limits.Budget(); usual > 0 {
		ctx, cancel = context.WithTimeout(ctx, usual)
		defer cancel()
	}
	ctx, cancel = context.WithCancel(ctx)
	defer cancel()
	s := &search{Engine: e, position: p, history: history, limits: limits}
	expected := limits.ExpectedNodes(playoutsPerSecond)
	s.prepare(expected)
	if s.verdict.decided && limits.Lines == 1 {
		return s.result(e.trees)
	}
	threads.Run(len(e.trees), cancel, func(thread int) {
		if thread == 0 {
			s.runMainThread(ctx, progress)
			return
		}
		for more := true; more; {
			more = s.runBatch(ctx, e.trees[thread])
		}
	})
	return s.result(e.trees)
}

// runMainThread searches the first tree. Between batches it also runs the solver, and reports progress.
func (s *search) runMainThread(ctx context.Context, progress func(Result)) {
	t, reported := s.trees[0], time.Now()
	nextProof := int64(1024)
	for s.runBatch(ctx, t) {
		if t.playouts >= nextProof {
			nextProof *= 2
			if s.prove(ctx, t) && s.limits.Lines == 1 {
				return
			}
		}
		if t.playouts%1024 == 0 && time.Since(reported) >= reportEvery {
			progress(s.result(s.trees[:1]))
			reported = time.Now()
		}
	}
}

// prove runs the solver, if the position is one-sided or full enough for it to have a chance.
func (s *search) prove(ctx context.Context, t *tree) bool {
	root := &t.nodes[0]
	imbalance := math.Abs(float64(root.wins)/float64(root.visits) - 0.5)
	tooHard := imbalance < 0.25 && s.position.EmptyOctagons().Count() > 36
	if s.verdict.decided || s.options.Without&Solving != 0 || t.balancing || tooHard {
		return false
	}
	nodes := min(t.playouts/playoutsPerProofNode, maxProofNodes)
	bytes := min(4*nodes*proofBytes, s.memoryBytes()/8)
	if s.solver == nil || int64(len(s.solver.proofs))*proofBytes < bytes/2 {
		s.solver = NewSolver(bytes)
	}
	solution := s.solver.Solve(ctx, *s.position, s.history, nodes)
	if solution.Solved {
		s.verdict.decided, s.verdict.wins, s.verdict.key = true, solution.Wins, solution.Move
	}
	return solution.Solved
}

func (e *Engine) memoryBytes() int64 { return int64(e.options.Memory) << 20 }

// runBatch runs some playouts, and reports whether there should be more.
func (s *search) runBatch(ctx context.Context, t *tree) bool {
	batch, limit := int64(playoutsPerCheck), cmp.Or(s.limits.Nodes, math.MaxInt64)
	// A thread claims a whole batch from the shared count, and gives back the part that is over the limit.
	over := s.playouts.Add(batch) - limit
	if over > 0 {
		batch -= min(over, batch)
		s.playouts.Add(batch - playoutsPerCheck)
	}
	for until := t.playouts + batch; t.playouts < until; {
		t.simulate(min(playoutsPerLeaf, until-t.playouts))
	}
	root := &t.nodes[0]
	proven := root.status != unproven && s.limits.Lines == 1 && !t.balancing
	forced := root.children == 1 && s.limits.Clock.Left > 0
	return batch == playoutsPerCheck && ctx.Err() == nil && !proven && !forced && root.visits < maxPlayouts
}

var (
	uniformPolicy = sync.OnceValue(func() *Policy { return NewPolicy(make(Learned, PolicyValues)) })
	uniformPriors = sync.OnceValue(func() Learned { return make(Learned, PriorWeights) })
)

// prepare sets up the trees, sized to the expected number of playouts and within the memory.
func (s *search) prepare(expected int64) {
	p, without := s.position, s.options.Without
	for len(s.trees) < s.options.Threads {
		t := &tree{without: without, weights: learnedPriors()}
		t.policy = learnedPolicy()
		t.generator = generator(s.generator.next())
		if without&Priors != 0 {
			t.weights = uniformPriors()
		}
		if without&Patterns != 0 {
			t.policy = uniformPolicy()
		}
		s.trees = append(s.trees, t)
	}
	// Each tree has two blocks of nodes. The rest of the memory is for the solver and the program.
	room := s.memoryBytes() * 5 / 8 / int64(2*len(s.trees)) / nodeBytes
	if expected > 0 && expected < room {
		room = min(room, 2*expected*maxChildren/expandAfter)
	}
	balancing := p.Pie() == rules.PieOpen && p.Turn() == game.Black && !s.trees[0].connector.winsAtOnce(p)
	candidates := worthTrying(p)
	if !balancing {
		s.verdict = s.trees[0].connector.judge(p)
		if narrowed := s.verdict.candidates(p); s.limits.Lines == 1 && narrowed != (cells{}) {
			candidates = narrowed
		}
	} else if p.EmptyOctagons() == p.Octagons && s.limits.Lines == 1 {
		candidates.octagons = lowerLeftQuarter(p.Size)
	}
	for _, t := range s.trees {
		t.setRoot(p, recentOf(s.history), candidates, int(room)+2*rootRoom)
		t.wide, t.balancing = s.limits.Lines > 1, balancing
	}
}

// lowerLeftQuarter holds enough first stones to search, since all others are their mirror images.
func lowerLeftQuarter(size int) (quarter rules.Set) {
	for file := range (size + 1) / 2 {
		for rank := range (size + 1) / 2 {
			quarter = quarter.Or(rules.Only(rules.PointAt(file, rank)))
		}
	}
	return quarter
}
