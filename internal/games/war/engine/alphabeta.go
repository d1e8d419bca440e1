package engine

import (
	"math/bits"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// Technique is a part of the search that can be switched off, to measure its worth.
type Technique uint

// The techniques.
const (
	NullMove Technique = 1 << iota
	Futility
	MoveCount
	Reductions
	Details  // of the evaluation, beyond material and distance
	Tactics  // the terms of the evaluation that look a move ahead
	Promise  // the fitted order of quiet moves
	Fighting // the hunt for the Commander, and the will to avoid a draw
)

func (w *worker) uses(technique Technique) bool { return w.options.Without&technique == 0 }

// reductions holds about ln(depth)·ln(moves)/2, from whole numbers so that it is the same on every processor.
var reductions = func() (table [32][64]int) {
	log2 := func(n int) int { // in 256ths
		whole := bits.Len(uint(n)) - 1
		fraction := (n<<8)>>whole - 256
		return whole<<8 + fraction
	}
	for depth := 1; depth < len(table); depth++ {
		for moves := 1; moves < len(table[depth]); moves++ {
			table[depth][moves] = (log2(depth)*log2(moves)/4 + 40_000) >> 16
		}
	}
	return table
}()

// node is one position being searched.
type node struct {
	ply, depth  int
	alpha, beta int
	key         uint64
	slot        *slot
	known       entry // what the hash table holds, or 0
	inCheck     bool  // the opponent threatens to destroy the Commander, or is claiming an objective
	improving   bool  // the static score is better than two plies ago
}

func (n *node) principal() bool { return n.beta-n.alpha > 1 }

// alphaBeta is a principal-variation search.
func (w *worker) alphaBeta(ply, depth, alpha, beta int) int {
	if depth <= 0 || ply >= maxPly-1 {
		return w.quiesce(ply, 0, alpha, beta)
	}
	n := node{ply: ply, depth: depth, alpha: alpha, beta: beta}
	if score, done := w.enter(&n); done {
		return score
	}
	if !n.principal() && !n.inCheck && beta > -decided && beta < decided {
		if score, cut := w.pruneNode(&n); cut {
			return score
		}
	}
	if n.known.move() == 0 && depth >= 4 {
		// With no move to try first, a shallower search now makes the next one cheaper.
		n.depth--
	}
	return w.searchMoves(&n)
}

// enter counts a node, and returns its score if the rules or the hash table give one. Otherwise it evaluates the node.
func (w *worker) enter(n *node) (score int, done bool) {
	f := &w.stack[n.ply]
	f.lineLength = 0
	n.key = w.position.Key()
	w.count()
	if w.stopped {
		return 0, true
	}
	if score, over := w.ended(n.ply, n.key); over {
		return score, true
	}
	n.known, n.slot = w.table.probe(n.key)
	if known := n.known; known != 0 && !n.principal() && known.depth() >= n.depth && !w.nearQuietLimit() {
		score = scoreFromTable(known.score(), n.ply)
		if known.bound()&atLeast != 0 && score >= n.beta || known.bound()&atMost != 0 && score <= n.alpha {
			return score, true
		}
	}
	n.inCheck = w.mustAnswer()
	f.static = noScore
	f.danger = rules.Set{}
	f.attackers = w.position.Tiles()
	if n.inCheck {
		return 0, false
	}
	f.static = w.scaleForQuietLimit(w.rawScore(f, n.key))
	f.static += w.urge(f)
	n.improving = f.static > w.stack[n.ply-2].static
	return 0, false
}

// nearQuietLimit reports whether the count of quiet plies matters, which the hash key does not hold.
func (w *worker) nearQuietLimit() bool {
	limit := w.position.Rules().QuietPlies
	return limit > 0 && limit-w.position.Quiet() < 12
}

// pruneNode looks for a sign that the position is too good for the opponent to allow, without trying a move.
func (w *worker) pruneNode(n *node) (score int, cut bool) {
	f, p := &w.stack[n.ply], w.position
	margin := 55 * n.depth
	if n.improving {
		margin -= 35
	}
	if w.uses(Futility) && n.depth <= 7 && f.static-margin >= n.beta {
		return (f.static + n.beta) / 2, true
	}
	afterPass := w.stack[n.ply-1].move == 0
	if !w.uses(NullMove) || n.depth < 2 || f.static < n.beta || afterPass {
		return 0, false
	}
	// With few pieces, having to move can lose, so a pass proves nothing.
	if p.Army(p.Turn()).Count() < 3 {
		return 0, false
	}
	reduction := 3 + n.depth/4 + min((f.static-n.beta)/150, 2)
	f.move = 0
	w.stack[n.ply+1].reversible = 0
	p.Pass()
	score = -w.alphaBeta(n.ply+1, n.depth-reduction, -n.beta, 1-n.beta)
	p.Unpass()
	return min(score, decided), score >= n.beta
}

func (w *worker) searchMoves(n *node) int {
	f, us := &w.stack[n.ply], w.position.Turn()
	k, before := &f.picker, w.stack[n.ply-1].move
	k.stage = stageHashMove
	k.skipQuiets = false
	k.hashMove = n.known.move()
	k.refutations = [3]rules.Move{f.killers[0], f.killers[1], w.history.counterMoves[before]}
	w.stack[n.ply+1].killers = [2]rules.Move{}
	best, bestMove := noScore, rules.Move(0)
	alpha := n.alpha
	tried := f.tried[:0] // the quiet moves that caused no cutoff
	searched := 0
	hasMove := false
	for m := w.next(n.ply); m != 0; m = w.next(n.ply) {
		hasMove = true
		quiet := m.Action() != rules.Attack
		if quiet && best > -decided && !n.inCheck && w.prunesQuiets(n, alpha, searched) && !claims(w.position, m) {
			k.skipQuiets = true
			continue
		}
		reduction := 0
		if searched > 0 && n.depth >= 2 && k.stage >= stageRefutations && w.uses(Reductions) {
			reduction = w.reduction(n, searched, w.historyOf(before, m))
		}
		w.play(n.ply, m, n.key)
		if w.losesRoyal(us) {
			w.takeBack(n.ply)
			continue
		}
		score := w.searchChild(n, alpha, searched, reduction)
		w.takeBack(n.ply)
		searched++
		if w.stopped {
			return 0
		}
		best = max(best, score)
		if score > alpha {
			alpha, bestMove = score, m
			w.extendLine(n.ply, m)
		}
		if alpha >= n.beta {
			if quiet {
				w.rewardQuiet(n.ply, n.depth, m, tried)
			}
			break
		}
		if quiet && len(tried) < cap(tried) {
			tried = append(tried, m)
		}
	}
	if searched == 0 {
		best = lostIn(n.ply, hasMove)
	}
	w.storeEntry(n, best, bestMove)
	return best
}

// lostIn scores a side that has no move, or only moves after which its Commander is destroyed.
func lostIn(ply int, hasMove bool) int {
	if hasMove {
		return ply - rootPly + 2 - mate
	}
	return ply - rootPly - mate
}

// losesRoyal reports whether the move just played lets the opponent destroy the Commander, in a game that goes on.
func (w *worker) losesRoyal(mover game.Color) bool {
	if !w.threatened(mover, 0) {
		return false
	}
	ending, _ := w.position.Verdict(1)
	return ending == rules.NotOver
}

const principalExtraMoves = 5

// prunesQuiets reports whether the remaining quiet moves are too many or too weak to be worth a search.
func (w *worker) prunesQuiets(n *node, alpha, searched int) bool {
	enough := 4 + 2*n.depth*n.depth
	if !n.improving {
		enough = 3 + n.depth*n.depth
	}
	if n.principal() {
		enough += principalExtraMoves
	}
	// On the principal line, moves can be skipped only where their order is good.
	mayCount := w.uses(MoveCount) && (!n.principal() || w.uses(Promise))
	return mayCount && searched >= enough ||
		w.uses(Futility) && n.depth <= 5 && w.stack[n.ply].static+60+55*n.depth <= alpha
}

func (w *worker) reduction(n *node, searched, history int) int {
	reduction := reductions[min(n.depth, 31)][min(searched+1, 63)] - history/8192
	if n.principal() {
		reduction--
	}
	if !n.improving {
		reduction++
	}
	return max(reduction, 0)
}

// searchChild searches the position after a move. For all but a node's first move, it starts with a null window, which
// only shows whether the move is better than the best so far.
func (w *worker) searchChild(n *node, alpha, searched, reduction int) int {
	depth := n.depth - 1
	if reduction > 0 && w.mustAnswer() {
		reduction--
	}
	if n.inCheck && searched == 0 && n.ply < 2*w.iteration+rootPly {
		depth++
	}
	if searched > 0 {
		reduced := max(depth-reduction, min(depth, 1))
		score := -w.alphaBeta(n.ply+1, reduced, -alpha-1, -alpha)
		if score > alpha && reduced < depth {
			score = -w.alphaBeta(n.ply+1, depth, -alpha-1, -alpha)
		}
		if score <= alpha || !n.principal() {
			return score
		}
	}
	return -w.alphaBeta(n.ply+1, depth, -n.beta, -alpha)
}

func (w *worker) extendLine(ply int, m rules.Move) {
	f, next := &w.stack[ply], &w.stack[ply+1]
	f.line[0] = m
	f.lineLength = 1 + copy(f.line[1:], next.line[:next.lineLength])
}

func (w *worker) storeEntry(n *node, best int, bestMove rules.Move) {
	b := exact
	if best >= n.beta {
		b = atLeast
	} else if best <= n.alpha {
		b, bestMove = atMost, n.known.move()
	}
	if n.known.depth() <= n.depth+3 || b == exact || n.known.age() != w.table.age {
		n.slot.store(n.key, makeEntry(bestMove, scoreToTable(best, n.ply), n.depth, b, w.table.age))
	}
}
