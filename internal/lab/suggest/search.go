package suggest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
)

// run is a search under way.
type run struct {
	*Search
	goals        []goal // with their targets settled
	inspection   metrics.Inspection
	openingPlies int
	runner       match.Runner
	budget       budget
	engines      *match.EngineLog
	onProgress   func(share float64, stage string)
	// onResults is called whenever there is more to report.
	onResults func() error

	made     map[uint64]bool // the fingerprints of the rule sets
	stage    string
	games    int
	original *answer
	singles  []*candidate // those that were tried, the best first
	untried  int          // the single changes for which the budget was too small
	// finishers holds the candidates that have lasted to the last round of their races.
	finishers    []*candidate
	combinations int
	answers      []*answer
	finished     bool
}

// Of the budget that the original rules leave, these shares are spent when each stage ends. The rest is for the check.
const singlesUntil, combinationsUntil = 0.35, 0.65

func (r *run) search(ctx context.Context) error {
	isEnough, err := r.measureOriginal(ctx)
	if err != nil || isEnough {
		return err
	}
	if err := r.budget.startAfresh(); err != nil {
		return err
	}
	if err := r.rankSingles(ctx); err != nil {
		return err
	}
	if err := r.combine(ctx); err != nil {
		return err
	}
	return r.checkBest(ctx)
}

// announce begins a stage, and reports what the last one has found.
func (r *run) announce(stage string) error {
	r.stage = stage
	return r.onResults()
}

// measureOriginal reports whether the rules seem to meet the goals as they are. They then get the whole budget.
func (r *run) measureOriginal(ctx context.Context) (isEnough bool, err error) {
	const firstMost, firstUntil, doubtUntil = 400, 0.04, 0.14
	r.stage = "measuring the rules as they are"
	fresh := &r.original.fresh
	if err := r.play(ctx, order{fresh, metrics.FewGames}); err != nil {
		return false, err
	}
	if err := r.topUp(ctx, []*series{fresh}, firstUntil, firstMost); err != nil {
		return false, err
	}
	if r.settleTargets() {
		return false, nil
	}
	// A narrow miss may be chance.
	if r.verdictOnAnswer(r.original) != Missed {
		if err := r.check(ctx, []*answer{r.original}, doubtUntil); err != nil {
			return false, err
		}
	}
	if r.originalSeemsEnough() {
		if err := r.check(ctx, []*answer{r.original}, 1); err != nil {
			return false, err
		}
	}
	// Rules that lie so near to a bound that no number of games will tell are worth changing.
	isBorderline := r.original.hasAllItsGames() && r.verdictOnAnswer(r.original) == Unsure
	return r.originalSeemsEnough() && !isBorderline, nil
}

// settleTargets turns each goal that is relative to the original rules into a bound, and reports whether there was one.
func (r *run) settleTargets() (found bool) {
	for i := range r.goals {
		if g := &r.goals[i]; g.relative {
			g.target = max(math.Round(g.target*r.original.fresh.figures[g.key].Value), 1)
			g.relative, found = false, true
		}
	}
	return found
}

func (r *run) rankSingles(ctx context.Context) (err error) {
	if err := r.announce("ranking single changes"); err != nil {
		return err
	}
	var waiting []*candidate
	for _, tweak := range r.tweaks {
		if c := r.extend(new(candidate), tweak.Parts()); c != nil {
			waiting = append(waiting, c)
		}
	}
	// The search for a forced win takes too long for all candidates, unless most of them have one.
	if r.original.forcedWin != nil {
		waiting, err = r.withoutForcedWins(ctx, waiting)
		if err != nil {
			return err
		}
	}
	until := singlesUntil
	if r.wishes.MostChanges == 1 {
		until = combinationsUntil
	}
	r.singles, err = r.race(ctx, waiting, 0, until)
	if err != nil {
		return err
	}
	r.untried = len(waiting) - len(r.singles)
	r.finishers = finishersAmong(r.singles)
	return nil
}

func finishersAmong(raced []*candidate) []*candidate {
	return slices.DeleteFunc(slices.Clone(raced), func(c *candidate) bool { return c.rounds < len(roundEnds) })
}

// combine is a beam search: each step adds one of the best single changes to the best candidates so far.
func (r *run) combine(ctx context.Context) error {
	helpers, from := r.helpers(), singlesUntil
	for step := 1; step < r.wishes.MostChanges; step++ {
		best, err := r.best(ctx)
		if err != nil {
			return err
		}
		// Once there is an answer, one more step looks for others.
		promising := slices.DeleteFunc(best, func(c *candidate) bool { return !r.isPromising(c) })
		if len(promising) == mostAnswers || len(promising) > 0 && step > 1 {
			return nil
		}
		if err := r.announce(fmt.Sprintf("trying combinations, step %d", step)); err != nil {
			return err
		}
		// The search often ends early, so the first steps get more.
		until := from + (combinationsUntil-from)*2/float64(r.wishes.MostChanges-step+1)
		if err := r.addHelpers(ctx, helpers, from, until); err != nil {
			return err
		}
		from = until
	}
	return nil
}

// addHelpers is one step of the beam search.
func (r *run) addHelpers(ctx context.Context, helpers []*candidate, from, until float64) error {
	const beam = 3
	parents := slices.DeleteFunc(slices.Clone(r.finishers), func(c *candidate) bool {
		return c.isExtended || c.hasForcedWin || r.isPromising(c) || len(c.changes) == r.wishes.MostChanges
	})
	r.sort(parents)
	parents = parents[:min(len(parents), beam)]
	// The parents race again, so that a further change is kept only if it does better than none.
	waiting := game.Map(parents, func(parent *candidate) *candidate {
		again := *parent
		again.series = newSeries(parent.ruleText, "again", r.bot)
		again.rounds, again.isExtended = 0, true
		return &again
	})
	for _, helper := range helpers {
		for _, parent := range parents {
			if c := r.extend(parent, helper.changes); c != nil {
				waiting = append(waiting, c)
			}
		}
	}
	raced, err := r.race(ctx, waiting, from, until)
	racedAgain := parents[:min(len(parents), len(raced))]
	r.combinations += len(raced) - len(racedAgain)
	r.finishers = slices.DeleteFunc(r.finishers, func(c *candidate) bool { return slices.Contains(racedAgain, c) })
	r.finishers = append(r.finishers, finishersAmong(raced)...)
	return err
}

// helpers lists the single changes that are worth adding to others: the best of all, and the best for each goal.
func (r *run) helpers() (helpers []*candidate) {
	const mostOverall, mostForAGoal = 12, 3
	lists := [][]*candidate{r.singles[:min(len(r.singles), mostOverall)]}
	for index := range r.goals {
		byGoal := slices.SortedStableFunc(slices.Values(r.singles), func(a, b *candidate) int {
			return cmp.Compare(r.shortfall(a, index), r.shortfall(b, index))
		})
		lists = append(lists, byGoal[:min(len(byGoal), mostForAGoal)])
	}
	for rank := range mostOverall {
		for _, list := range lists {
			if rank < len(list) && !slices.Contains(helpers, list[rank]) {
				helpers = append(helpers, list[rank])
			}
		}
	}
	return helpers
}
