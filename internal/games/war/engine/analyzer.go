package engine

import "quarrel/internal/games/war/rules"

// Analyzer breaks positions of one rule set into the terms of the evaluation, for fitting the weights.
type Analyzer struct{ e *evaluator }

// NewAnalyzer makes an analyzer. The weights decide only which pieces count as lesser, and who leads.
func NewAnalyzer(set *rules.RuleSet, weights *Weights) Analyzer {
	return Analyzer{newEvaluator(set, weights)}
}

// Terms returns how much more often each term applies to the side to move than to the other. fullShare is how much the
// weights for full armies count, against those for the ending. aggression is the part of the score that is not fitted.
func (a Analyzer) Terms(p *rules.Position) (counts [Terms]int, fullShare float64, aggression int) {
	a.e.counts = new([2][Terms]int)
	a.e.evaluate(p)
	us, them := p.Turn(), p.Turn().Other()
	for term := range counts {
		counts[term] = a.e.counts[us][term] - a.e.counts[them][term]
	}
	for _, k := range a.e.kinds {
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

// Values lists each kind's worth in points of score, in the order of the rule set.
func (a Analyzer) Values() []int {
	values := make([]int, len(a.e.kinds))
	for _, k := range a.e.kinds {
		values[k.index] = k.value
	}
	return values
}
