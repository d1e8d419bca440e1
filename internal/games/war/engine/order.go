package engine

import (
	"slices"

	"quarrel/internal/games/war/rules"
)

const historyLimit = 1 << 14

// history remembers which quiet moves have refuted others.
type history struct {
	byMove       [2][1 << 16]int16   // by color and move
	counterMoves [1 << 16]rules.Move // by the move before
	// continuation scores a move by the opponent's move before it. Pairs share slots, which costs little.
	continuation [1 << 16]int16
}

func continuationSlot(before, m rules.Move) uint16 { return uint16(before)*40503 ^ uint16(m) }

// addBonus moves a score towards the limit, by less as it gets nearer, so that it never overflows.
func addBonus(value *int16, bonus int) {
	*value += int16(bonus - int(*value)*max(bonus, -bonus)/historyLimit)
}

func (w *worker) historyOf(before, m rules.Move) int {
	return int(w.history.byMove[w.position.Turn()][m]) + int(w.history.continuation[continuationSlot(before, m)])
}

// rewardQuiet credits the quiet move that caused a cutoff, at the expense of those tried before it.
func (w *worker) rewardQuiet(ply, depth int, best rules.Move, tried []rules.Move) {
	f, before := &w.stack[ply], w.stack[ply-1].move
	if f.killers[0] != best {
		f.killers = [2]rules.Move{best, f.killers[0]}
	}
	w.history.counterMoves[before] = best
	bonus := min(150*depth, 1500)
	update := func(m rules.Move, bonus int) {
		addBonus(&w.history.byMove[w.position.Turn()][m], bonus)
		addBonus(&w.history.continuation[continuationSlot(before, m)], bonus)
	}
	update(best, bonus)
	for _, m := range tried {
		update(m, -bonus)
	}
}

// gain is the material that a move wins at once, and risk what the mover then stands to lose on its new tile.
func (w *worker) gain(m rules.Move) (gain, risk int) {
	p := w.position
	effect, mover := p.EffectOf(m), w.eval.valueOf[p.At(m.From())%64]
	if effect.Victim != rules.NoTile {
		gain = w.eval.valueOf[p.At(effect.Victim)%64]
	}
	switch {
	case effect.Spent:
		return gain - mover, 0
	case effect.Lands:
		return gain, mover
	default:
		// A shell's shooter stays put, so nothing can recapture it.
		return gain, 0
	}
}

type stage uint8

const (
	stageHashMove stage = iota
	stageListAttacks
	stageGoodAttacks
	stageRefutations
	stageListQuiets
	stageQuiets
	stageBadAttacks
)

// ranked holds a score in its high bits and a move in its low ones, so that comparing two compares their scores.
type ranked int64

func rank(m rules.Move, score int) ranked { return ranked(score)<<16 | ranked(m) }
func (r ranked) move() rules.Move         { return rules.Move(r) }
func (r ranked) score() int               { return int(r >> 16) }

// picker returns a node's moves, the most promising first. It generates them in stages, only when they are needed.
type picker struct {
	stage          stage
	skipQuiets     bool
	hashMove       rules.Move
	refutations    [3]rules.Move
	nextRefutation int
	attacks        []ranked
	quiets         []ranked
	// The lists above shrink from the front, so these keep their memory for the next node.
	attackBuffer, quietBuffer []ranked
}

func (k *picker) triedEarlier(m rules.Move) bool {
	return m == k.hashMove || m == k.refutations[0] || m == k.refutations[1] || m == k.refutations[2]
}

func takeBest(moves []ranked) (best ranked, rest []ranked) {
	at := 0
	best = moves[0]
	for i, r := range moves {
		if r > best {
			at, best = i, r
		}
	}
	moves[at] = moves[0]
	return best, moves[1:]
}

// next returns the next move, or 0.
func (w *worker) next(ply int) rules.Move {
	f := &w.stack[ply]
	k := &f.picker
	switch k.stage {
	case stageHashMove:
		k.stage = stageListAttacks
		if k.hashMove != 0 && w.position.Allows(k.hashMove) {
			return k.hashMove
		}
		fallthrough
	case stageListAttacks:
		k.stage = stageGoodAttacks
		w.listAttacks(f)
		fallthrough
	case stageGoodAttacks:
		if len(k.attacks) > 0 {
			best, rest := takeBest(k.attacks)
			if best.score() >= 0 {
				k.attacks = rest
				return best.move()
			}
			// Only losing attacks are left. This one goes back, to be tried after the quiet moves.
			k.attacks[0] = best
		}
		k.stage = stageRefutations
		k.nextRefutation = 0
		fallthrough
	case stageRefutations:
		for !k.skipQuiets && k.nextRefutation < len(k.refutations) {
			m := k.refutations[k.nextRefutation]
			earlier := k.refutations[:k.nextRefutation]
			k.nextRefutation++
			if m != 0 && m != k.hashMove && !slices.Contains(earlier, m) && w.position.Allows(m) {
				return m
			}
		}
		fallthrough
	case stageListQuiets:
		k.stage = stageQuiets
		k.quiets = nil
		if !k.skipQuiets {
			if w.uses(Promise) {
				w.listByPromise(ply)
			} else {
				w.listQuiets(f, w.stack[ply-1].move)
			}
		}
		fallthrough
	case stageQuiets:
		if !k.skipQuiets && len(k.quiets) > 0 {
			var best ranked
			best, k.quiets = takeBest(k.quiets)
			return best.move()
		}
		k.stage = stageBadAttacks
		fallthrough
	default:
		if len(k.attacks) == 0 {
			return 0
		}
		var best ranked
		best, k.attacks = takeBest(k.attacks)
		return best.move()
	}
}

// exchangeSlack lets an exchange of near equals count as even.
const exchangeSlack = 40

// listAttacks ranks attacks by what they win. One that loses material to a recapture ranks below 0.
func (w *worker) listAttacks(f *frame) {
	k := &f.picker
	k.attacks = k.attackBuffer[:0]
	for _, m := range w.position.AppendAttacksFrom(w.scratch[:0], f.attackers) {
		if m == k.hashMove {
			continue
		}
		gain, risk := w.gain(m)
		score := 16*(gain+exchangeSlack) - min(risk/16, 63)
		if gain+exchangeSlack < risk && w.canRecapture(m) {
			score = gain + exchangeSlack - risk
		}
		k.attacks = append(k.attacks, rank(m, score))
	}
	k.attackBuffer = k.attacks
}

func (w *worker) canRecapture(m rules.Move) bool {
	var undo rules.Undo
	w.position.Apply(m, &undo)
	defer w.position.Revert(&undo)
	return w.position.CanDestroy(w.position.Turn(), m.To(), 0)
}

// listQuiets ranks the quiet moves by their history and a few rules of thumb.
func (w *worker) listQuiets(f *frame, before rules.Move) {
	k, p := &f.picker, w.position
	k.quiets = k.quietBuffer[:0]
	toGoal := &w.eval.distances.to(p, p.Royal(p.Turn().Other())).any
	for _, m := range p.AppendOthers(w.scratch[:0]) {
		if k.triedEarlier(m) {
			continue
		}
		score := w.historyOf(before, m)
		if m.Digs() {
			score -= 3000
		} else {
			nearer := int(toGoal[m.From().Slot()]) - int(toGoal[m.To().Slot()])
			score += 400 * min(max(nearer, -1), 1)
			if f.danger.Has(m.From()) {
				score += 6000
			}
			if f.danger.Has(m.To()) {
				score -= 6000
			} else if claims(p, m) {
				score += 4 * historyLimit
			}
		}
		k.quiets = append(k.quiets, rank(m, score))
	}
	k.quietBuffer = k.quiets
}

// promiseWeight is what a point of promise counts for, in units of history.
const promiseWeight = 14

// listByPromise ranks the quiet moves by their history and their promise.
func (w *worker) listByPromise(ply int) {
	k, p := &w.stack[ply].picker, w.position
	if p.Key() != w.surveyed {
		w.survey()
	}
	recent := [2]rules.Move{w.stack[ply-1].move, w.stack[ply-2].move}
	phase := w.eval.phase(p)
	k.quiets = k.quietBuffer[:0]
	piece := mover{from: rules.NoTile}
	for _, m := range p.AppendOthers(w.scratch[:0]) {
		if k.triedEarlier(m) {
			continue
		}
		if m.From() != piece.from {
			w.eval.describeMover(p, m.From(), recent, &piece)
		}
		score := w.historyOf(recent[0], m) + promiseWeight*w.eval.promise(p, &piece, m).at(phase)
		if claims(p, m) && !piece.unsafe.Has(m.To()) {
			score += 4 * historyLimit
		}
		k.quiets = append(k.quiets, rank(m, score))
	}
	k.quietBuffer = k.quiets
}
