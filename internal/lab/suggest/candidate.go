package suggest

import (
	"reflect"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
	"quarrel/internal/text/spelling"
)

// candidate is the original rules with some changes.
type candidate struct {
	changes []metrics.Tweak // single ones
	flaws   int             // the warnings of the original rules that still hold
	words   []string        // a clause for each difference
	// The search's games choose it. They would flatter it, so an answer is measured by others.
	series
	priors []distuv.Normal // by goal: what was to be expected of it before its games
	rounds int             // of its race that it has played

	isExtended               bool // further changes have been tried with it
	isSearched, hasForcedWin bool
}

// Choices is what a search can be asked for under some rules.
type Choices struct {
	Goals []NamedGoal `json:"goals"`
	Areas []string    `json:"areas"`
}

// ChoicesFor lists the named goals and the areas of a rule set.
func ChoicesFor(rules game.Rules) Choices {
	isIdle := func(named NamedGoal) bool { return named.goal.key == "draw_rate" && !rules.CanDraw() }
	return Choices{
		Goals: slices.DeleteFunc(goalsAmong(study.Gauges(rules)), isIdle),
		Areas: areasOf(metrics.For(rules).Tweaks()),
	}
}

func areasOf(tweaks []metrics.Tweak) []string {
	areas := game.Map(tweaks, func(t metrics.Tweak) string { return t.Area })
	slices.Sort(areas)
	return slices.Compact(areas)
}

// allowedTweaks takes the names of areas, keys and tables of keys.
func allowedTweaks(rules game.Rules, change, keep []string) ([]metrics.Tweak, error) {
	tweaks := metrics.For(rules).Tweaks()
	areas := areasOf(tweaks)
	known := slices.Clone(areas)
	for _, key := range rules.Form().Keys().All().Names() {
		for ; key != ""; key = key[:max(strings.LastIndex(key, "."), 0)] {
			known = append(known, key)
		}
	}
	for _, name := range slices.Concat(change, keep) {
		if !slices.Contains(known, name) {
			nearest, _ := spelling.Nearest(name, known)
			begun := slices.IndexFunc(known, func(key string) bool { return strings.HasPrefix(key, name) })
			if begun >= 0 {
				nearest = known[begun]
			}
			const refusal = "unknown area or key %s: the nearest is %q (the areas are %s)"
			return nil, fault.Invalid.Errorf(refusal, spelling.Quote(name), nearest, strings.Join(areas, ", "))
		}
	}
	isAmong := func(names []string, t metrics.Tweak) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			if slices.Contains(areas, name) {
				return name == t.Area
			}
			return slices.ContainsFunc(t.Edits, func(e metrics.Edit) bool { return metrics.IsWithin(e.Key, name) })
		})
	}
	isBarred := func(t metrics.Tweak) bool { return isAmong(keep, t) || len(change) > 0 && !isAmong(change, t) }
	tweaks = slices.DeleteFunc(tweaks, func(t metrics.Tweak) bool { return slices.ContainsFunc(t.Parts(), isBarred) })
	if len(tweaks) == 0 {
		return nil, fault.Invalid.Errorf("there is no change to try in what may change: allow more")
	}
	return tweaks, nil
}

func (c *candidate) has(change metrics.Tweak) bool {
	return slices.ContainsFunc(c.changes, func(own metrics.Tweak) bool { return reflect.DeepEqual(own, change) })
}

// extend makes a candidate of a parent with more changes. It returns nil for one that is not worth a game: with too
// many changes, not valid, made before, or with a flaw that the original rules do not have.
func (r *run) extend(parent *candidate, more []metrics.Tweak) *candidate {
	changes := slices.Clone(parent.changes)
	for _, change := range more {
		switch {
		case parent.has(change):
		case slices.ContainsFunc(changes, change.Clashes):
			return nil
		default:
			changes = append(changes, change)
		}
	}
	form := r.rules.Form()
	for _, change := range changes {
		if change.Apply(form) != nil {
			return nil
		}
	}
	rules, err := form.Check()
	if err != nil || len(changes) > r.wishes.MostChanges || r.made[match.Fingerprint(rules.Text())] {
		return nil
	}
	r.made[match.Fingerprint(rules.Text())] = true
	inspected := metrics.For(rules)
	words, found := inspected.Compare(r.rules).Changes, inspected.Inspect()
	if len(words) == 0 || r.hasNewFlaw(found) {
		return nil
	}
	games := newSeries(rules.Text(), "search", r.bot)
	return &candidate{changes: changes, flaws: len(found.Warnings), words: words, series: games}
}

// hasNewFlaw also holds for rules that have lost a kind of piece, which is no way to make every piece useful.
func (r *run) hasNewFlaw(found metrics.Inspection) bool {
	before := slices.Concat(r.inspection.Warnings, r.inspection.Unused)
	isNew := func(remark metrics.Remark) bool { return !slices.Contains(before, remark) }
	return slices.ContainsFunc(slices.Concat(found.Warnings, found.Unused), isNew)
}

const (
	// costOfChange is the shortfall that a change must remove to be worth making. A large one costs twice as much.
	costOfChange = 0.12
	// costOfFlaw has the search mend unequal armies, for example, and not make up for them with something else.
	costOfFlaw = 0.5
)

func (c *candidate) cost() float64 {
	cost := costOfFlaw * float64(c.flaws)
	for _, change := range c.changes {
		cost += costOfChange
		if change.Large {
			cost += costOfChange
		}
	}
	return cost
}

// resembles reports whether most changes of the smaller of two candidates are the other's too.
func (c *candidate) resembles(other *candidate) bool {
	shared := 0
	for _, change := range c.changes {
		if other.has(change) {
			shared++
		}
	}
	return 2*shared > min(len(c.changes), len(other.changes))
}
