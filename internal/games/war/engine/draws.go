package engine

import "cmp"

// This file holds what the engine thinks of a draw, and what it does as one comes near.

const (
	// contempt is how much the engine dislikes a draw. It makes it play on against an equal.
	contempt = 40
	// returnCost is taken from a move to a position that has stood before. A short search does not see the repetition
	// that such a move allows.
	returnCost = 40
	// mostUrge is the worth of a step forward when the quiet limit is reached. It grows from nothing, starting when a
	// quarter of the limit has passed, so that a stand-off ends in an attack.
	mostUrge = 14
	// mostSacrifice is the most that the engine gives up to end a quiet run, before it sees the limit itself.
	// With more, a side that leads sheds its lead piece by piece.
	mostSacrifice = 150
)

// stance is how the engine treats draws in one search.
type stance struct {
	returnCost  int
	urge        int // the worth of a step forward, in sixteenths of a point
	rootAdvance int
	hunt        int // its part of the root's score
}

// stanceAtRoot reads the armies that evaluate has filled in.
func (w *worker) stanceAtRoot() stance {
	if !w.uses(Fighting) {
		return stance{}
	}
	// A style that likes draws fights less.
	will := MostLeaning + min(w.options.Style.Contempt, 0)
	s := stance{
		returnCost:  returnCost * will / MostLeaning,
		rootAdvance: w.eval.armies[w.root.Turn()].advance(),
		hunt:        w.eval.scoreLead(w.position),
	}
	if limit := w.rules.QuietPlies; limit > 0 {
		overdue := max(4*w.root.Quiet()-limit, 0)
		s.urge = 16 * mostUrge * overdue * will / (3 * limit * MostLeaning)
	}
	return s
}

func (w *worker) drawScore() int {
	return w.forMover(w.rootLiking - contempt - w.options.Style.Contempt*mostContempt/MostLeaning)
}

// costOfReturning is the cost of the root's move that has just been played.
func (w *worker) costOfReturning() int {
	// A repetition that ends the game is scored as a draw already.
	if seen := w.earlier.Count(w.position.Key()); seen > 0 && seen+1 < w.rules.Repetitions {
		return w.stance.returnCost
	}
	return 0
}

// urge rewards the engine's own army for the steps that it has taken since the root, in a game that has stalled.
func (w *worker) urge(f *frame) int {
	return w.forMover(w.stance.urge * (f.advance - w.stance.rootAdvance) / 16)
}

// scaleForQuietLimit moves a score towards what the quiet limit would give, as that nears. The side that would
// lose by it thus hurries.
func (w *worker) scaleForQuietLimit(score int) int {
	limit, quiet := w.rules.QuietPlies, w.position.Quiet()
	if limit == 0 {
		return score
	}
	spent := 256 * quiet / limit
	tiebreak := tiebreakGoal * tiebreakSign(w.position)
	atLimit := cmp.Or(tiebreak, w.drawScore())
	if tiebreak != 0 || !w.uses(Fighting) {
		return atLimit + (score-atLimit)*(256-spent*3/5)/256
	}
	// The cube keeps it patient until the limit is close.
	atStake := min(max(score-atLimit, -mostSacrifice), mostSacrifice)
	return score - atStake*spent*spent/256*spent/(256*256)
}
