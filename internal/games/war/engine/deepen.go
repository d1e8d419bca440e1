package engine

import (
	"slices"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// Line is a move with the play expected after it.
type Line struct {
	Moves []rules.Move
	Score int // for the side to move
	hunt  int // what the hunt added to the score at the root
}

// Mate is the number of plies to a proven win, minus that to a proven loss, or 0.
func (l Line) Mate() int {
	switch {
	case l.Score > decided:
		return mate - l.Score
	case l.Score < -decided:
		return -mate - l.Score
	}
	return 0
}

// rootLines starts a line for each move, ordered as a search would try them.
func (w *worker) rootLines() []Line {
	f := &w.stack[rootPly]
	known, _ := w.table.probe(w.position.Key())
	w.rawScore(f, w.position.Key())
	f.picker = picker{hashMove: known.move(), attackBuffer: f.picker.attackBuffer, quietBuffer: f.picker.quietBuffer}
	var lines []Line
	for m := w.next(rootPly); m != 0; m = w.next(rootPly) {
		lines = append(lines, Line{Moves: []rules.Move{m}})
	}
	return lines
}

// scoreStatically scores the lines by one move alone, so that each has a score however soon the search is stopped.
func (w *worker) scoreStatically(lines []Line) {
	for i := range lines {
		lines[i].Score = w.staticScore(lines[i].Moves[0])
	}
	slices.SortStableFunc(lines, byScore)
}

// staticScore scores a move at the root without a search. It still sees a win or a loss of the Commander at once.
func (w *worker) staticScore(m rules.Move) int {
	w.play(rootPly, m, w.position.Key())
	defer w.takeBack(rootPly)
	key := w.position.Key()
	score, over := w.ended(rootPly+1, key)
	if !over {
		score = w.rawScore(&w.stack[rootPly+1], key)
	}
	return -score
}

// avoidLoss serves a search that was stopped in its first iteration, before it found a move that does not lose.
// It puts first the most promising of the other moves that does not lose at once.
func (w *worker) avoidLoss(lines []Line) {
	if w.rootMovesDone > 0 && lines[0].Score > -decided {
		return
	}
	for i := w.rootMovesDone; i < len(lines); i++ {
		lines[i].Score = w.staticScore(lines[i].Moves[0])
		if lines[i].Score > -decided {
			lines[0], lines[i] = lines[i], lines[0]
			return
		}
	}
}

func byScore(a, b Line) int { return b.Score - a.Score }

// report copies lines, and takes the style's liking for the root out of their scores.
func (w *worker) report(lines []Line) []Line {
	return game.Map(lines, func(l Line) Line {
		l.Moves = slices.Clone(l.Moves)
		if l.Mate() == 0 {
			l.Score = min(max(l.Score-w.rootLiking, -decided), decided)
		}
		l.hunt = w.stance.hunt
		return l
	})
}

// deepen searches ever deeper until a limit ends it. finished, if not nil, is told of each iteration.
func (w *worker) deepen(firstDepth int, finished func(Result)) Result {
	lines := w.rootLines()
	wanted := min(w.limits.Lines, len(lines))
	if wanted > 1 {
		w.scoreStatically(lines)
	}
	result := Result{Lines: w.report(lines[:wanted]), Depth: 1}
	w.inFirstIteration = true
	for w.iteration = firstDepth; w.iteration < maxPly/2 && !w.stopped; w.iteration++ {
		w.iterate(lines, wanted)
		if w.stopped {
			break
		}
		w.inFirstIteration = false
		w.check()
		result = Result{Lines: w.report(lines[:wanted]), Depth: w.iteration, Nodes: w.totalNodes.Load()}
		if finished != nil {
			finished(result)
			if w.hasEnough(lines, wanted) {
				break
			}
		}
	}
	w.check()
	// An unfinished iteration can still improve a single line. With several, it would mix the scores of two depths.
	if wanted == 1 {
		if w.inFirstIteration {
			w.avoidLoss(lines)
		}
		result.Lines = w.report(lines[:1])
	}
	return result
}

func (w *worker) iterate(lines []Line, wanted int) {
	for i := 0; i < wanted && !w.stopped; i++ {
		if wanted == len(lines) {
			w.searchWithAspiration(lines[i : i+1])
		} else {
			w.searchWithAspiration(lines[i:])
		}
	}
	// A later line can turn out better, since each is pruned differently.
	slices.SortStableFunc(lines[:wanted], byScore)
}

// hasEnough reports whether another iteration would be past the limits, or pointless.
func (w *worker) hasEnough(lines []Line, wanted int) bool {
	if w.limits.Depth > 0 && w.iteration >= w.limits.Depth {
		return true
	}
	// On a clock, time that is saved now serves later.
	if w.limits.Clock.Left > 0 && (len(lines) == 1 || time.Since(w.began) > w.usualTime*6/10) {
		return true
	}
	// A proven result ends the search once it is deep enough that no shorter win can have been pruned.
	for _, line := range lines[:wanted] {
		plies := max(line.Mate(), -line.Mate())
		if plies == 0 || w.iteration < 2*plies+2 {
			return false
		}
	}
	return true
}

// searchWithAspiration finds the best of the lines, and puts it first. It starts with a narrow window around the last
// score, and widens the window whenever the score falls outside it.
func (w *worker) searchWithAspiration(lines []Line) {
	alpha, beta, step := -infinity, infinity, 20
	if w.iteration >= 4 {
		alpha, beta = max(lines[0].Score-step, -infinity), min(lines[0].Score+step, infinity)
	}
	for ; !w.stopped; step *= 2 {
		score := w.searchRoot(lines, alpha, beta)
		switch {
		case score <= alpha:
			alpha = max(score-step, -infinity)
		case score >= beta:
			beta = min(score+step, infinity)
		default:
			return
		}
	}
}

func (w *worker) searchRoot(lines []Line, alpha, beta int) int {
	n := node{ply: rootPly, depth: w.iteration, alpha: alpha, beta: beta, key: w.position.Key(), improving: true}
	f, best := &w.stack[rootPly], noScore
	w.rootMovesDone = 0
	for i := 0; i < len(lines) && alpha < beta; i++ {
		m, reduction := lines[i].Moves[0], 0
		if i > 1 && m.Action() != rules.Attack && w.uses(Reductions) {
			reduction = w.reduction(&n, i, w.historyOf(0, m))
		}
		w.play(rootPly, m, n.key)
		cost := w.costOfReturning()
		n.beta = shifted(beta, cost)
		score := shifted(w.searchChild(&n, shifted(alpha, cost), i, reduction), -cost)
		n.beta = beta
		w.takeBack(rootPly)
		if w.stopped {
			break
		}
		w.rootMovesDone++
		best = max(best, score)
		if score > alpha {
			alpha = score
			w.extendLine(rootPly, m)
			// The new best line moves to the front, and the others keep their order.
			line := Line{Moves: append(lines[i].Moves[:0], f.line[:f.lineLength]...), Score: score}
			copy(lines[1:i+1], lines[:i])
			lines[0] = line
		}
	}
	return best
}

// shifted adds to a score, unless that is of a proven result or near one.
func shifted(score, by int) int {
	if max(score, -score) > tiebreakWin/2 {
		return score
	}
	return score + by
}
