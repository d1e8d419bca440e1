package stats

// Trial is the pairs that a player has played against an opponent of known rating.
type Trial struct {
	Opponent float64
	Sample   PairSample
}

// Performance finds the rating under which a player's expected points equal its actual points. Its interval holds
// each rating under which those points are plausible, by a score test. If the player won or lost every game, one bound
// is missing, and the value is worked out as if one game had been drawn. There must be at least one pair.
func Performance(trials []Trial) Estimate {
	var pairs, points float64
	for _, t := range trials {
		count := float64(t.Sample.Pairs.Count())
		pairs += count
		if count > 0 {
			points += count * t.Sample.Pairs.score()
		}
	}
	expected := func(rating float64) (points, mostVariance float64) {
		for _, t := range trials {
			score := Expected(rating - t.Opponent)
			points += float64(t.Sample.Pairs.Count()) * score
			mostVariance += t.Sample.mostVariance(score)
		}
		return points, mostVariance
	}
	const oneDraw, far = 0.25, 4000
	value := firstRating(trials[0].Opponent-far, trials[0].Opponent+far, func(rating float64) bool {
		mean, _ := expected(rating)
		return mean >= min(max(points, oneDraw), pairs-oneDraw)
	})
	var s scatter
	for _, t := range trials {
		s.add(t.Sample, Expected(value-t.Opponent))
	}
	plausible := func(rating float64) bool {
		mean, mostVariance := expected(rating)
		return (points-mean)*(points-mean) <= z95*z95*s.dispersion()*mostVariance
	}
	estimate := Estimate{Value: value}
	if points > 0 {
		estimate.Low = new(firstRating(value-far, value, plausible))
	}
	if points < pairs {
		estimate.High = new(firstRating(value, value+far, func(rating float64) bool { return !plausible(rating) }))
	}
	return estimate
}

// firstRating bisects for the least rating at which a condition holds, which then holds for all above.
func firstRating(low, high float64, holds func(float64) bool) float64 {
	for range 50 {
		middle := (low + high) / 2
		if holds(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}
