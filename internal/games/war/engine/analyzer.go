package engine

import "quarrel/internal/games/war/rules"

// Analyzer breaks positions of one rule set into the terms of the evaluation, for fitting the weights.
type Analyzer struct{ e *evaluator }

// NewAnalyzer makes an analyzer. The weights decide only which pieces count as lesser, and who leads.
func NewAnalyzer(set *rules.RuleSet, weights *Weights) Analyzer {
	e := newEvaluator(set, Options{Weights: weights})
	e.counts = new([2][Terms]int)
	return Analyzer{e}
}

// Terms returns how much more often each term applies to the side to move than to the other. fullShare is how much the
// weights for full armies count, against those for the ending. aggression is the part of the score that is not fitted.
func (a Analyzer) Terms(p *rules.Position) (counts [Terms]int, fullShare float64, aggression int) {
	clear(a.e.counts[:])
	a.e.evaluate(p)
	us, them := p.Turn(), p.Turn().Other()
	for term := range counts {
		counts[term] = a.e.counts[us][term] - a.e.counts[them][term]
	}
	for i := range a.e.kinds {
		k := &a.e.kinds[i]
		more := p.OfKind(k.index).And(p.Army(us)).Count() - p.OfKind(k.index).And(p.Army(them)).Count()
		for trait, amount := range k.traits {
			counts[termTrait+trait] += more * amount
		}
		if !k.Royal {
			counts[k.term()] = more * traitScale
		}
	}
	return counts, float64(a.e.phase(p)) / fullPhase, a.e.aggression(p)
}

// ValueTerms returns the terms that judge the same position by its material alone.
func ValueTerms(position *[Terms]int) (counts [Terms]int) {
	copy(counts[termValue:], position[termTrait:termTrait+traits])
	return counts
}

// MoveTerms returns how much more often each term applies to one quiet move than to another.
// recent holds the last move, and the one before it.
func (a Analyzer) MoveTerms(p *rules.Position, chosen, other rules.Move, recent [2]rules.Move) (counts [Terms]int) {
	a.e.survey(p)
	own := &a.e.counts[p.Turn()]
	for sign, m := range map[int]rules.Move{1: chosen, -1: other} {
		clear(own[:])
		var piece mover
		a.e.describeMover(p, m.From(), recent, &piece)
		a.e.promise(p, &piece, m)
		for term := termMoveFrom; term < termPiece; term++ {
			counts[term] += sign * own[term]
		}
	}
	return counts
}

// Values lists each kind's worth in points of score, in the order of the rule set.
func (a Analyzer) Values() []int {
	values := make([]int, len(a.e.kinds))
	for _, k := range a.e.kinds {
		values[k.index] = k.value
	}
	return values
}
