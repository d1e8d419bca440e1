package suggest

import (
	"cmp"
	"context"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/lab/forcedwin"
	"quarrel/internal/stats"
)

const (
	mostAnswers = 3
	// mostFreshGames gives a score an interval of about two points either way.
	mostFreshGames = 2400
	// One game with the stronger bot is played for every freshPerStronger others.
	freshPerStronger = 8
)

// answer is a candidate with the games that check it.
type answer struct {
	*candidate
	fresh, stronger series
	forcedWin       *forcedwin.Win // only the original rules can have one
}

func (r *run) newAnswer(c *candidate) *answer {
	a := &answer{candidate: c, fresh: newSeries(c.ruleText, "fresh", r.bot)}
	if r.strongerBot != nil {
		a.stronger = newSeries(c.ruleText, "stronger", *r.strongerBot)
		a.stronger.weight = strongerFactor
	}
	return a
}

func (a *answer) hasAllItsGames() bool { return a.fresh.games > mostFreshGames*0.95 }

// withoutForcedWins leaves out the candidates that are decided before they begin, which games may never show.
func (r *run) withoutForcedWins(ctx context.Context, all []*candidate) (sound []*candidate, err error) {
	for _, c := range all {
		if !c.isSearched {
			win, err := forcedwin.Find(ctx, r.runner.Executor, r.rulesOf(c.series))
			if err != nil {
				return nil, err
			}
			c.isSearched, c.hasForcedWin = true, win != nil
		}
		if !c.hasForcedWin {
			sound = append(sound, c)
		}
	}
	return sound, nil
}

// best lists a few different finishers that are better than the original rules, the best first.
func (r *run) best(ctx context.Context) (best []*candidate, err error) {
	r.sort(r.finishers)
	toBeat := r.loss(&candidate{series: r.original.fresh, flaws: len(r.inspection.Warnings)})
	for _, c := range r.finishers {
		isBetter := r.loss(c) < toBeat || r.original.forcedWin != nil
		if len(best) < mostAnswers && isBetter && !slices.ContainsFunc(best, c.resembles) {
			best, err = r.withoutForcedWins(ctx, append(best, c))
		}
		if err != nil {
			return nil, err
		}
	}
	return best, nil
}

// checkBest measures the best candidates on fresh games, with the rest of the budget.
func (r *run) checkBest(ctx context.Context) error {
	if err := r.announce("checking the answers"); err != nil {
		return err
	}
	best, err := r.best(ctx)
	if err == nil && len(best) == 0 && r.verdictOnAnswer(r.original) == Unsure {
		// The original rules may only have been lucky in their few games. More of them set a truer bar.
		const doubtUntil = 0.75
		err = r.check(ctx, []*answer{r.original}, doubtUntil)
		if err == nil {
			best, err = r.best(ctx)
		}
	}
	if err != nil {
		return err
	}
	allowed, err := r.budget.allowance(1)
	if err != nil {
		return err
	}
	// A figure within five points of its target takes many games to show. Two sure answers are worth more than three
	// that are not.
	if allowed < mostAnswers*1000 && slices.ContainsFunc(r.goals, func(g goal) bool { return g.relation == '=' }) {
		best = best[:min(len(best), mostAnswers-1)]
	}
	r.answers = game.Map(best, r.newAnswer)
	if err := r.check(ctx, r.answers, 1); err != nil {
		return err
	}
	standing := []Verdict{Met, Unsure, Missed}
	slices.SortStableFunc(r.answers, func(a, b *answer) int {
		first, second := r.verdictOnAnswer(a), r.verdictOnAnswer(b)
		if first == Met && second == Met {
			return cmp.Compare(a.cost(), b.cost())
		}
		return cmp.Compare(slices.Index(standing, first), slices.Index(standing, second))
	})
	return nil
}

// check plays until a share of the budget is spent. An answer that clearly misses a goal leaves its games to the
// others. One that seems to meet them plays on, since stopping at a lucky moment would flatter it.
func (r *run) check(ctx context.Context, answers []*answer, until float64) error {
	const surelyEnough = 80
	perBatch := freshPerStronger
	if r.strongerBot != nil {
		perBatch += strongerFactor
	}
	for {
		answers = slices.DeleteFunc(slices.Clone(answers), func(a *answer) bool {
			return a.fresh.games >= surelyEnough && r.verdictOn(&a.fresh) == Missed
		})
		allowed, err := r.budget.allowance(until)
		if err != nil || len(answers) == 0 {
			return err
		}
		played := answers[0].fresh.games
		games := min(max(played, 4*firstGames), mostFreshGames-played)
		batches := min(allowed/len(answers)/perBatch, games/freshPerStronger)
		if batches*freshPerStronger <= played/50 {
			return nil
		}
		var orders []order
		for _, a := range answers {
			orders = append(orders, order{&a.fresh, batches * freshPerStronger})
			if r.strongerBot != nil {
				orders = append(orders, order{&a.stronger, batches})
			}
		}
		if err := r.play(ctx, orders...); err != nil {
			return err
		}
		if err := r.onResults(); err != nil {
			return err
		}
	}
}

// verdictOn is the worst of the verdicts on a series' figures.
func (r *run) verdictOn(s *series) Verdict {
	verdicts := game.Map(r.goals, s.judge)
	switch {
	case slices.Contains(verdicts, Missed):
		return Missed
	case slices.Contains(verdicts, Unsure):
		return Unsure
	}
	return Met
}

// verdictOnAnswer needs the fresh games to show that it meets the goals, and nothing else to show that it does not.
func (r *run) verdictOnAnswer(a *answer) Verdict {
	if a.forcedWin != nil || r.verdictOn(&a.stronger) == Missed {
		return Missed
	}
	return r.verdictOn(&a.fresh)
}

// originalSeemsEnough judges the original rules by their estimates alone.
func (r *run) originalSeemsEnough() bool {
	misses := func(g goal) bool {
		value := r.original.fresh.figures[g.key].Value
		return g.judge(stats.Interval{Value: value, Low: value, High: value}) != Met
	}
	return r.verdictOnAnswer(r.original) != Missed && !slices.ContainsFunc(r.goals, misses)
}
