// Package engine is War's strong bot: an alpha-beta search with an evaluation that is fitted to self-play.
package engine

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"quarrel/internal/bot/threads"
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// Options set up an engine.
type Options struct {
	game.Resources
	Weights *Weights // nil for the fitted ones
	Without Technique
	Style   Style
	// Noise is the most by which a low level misjudges a position.
	Noise int

	leastFullCount int // for weights that were fitted with another than standardCount
}

// Engine searches. What it learns in one search serves the next.
type Engine struct {
	options Options
	seed    uint64
	rules   *rules.RuleSet
	tiles   rules.Set
	color   game.Color // for which it has searched
	table   table
	workers []*worker
	earlier rules.KeyCounts // of the positions before the current search's root
}

// New makes an engine. It takes memory only when it searches.
func New(options Options, seed uint64) *Engine {
	if options.Weights == nil {
		options.Weights = Fitted()
	}
	return &Engine{options: options, seed: seed}
}

// Result is what a search has found.
type Result struct {
	Lines []Line // best first
	Depth int
	Nodes int64
}

// search is what the threads of one search share.
type search struct {
	*Engine
	ctx                 context.Context
	root                *rules.Position
	limits              game.Limits
	budget              int64 // see SearchOnBudget
	began               time.Time
	usualTime, mostTime time.Duration
	totalNodes          atomic.Int64
}

// Search finds the best lines of a game that is not over, given the keys of the positions before it.
// With one thread and no limit of time, the result depends only on this engine's searches so far.
func (e *Engine) Search(
	ctx context.Context, p *rules.Position, earlier []uint64, limits game.Limits, progress func(Result),
) Result {
	return e.SearchOnBudget(ctx, p, earlier, limits, 0, progress)
}

// SearchOnBudget is Search for a level, which also stops after a budget of nodes, unless that is 0. A limit stops a
// search at once. A budget lets the first iteration finish, so that a level plays no worse where it has many moves.
func (e *Engine) SearchOnBudget(
	ctx context.Context, p *rules.Position, earlier []uint64, limits game.Limits, budget int64, progress func(Result),
) Result {
	ctx, cancel := context.WithCancel(ctx)
	s := &search{Engine: e, ctx: ctx, root: p, limits: limits, budget: budget, began: time.Now()}
	s.limits.Lines = max(limits.Lines, 1)
	s.usualTime, s.mostTime = limits.Budget()
	if budget > 0 {
		limits = limits.Within(game.Limits{Nodes: budget})
	}
	e.prepare(p, limits)
	e.earlier.Reset(earlier, 0)
	// The threads share a limit of nodes equally, so that together they cannot exceed it.
	workers := int64(len(e.workers))
	if s.limits.Nodes > 0 {
		workers = min(workers, s.limits.Nodes)
	}
	var result Result
	threads.Run(int(workers), cancel, func(thread int) {
		w := e.workers[thread]
		w.begin(s, s.limits.Nodes/workers)
		if thread == 0 {
			result = w.deepen(1, progress)
			return
		}
		// The helpers only fill the hash table. Half of them start a ply deeper, so that they do not all do the same.
		w.deepen(1+thread%2, nil)
	})
	result.Nodes = s.totalNodes.Load()
	return result
}

const (
	workerBytes = 3 << 19
	// A generous rate, for sizing the table to a time.
	nodesPerSecond = 1e6
	bytesPerNode   = 8
	leastTable     = 64 << 10
)

// prepare sizes the table to the search, within the memory, and forgets all that was learned of other rules.
func (e *Engine) prepare(p *rules.Position, limits game.Limits) {
	// A style scores a position by the color that it plays.
	otherView := e.options.Style != Style{} && e.color != p.Turn()
	if e.rules != p.Rules() || e.tiles != p.Tiles() || otherView {
		e.Release()
		e.rules, e.tiles, e.color = p.Rules(), p.Tiles(), p.Turn()
	}
	memory := int64(e.options.Memory) << 20
	// The workers' own tables may take half of the memory.
	mostWorkers := int(max(memory/2/workerBytes, 1))
	for len(e.workers) < min(e.options.Threads, mostWorkers) {
		e.workers = append(e.workers, newWorker(e.rules, e.options))
	}
	// A quarter is left for the rest of the program.
	size := max(memory*3/4-int64(len(e.workers))*workerBytes, leastTable)
	nodes := limits.ExpectedNodes(nodesPerSecond * float64(len(e.workers)))
	if limits.Depth > 0 && limits.Depth < 20 {
		// A search takes about twice the nodes for each further ply.
		byDepth := int64(max(limits.Lines, 1)) << (limits.Depth + 9)
		nodes = min(cmp.Or(nodes, size), byDepth)
	}
	if nodes > 0 && nodes < size/bytesPerNode/4 {
		size = max(nodes*bytesPerNode, leastTable)
	}
	// Resizing loses what the table holds, so it waits until the table is far too small.
	if buckets := int(size / bucketBytes); buckets > 4*len(e.table.buckets) {
		e.table.resize(buckets)
	}
	e.table.age = (e.table.age + 1) % ages
}

// Release frees the engine's tables.
func (e *Engine) Release() {
	e.table.memory.Free()
	e.table, e.workers = table{}, nil
}
