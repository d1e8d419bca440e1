package suggest

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"quarrel/internal/game"
	"quarrel/internal/stats"
)

const (
	// firstGames is the fewest games on which a candidate is judged, and mostRaceGames the most.
	firstGames, mostRaceGames = 12, 600
	// A third of the candidates go on to the next round, but no fewer than this.
	fewestKept = 4
)

// roundEnds holds the share of a race's budget that is spent when each round ends.
var roundEnds = []float64{0.55, 0.8, 1}

// race has candidates play, and drops the worst after each round: successive halving, by thirds. It spends the budget
// from one share of it until another, and returns as many candidates as could enter, the best first.
func (r *run) race(ctx context.Context, waiting []*candidate, from, until float64) ([]*candidate, error) {
	endOf := func(round int) float64 { return from + roundEnds[round]*(until-from) }
	entered, err := r.enter(ctx, waiting, endOf(0))
	if err != nil || len(entered) == 0 {
		return nil, err
	}
	running := entered
	for round := range roundEnds {
		all := game.Map(running, func(c *candidate) *series { return &c.series })
		// With few candidates, the first round would otherwise take all that any of them needs.
		most := mostRaceGames >> (2 * (len(roundEnds) - 1 - round))
		if err := r.topUp(ctx, all, endOf(round), most); err != nil {
			return nil, err
		}
		if round == 0 {
			r.setPriors(entered)
		}
		r.sort(running)
		kept := min(max(len(running)/3, fewestKept), len(running))
		for i, c := range running {
			c.rounds++
			if i >= kept || c.rounds == len(roundEnds) {
				c.meter = nil
			}
		}
		running = running[:kept]
	}
	return entered, nil
}

// enter gives candidates their first games, in their order, while the budget lasts.
func (r *run) enter(ctx context.Context, waiting []*candidate, until float64) (entered []*candidate, err error) {
	for {
		allowed, err := r.budget.allowance(until)
		count := min(allowed/firstGames, max(len(entered), fewestKept), len(waiting))
		if err != nil || count == 0 {
			return entered, err
		}
		orders := game.Map(waiting[:count], func(c *candidate) order { return order{&c.series, firstGames} })
		if err := r.play(ctx, orders...); err != nil {
			return nil, err
		}
		entered, waiting = append(entered, waiting[:count]...), waiting[count:]
	}
}

// errorOf is the standard error of an estimate. It is above 0.
func errorOf(figure stats.Interval) float64 { return max((figure.High-figure.Low)/(2*1.96), 1e-6) }

// setPriors notes how each goal's figure is spread among the candidates of a race, beyond what chance explains.
// A figure that hardly differs among them then counts for little, until many games have shown that it does.
func (r *run) setPriors(entered []*candidate) {
	priors := game.Map(r.goals, func(g goal) distuv.Normal {
		values := game.Map(entered, func(c *candidate) float64 { return c.figures[g.key].Value })
		noise := game.Map(entered, func(c *candidate) float64 {
			chance := errorOf(c.figures[g.key].Interval)
			return chance * chance
		})
		mean, variance := stat.PopMeanVariance(values, nil)
		spread := math.Sqrt(max(variance-stat.Mean(noise, nil), 0))
		return distuv.Normal{Mu: mean, Sigma: max(spread, g.scale()/2)}
	})
	for _, c := range entered {
		c.priors = priors
	}
}

// belief weighs a candidate's games against its prior, for the goal with an index.
func (r *run) belief(c *candidate, index int) distuv.Normal {
	figure := c.figures[r.goals[index].key]
	measured := distuv.Normal{Mu: figure.Value, Sigma: errorOf(figure.Interval)}
	if c.priors == nil {
		return measured
	}
	prior := c.priors[index]
	weight := prior.Variance() / (prior.Variance() + measured.Variance())
	return distuv.Normal{Mu: prior.Mu + weight*(measured.Mu-prior.Mu), Sigma: measured.Sigma * math.Sqrt(weight)}
}

func (r *run) shortfall(c *candidate, index int) float64 {
	// Processors differ in the last digits, which must not change an order.
	const digits = 1e6
	return math.Round(r.goals[index].shortfall(r.belief(c, index))*digits) / digits
}

// loss is what the search makes small: the shortfalls from all goals, and the cost of the changes.
func (r *run) loss(c *candidate) float64 {
	loss := c.cost()
	for index := range r.goals {
		loss += r.shortfall(c, index)
	}
	return loss
}

// sort puts the best first.
func (r *run) sort(candidates []*candidate) {
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(r.loss(a), r.loss(b)) })
}

// isPromising reports whether a candidate will probably pass the check.
func (r *run) isPromising(c *candidate) bool {
	const slight = 0.1
	for index := range r.goals {
		if r.shortfall(c, index) > slight {
			return false
		}
	}
	return true
}
