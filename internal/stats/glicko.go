package stats

import "math"

// Glicko is a rating by Mark Glickman's Glicko-2, which knows how uncertain it is.
type Glicko struct {
	Rating, Deviation, Volatility float64
}

// Bout is one game against an opponent. Its score is 0, 0.5 or 1.
type Bout struct {
	Opponent Glicko
	Score    float64
}

// glickoScale turns rating points into logits.
const glickoScale = 400 / math.Ln10

// After returns the rating after a period with some games. tau bounds how fast the volatility changes.
func (g Glicko) After(tau float64, bouts ...Bout) Glicko {
	var information, surprise float64
	for _, b := range bouts {
		doubt := b.Opponent.Deviation / glickoScale
		weight := 1 / math.Sqrt(1+3*doubt*doubt/(math.Pi*math.Pi))
		expected := Sigmoid(weight * (g.Rating - b.Opponent.Rating) / glickoScale)
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (b.Score - expected)
	}
	deviation := g.Deviation / glickoScale
	if information > 0 {
		g.Volatility = nextVolatility(g.Volatility, tau, deviation*deviation+1/information, surprise/information)
	}
	variance := 1 / (1/(deviation*deviation+g.Volatility*g.Volatility) + information)
	g.Rating += glickoScale * variance * surprise
	g.Deviation = glickoScale * math.Sqrt(variance)
	return g
}

// nextVolatility finds the likeliest volatility, by bisection on the logarithm of its square.
func nextVolatility(volatility, tau, variance, change float64) float64 {
	old := 2 * math.Log(volatility)
	isPast := func(x float64) bool {
		total := variance + math.Exp(x)
		return math.Exp(x)*(change*change-total)/(2*total*total) <= (x-old)/(tau*tau)
	}
	const reach = 5
	return math.Exp(firstRating(old-reach, old+reach, isPast) / 2)
}
