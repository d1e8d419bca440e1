package suggest

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/stats"
	"quarrel/internal/text/spelling"
)

// goal is a bound on one figure of a summary.
type goal struct {
	key      string
	relation byte // '<', '>' or '='
	target   float64
	// relative says that the target is still a share of what the original rules measure.
	relative bool
	figure   metrics.Figure // gives its label and its unit
}

// NamedGoal is a goal that goes by a word.
type NamedGoal struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	goal  goal
}

var namedGoals = []NamedGoal{
	{"fair", "Fair: the first player scores 45 to 55%", goal{key: "first_seat_score", relation: '=', target: 0.5}},
	{"decisive", "Decisive: under 30% draws", goal{key: "draw_rate", relation: '<', target: 0.3}},
	{"shorter", "Shorter: by a quarter or more", goal{key: "plies", relation: '<', target: 0.75, relative: true}},
	{"useful", "Every kind of piece is worth something", goal{key: "least_piece_worth", relation: '>'}},
	{"even", "An even mix of straight and diagonal play", goal{key: "diagonal_share", relation: '=', target: 0.5}},
}

// goalsAmong lists the named goals for which there is a gauge.
func goalsAmong(gauges []metrics.Gauge) []NamedGoal {
	return slices.DeleteFunc(slices.Clone(namedGoals), func(named NamedGoal) bool {
		return !slices.Contains(keysOf(gauges), named.goal.key)
	})
}

func keysOf(gauges []metrics.Gauge) []string {
	return game.Map(gauges, func(gauge metrics.Gauge) string { return gauge.Key })
}

func parseGoals(list string, gauges []metrics.Gauge) (goals []goal, err error) {
	items := itemsOf(list)
	if len(items) == 0 || len(items) > MaxGoals {
		return nil, fault.Invalid.Errorf("name from 1 to %d goals, such as fair or draw_rate<0.3", MaxGoals)
	}
	for _, item := range items {
		g, err := parseGoal(item, gauges)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(goals, g.contradicts) {
			return nil, fault.Invalid.Errorf("no rules can meet both %s and an earlier goal", spelling.Quote(item))
		}
		goals = append(goals, g)
	}
	return goals, nil
}

func parseGoal(text string, gauges []metrics.Gauge) (g goal, err error) {
	at := strings.IndexAny(text, "<>=")
	if at < 0 {
		g, err = namedGoal(text, gauges)
	} else {
		g.key, g.relation = strings.ToLower(strings.TrimSpace(text[:at])), text[at]
	}
	if err != nil {
		return g, err
	}
	index := slices.Index(keysOf(gauges), g.key)
	if index < 0 {
		return g, spelling.Unknown("figure", g.key, keysOf(gauges))
	}
	blank := gauges[index].Measure(new(metrics.Sample))
	g.figure = metrics.Figure{Label: blank.Label, Share: blank.Share}
	if at >= 0 {
		err = g.readTarget(strings.TrimSpace(strings.TrimPrefix(text[at+1:], "=")))
	}
	return g, err
}

func namedGoal(word string, gauges []metrics.Gauge) (goal, error) {
	named := goalsAmong(gauges)
	names := game.Map(named, func(n NamedGoal) string { return n.Name })
	if index := slices.Index(names, strings.ToLower(word)); index >= 0 {
		return named[index].goal, nil
	}
	if key, edits := spelling.Nearest(word, keysOf(gauges)); edits <= 2 {
		// A shell takes an unquoted < or > for itself.
		const refusal = "the goal %s needs a bound, in quotes, as in '%s<0.5'"
		return goal{}, fault.Invalid.Errorf(refusal, spelling.Quote(word), key)
	}
	return goal{}, spelling.Unknown("goal", word, names)
}

func (g *goal) readTarget(text string) (err error) {
	number, inPercent := strings.CutSuffix(text, "%")
	g.target, err = strconv.ParseFloat(strings.TrimSpace(number), 64)
	if inPercent {
		g.target /= 100
	}
	most, example := float64(game.MaxPlies), "200"
	if g.figure.Share {
		most, example = 1, "0.3 or 30%"
	}
	low, high := g.bounds()
	isPossible := g.target >= 0 && g.target <= most && high > 0 && low < most
	if err != nil || !isPossible || inPercent && !g.figure.Share {
		const refusal = "the goal for %s needs a bound between 0 and %g, such as %s, and not %s"
		return fault.Invalid.Errorf(refusal, g.key, most, example, spelling.Quote(text))
	}
	return nil
}

// tolerance is how near to the target of "=" a figure must be: five points for a share, or else a twentieth.
const tolerance = 0.05

// unit is what a share is a share of.
func (g goal) unit() float64 {
	if g.figure.Share {
		return 1
	}
	return g.target
}

func (g goal) bounds() (low, high float64) {
	switch g.relation {
	case '<':
		return math.Inf(-1), g.target
	case '>':
		return g.target, math.Inf(1)
	}
	return g.target - tolerance*g.unit(), g.target + tolerance*g.unit()
}

func (g goal) contradicts(other goal) bool {
	low, high := g.bounds()
	otherLow, otherHigh := other.bounds()
	return g.key == other.key && !g.relative && !other.relative && max(low, otherLow) >= min(high, otherHigh)
}

// Verdict says how a figure stands to its goal.
type Verdict string

// The verdicts.
const (
	Met    Verdict = "met"    // the whole interval meets the goal
	Missed Verdict = "missed" // none of it does
	Unsure Verdict = "unsure"
)

func (g goal) judge(figure stats.Interval) Verdict {
	switch low, high := g.bounds(); {
	case figure.Low > low && figure.High < high:
		return Met
	case figure.High <= low || figure.Low >= high:
		return Missed
	}
	return Unsure
}

func (g goal) String() string { return fmt.Sprintf("%s%c%g", g.key, g.relation, g.target) }

// words puts the bound in words, such as "under 30%".
func (g goal) words() string {
	write := func(value float64) string {
		if g.figure.Share {
			return fmt.Sprintf("%.4g%%", 100*value)
		}
		return fmt.Sprintf("%.5g", value)
	}
	switch low, high := g.bounds(); {
	case g.relative:
		return fmt.Sprintf("under %g%% of what it is", 100*g.target)
	case g.relation == '<':
		return "under " + write(high)
	case g.relation == '>':
		return "over " + write(low)
	default:
		return strings.TrimSuffix(write(max(low, 0)), "%") + " to " + write(high)
	}
}

// margin is how far within a bound the search aims, since the whole interval of the check must lie there.
const margin = 0.03

// scale is how far a figure misses its goal when the shortfall is 1: ten points for a share, or else a fifth.
func (g goal) scale() float64 {
	if g.figure.Share {
		return 0.1
	}
	return g.target / 5
}

// shortfall is how far a figure is expected to miss the goal, given a belief about it.
func (g goal) shortfall(belief distuv.Normal) float64 {
	// This is the mean of max(x, 0), for a normal x.
	excess := func(mean float64) float64 {
		if math.IsInf(mean, -1) {
			return 0
		}
		z := mean / belief.Sigma
		return mean*distuv.UnitNormal.CDF(z) + belief.Sigma*distuv.UnitNormal.Prob(z)
	}
	low, high := g.bounds()
	inset := margin * g.unit()
	return (excess(belief.Mu-(high-inset)) + excess(low+inset-belief.Mu)) / g.scale()
}
