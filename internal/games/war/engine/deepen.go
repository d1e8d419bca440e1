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
	f.picker = picker{hashMove: known.move(), buffer: f.picker.buffer}
	var lines []Line
	for m := w.next(rootPly); m != 0; m = w.next(rootPly) {
		lines = append(lines, Line{Moves: []rules.Move{m}})
	}
	return lines
}

// deepen searches ever deeper until a limit ends it. finished, if not nil, is told of each iteration.
func (w *worker) deepen(firstDepth int, finished func(Result)) Result {
	lines := w.rootLines()
	wanted, depthDone := min(w.limits.Lines, len(lines)), 0
	result := func() Result {
		w.check()
		best := slices.Clone(lines[:wanted])
		for i := range best {
			best[i].Moves = slices.Clone(best[i].Moves)
		}
		return Result{Lines: best, Depth: max(depthDone, 1), Nodes: w.totalNodes.Load()}
	}
	for w.iteration = firstDepth; w.iteration < maxPly/2 && !w.stopped; w.iteration++ {
		w.mustFinish = depthDone == 0
		for i := 0; i < wanted && !w.stopped; i++ {
			w.searchWindows(lines[i:])
			// A later line can turn out better, since each is pruned differently.
			slices.SortStableFunc(lines[:i+1], func(a, b Line) int { return b.Score - a.Score })
		}
		if w.stopped {
			break
		}
		depthDone, w.mustFinish = w.iteration, false
		if finished != nil {
			if finished(result()); w.hasEnough(lines, wanted) {
				break
			}
		}
	}
	return result()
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
	return !slices.ContainsFunc(lines[:wanted], func(l Line) bool { return l.Mate() == 0 || w.iteration < 2*max(l.Mate(), -l.Mate())+2 })
}

// searchWindows finds the best of the lines, and puts it first. It expects about the last score, and widens on a miss.
func (w *worker) searchWindows(lines []Line) {
	alpha, beta, step := -infinity, infinity, 20
	if w.iteration >= 4 {
		alpha, beta = max(lines[0].Score-step, -infinity), min(lines[0].Score+step, infinity)
	}
	for ; !w.stopped; step *= 2 {
		switch score := w.searchRoot(lines, alpha, beta); {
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
	for i := 0; i < len(lines) && alpha < beta; i++ {
		m, reduction := lines[i].Moves[0], 0
		if i > 1 && m.Action() != rules.Attack && w.uses(Reductions) {
			reduction = w.reduction(&n, i, w.historyOf(0, m))
		}
		w.play(rootPly, m, n.key)
		score := w.searchChild(&n, alpha, i, reduction)
		if w.takeBack(rootPly); w.stopped {
			break
		}
		if best = max(best, score); score > alpha {
			alpha = score
			w.extendLine(rootPly, m)
			line := Line{Moves: append(lines[i].Moves[:0], f.line[:f.lineLength]...), Score: score}
			copy(lines[1:i+1], lines[:i])
			lines[0] = line
		}
	}
	return best
}

// drawBand is the lead that wins half of the games of self-play. Most games with less are drawn.
const drawBand = 680

// Chances is the expected score of the side to move.
func (l Line) Chances() float64 {
	if l.Mate() != 0 {
		return float64(min(max(l.Mate(), 0), 1))
	}
	// Half of the points that are neither won nor lost.
	return (game.ChancesOf(l.Score-drawBand) + game.ChancesOf(l.Score+drawBand)) / 2
}
