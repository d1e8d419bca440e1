package engine

import (
	"math"
	"slices"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

const (
	maxPly = 120
	// mate is the score of a game that is won now. Each ply until then takes 1 off it.
	mate     = 30_000
	decided  = mate - 2*maxPly
	infinity = mate + 1
	noScore  = -infinity - 1

	nodesPerCheck = 256
	// usualMoves is room for the moves of all but crowded boards, whose lists grow once.
	usualMoves = 256
)

// frame is a worker's state at one ply. Two unused frames come before the root's, so that any node can look two
// plies back.
type frame struct {
	move       rules.Move // being searched; 0 for a pass
	undo       rules.Undo
	static     int       // the evaluation without a search, or noScore
	reversible int       // plies back within which the position could have stood before
	danger     rules.Set // where the opponent strikes, if known
	attackers  rules.Set // holds at least the pieces that can attack
	advance    int       // of the army that the engine plays
	killers    [2]rules.Move
	picker     picker
	tried      [24]rules.Move
	line       [maxPly]rules.Move
	lineLength int
}

const rootPly = 2

// worker is one thread's search.
type worker struct {
	*search
	position  *rules.Position
	eval      *evaluator
	history   history
	evaluated [8192]evaluation
	stack     [maxPly + 2]frame
	scratch   [rules.MaxMoves]rules.Move
	keys      []uint64 // of the positions from the root to the one before the current one
	nodes     int64
	nodeLimit int64 // this thread's share of the search's, or 0
	reported  int64 // the nodes already added to the search's count
	iteration int
	// rootLiking is what the style adds to the root's score. It is no real lead, so a draw gets it too.
	rootLiking int
	stance     stance
	surveyed   uint64 // the key of the position that the evaluator's armies describe
	stopped    bool
	// A quiescence search may take exchangeNodes nodes, so the current one ends when nodes reaches exchangeEnd.
	exchangeNodes, exchangeEnd int64
	inFirstIteration           bool
	rootMovesDone              int // in the last pass over them
}

func newWorker(set *rules.RuleSet, options Options) *worker {
	w := &worker{eval: newEvaluator(set, options)}
	for i := range w.stack {
		k := &w.stack[i].picker
		k.attackBuffer, k.quietBuffer = make([]ranked, 0, usualMoves/4), make([]ranked, 0, usualMoves)
	}
	return w
}

func (w *worker) begin(s *search, nodeLimit int64) {
	w.search, w.position = s, s.root.Clone()
	w.keys = slices.Grow(w.keys[:0], maxPly)
	w.exchangeNodes = mostExchangeNodes
	w.nodeLimit = nodeLimit
	w.nodes, w.reported = 0, 0
	w.stopped = false
	for i := range w.stack {
		w.stack[i].killers, w.stack[i].static = [2]rules.Move{}, noScore
	}
	w.stack[rootPly].reversible = s.root.Quiet()
	w.survey()
	w.stance = w.stanceAtRoot()
	if w.hasStyle() {
		w.rootLiking = w.eval.liking(w.position, &w.options.Style, w.color)
	}
}

// survey has the evaluator's armies describe the current position.
func (w *worker) survey() {
	w.eval.survey(w.position)
	w.surveyed = w.position.Key()
}

func (w *worker) hasStyle() bool { return w.options.Style != Style{} }

// forMover turns a score of the engine's own color into one of the side to move.
func (w *worker) forMover(score int) int {
	if w.position.Turn() == w.root.Turn() {
		return score
	}
	return -score
}

// count counts a node, and now and then checks whether the search must end.
func (w *worker) count() {
	// A search that is unwinding may still enter nodes, which it leaves at once.
	if w.nodeLimit > 0 && w.nodes == w.nodeLimit {
		return
	}
	w.nodes++
	if w.nodes%nodesPerCheck == 0 || w.nodes == w.nodeLimit || w.nodes == w.budget {
		w.check()
	}
}

func (w *worker) check() {
	total := w.totalNodes.Add(w.nodes - w.reported)
	w.reported = w.nodes
	outOfNodes := w.nodeLimit > 0 && w.nodes >= w.nodeLimit
	outOfTime := w.mostTime > 0 && time.Since(w.began) >= w.mostTime
	mayOverspend := w.inFirstIteration && w.nodes <= firstIterationNodes
	overBudget := w.budget > 0 && total >= w.budget && !mayOverspend
	if outOfNodes || outOfTime || overBudget || w.ctx.Err() != nil {
		w.stopped = true
	}
}

// firstIterationNodes bounds a level's first iteration all the same, since a crowded board has endless exchanges.
const firstIterationNodes = 4096

func (w *worker) play(ply int, m rules.Move, key uint64) {
	f := &w.stack[ply]
	f.move = m
	w.keys = append(w.keys, key)
	w.position.Apply(m, &f.undo)
	w.stack[ply+1].reversible = min(f.reversible+1, w.position.Quiet())
}

func (w *worker) takeBack(ply int) {
	w.position.Revert(&w.stack[ply].undo)
	w.keys = w.keys[:len(w.keys)-1]
}

// ended scores a position in which the game is over, or is won by destroying the Commander now.
func (w *worker) ended(ply int, key uint64) (score int, over bool) {
	p, played := w.position, ply-rootPly
	switch ending, loser := p.Verdict(w.timesSeen(ply, key)); {
	case ending.Drawn():
		return w.drawScore(), true
	case ending.ByTiebreak():
		return tiebreakSign(p) * (tiebreakWin - played), true
	case ending != rules.NotOver && loser == p.Turn():
		return played - mate, true
	case ending != rules.NotOver:
		return mate - played, true
	}
	return mate - played - 1, p.CanDestroy(p.Turn(), p.Royal(p.Turn().Other()), 0)
}

// timesSeen counts a position's repetitions. One within the search counts as enough: it can be repeated again.
func (w *worker) timesSeen(ply int, key uint64) int {
	oldest := len(w.keys) - w.stack[ply].reversible
	for at := len(w.keys) - 2; at >= max(oldest, 0); at -= 2 {
		if w.keys[at] == key {
			return math.MaxInt
		}
	}
	// After a capture or a pass within the search, the positions before the root do not count.
	if oldest >= 0 {
		return 1
	}
	return 1 + w.earlier.Count(key)
}

func (w *worker) threatened(c game.Color, pliesAhead int) bool {
	return w.position.CanDestroy(c.Other(), w.position.Royal(c), pliesAhead)
}

// mustAnswer reports whether the side to move loses unless this move stops an attack on its Commander, or a claim.
func (w *worker) mustAnswer() bool {
	p := w.position
	return w.threatened(p.Turn(), 1) || p.Rules().Objectives.Any() && p.Claiming(p.Turn().Other()).Any()
}

// evaluation is cached, since each iteration meets the last one's positions again.
type evaluation struct {
	key               uint64
	score             int32
	advance           [2]int16 // by color
	danger, attackers rules.Set
}

// rawScore evaluates the position, and fills in the frame's danger, attackers and advance.
func (w *worker) rawScore(f *frame, key uint64) int {
	e := &w.evaluated[key%uint64(len(w.evaluated))]
	if e.key != key {
		us := w.position.Turn()
		e.key, e.score = key, int32(w.noisyScore(key))
		e.advance = [2]int16{int16(w.eval.armies[0].advance()), int16(w.eval.armies[1].advance())}
		e.danger, e.attackers = w.eval.armies[us.Other()&1].struck, w.eval.armies[us].attackers
	}
	f.danger, f.attackers = e.danger, e.attackers
	f.advance = int(e.advance[w.root.Turn()])
	return int(e.score)
}

// noisyScore is the evaluation as this level sees it.
func (w *worker) noisyScore(key uint64) int {
	var score int
	if w.uses(Details) {
		score, w.surveyed = w.eval.evaluate(w.position), key
	} else {
		score, w.surveyed = w.eval.evaluateMaterial(w.position), 0
	}
	score += w.eval.aggression(w.position)
	if w.hasStyle() {
		score += w.forMover(w.eval.liking(w.position, &w.options.Style, w.color))
	}
	if noise := uint64(w.options.Noise); noise > 0 {
		// The error comes from a hash, so that a position always gets the same one.
		hash := ((key ^ w.seed) * 0x9e3779b97f4a7c15) >> 33
		score += int(hash%(2*noise+1)) - int(noise)
	}
	return min(max(score, -decided/2), decided/2)
}
