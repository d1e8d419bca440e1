package engine

import "quarrel/internal/games/war/rules"

const (
	// Past this many plies of quiescence, only recaptures are played out.
	freeExchanges = 6
	// Where every piece attacks a dozen others, even that has no end. Each quiescence search that runs out of nodes
	// halves those of the next ones. The built-in rule sets hardly ever come near the most.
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
	k.stage, k.skipQuiets, k.hashMove, k.refutations = stageListAttacks, !n.inCheck, 0, [3]rules.Move{}
	hasMove := false
	for m := w.next(ply); m != 0 && alpha < beta; m = w.next(ply) {
		if hasMove = true; best > -decided {
			if k.stage > stageGoodAttacks || w.nodes > w.exchangeEnd {
				break
			}
			if gain, _ := w.gain(m); !n.inCheck && f.static+gain+120 <= alpha || exchanges >= freeExchanges && m.To() != w.stack[ply-1].move.To() {
				continue
			}
		}
		w.play(ply, m, n.key)
		score := noScore
		if !w.losesRoyal(us) {
			score = -w.quiesce(ply+1, exchanges+1, -beta, -alpha)
		}
		if w.takeBack(ply); w.stopped {
			return 0
		}
		if best = max(best, score); score > alpha {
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
