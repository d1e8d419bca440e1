package engine

import "quarrel/internal/games/war/rules"

const (
	// Past this many plies of quiescence, only recaptures are played out.
	freeExchanges = 6
	// An attack is skipped if its gain and this margin together cannot reach alpha.
	deltaMargin = 120
	// Where every piece attacks a dozen others, even recaptures take too long. So a quiescence search has a budget
	// of nodes, which is halved each time that one runs out. The built-in rule sets hardly ever come near it.
	mostExchangeNodes, fewestExchangeNodes = 2048, 16
)

// quiesce plays out the attacks that win material. With the Commander under attack, it tries every move instead.
func (w *worker) quiesce(ply, exchanges, alpha, beta int) int {
	n := node{ply: ply, alpha: alpha, beta: beta}
	if score, done := w.enter(&n); done {
		return score
	}
	f, us := &w.stack[ply], w.position.Turn()
	if ply >= maxPly-1 {
		return w.rawScore(f, n.key)
	}
	best, bestMove := f.static, rules.Move(0)
	if best >= beta {
		return best
	}
	if exchanges == 0 {
		w.exchangeEnd = w.nodes + w.exchangeNodes
	}
	alpha = max(alpha, best)
	k := &f.picker
	k.stage = stageListAttacks
	k.skipQuiets = !n.inCheck
	k.hashMove = 0
	k.refutations = [3]rules.Move{}
	hasMove := false
	for m := w.next(ply); m != 0 && alpha < beta; m = w.next(ply) {
		hasMove = true
		// Moves may be skipped only once the position is known not to be lost.
		if best > -decided {
			if k.stage > stageGoodAttacks || w.nodes > w.exchangeEnd {
				break
			}
			gain, _ := w.gain(m)
			futile := !n.inCheck && f.static+gain+deltaMargin <= alpha
			if futile || exchanges >= freeExchanges && m.To() != w.stack[ply-1].move.To() {
				continue
			}
		}
		w.play(ply, m, n.key)
		score := noScore
		if !w.losesRoyal(us) {
			score = -w.quiesce(ply+1, exchanges+1, -beta, -alpha)
		}
		w.takeBack(ply)
		if w.stopped {
			return 0
		}
		best = max(best, score)
		if score > alpha {
			alpha, bestMove = score, m
			w.extendLine(ply, m)
		}
	}
	if exchanges == 0 && w.nodes > w.exchangeEnd {
		w.exchangeNodes = max(w.exchangeNodes/2, fewestExchangeNodes)
	}
	if best == noScore {
		best = lostIn(ply, hasMove)
	}
	if hasMove {
		w.storeEntry(&n, best, bestMove)
	}
	return best
}
