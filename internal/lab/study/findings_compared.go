package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/stats"
	"quarrel/internal/text/spelling"
)

// Difference is one figure under two conditions.
type Difference struct {
	Label  string         `json:"label"`
	Share  bool           `json:"share,omitempty"`
	Ours   stats.Interval `json:"first"`
	Theirs stats.Interval `json:"second"`
	Gap    stats.Interval `json:"difference"` // the first less the second
	// Clear marks one that stands, allowing for how many were compared.
	Clear bool `json:"clear"`
}

func (d Difference) figure(estimate stats.Interval) metrics.Figure {
	return metrics.Figure{Label: d.Label, Interval: estimate, Share: d.Share}
}

// differences compares the figures that have one label, given the number of games behind the fewer.
func differences(ours, theirs []metrics.Figure, games int) (all []Difference) {
	var chances []float64
	for _, f := range ours {
		if i := slices.IndexFunc(theirs, func(other metrics.Figure) bool { return other.Label == f.Label }); i >= 0 {
			gap, p := stats.Difference(f.Interval, theirs[i].Interval)
			all, chances = append(all, Difference{Label: f.Label, Share: f.Share, Ours: f.Interval, Theirs: theirs[i].Interval, Gap: gap}), append(chances, p)
		}
	}
	for i, stands := range stats.Holm(chances) {
		all[i].Clear = stands && games >= metrics.FewGames
	}
	return all
}

// compared lists the figures that a comparison takes from charts.
func compared(charts []metrics.Chart) (figures []metrics.Figure) {
	for _, chart := range charts {
		for _, f := range chart.Figures {
			// A unit of measure is the same under all rules.
			if isUnit := f.Nominal != nil && f.Low == f.High && f.Value == *f.Nominal && !f.Share; chart.Compared && !isUnit {
				f.Label += chart.Suffix
				figures = append(figures, f)
			}
		}
	}
	return figures
}

const tooFewToCompare = "There is no clear difference yet: there are too few distinct games to compare."

// maxTold is how many differences the findings name. The table has all.
const maxTold = 6

func describeChanges(from, to game.Rules) []string {
	changes := rulefile.Changes(from.Text(), to.Text())
	told := game.Map(changes[:min(len(changes), maxTold)], func(c rulefile.Change) string {
		if strings.Contains(c.From+c.To, "\n") {
			return c.Key + " differs"
		}
		return fmt.Sprintf("%s is %s in place of %s", c.Key, cmp.Or(c.To, "unset"), cmp.Or(c.From, "unset"))
	})
	if more := len(changes) - len(told); more > 0 {
		told = append(told, "and "+spelling.Counted(more, "other setting"))
	}
	return told
}

func (s *Summary) compareWith(other *variant) {
	_, charts := other.conclude()
	s.Against = new(other.balance())
	s.Differences = differences(compared(s.Charts), compared(charts), min(s.DistinctGames, s.Against.DistinctGames))
	var told []string
	for _, d := range s.Differences {
		if d.Clear {
			told = append(told, fmt.Sprintf("%s: %s under %s, and %s under %s.", d.Label, d.figure(d.Ours), s.Rules, d.figure(d.Theirs), other.label))
		}
	}
	verdict := fmt.Sprintf("There is no clear difference between %s and %s in any of the %d figures compared.", s.Rules, other.label, len(s.Differences))
	if len(s.Differences) > 0 {
		score := s.Differences[0].Gap
		verdict += fmt.Sprintf(" Black's score could still differ by %.0f points, which more games would narrow.", 100*max(score.High, -score.Low))
	}
	if len(told) > 0 {
		verdict = fmt.Sprintf("%s and %s clearly differ in %d of the %d figures compared.", s.Rules, other.label, len(told), len(s.Differences))
	} else if min(s.DistinctGames, s.Against.DistinctGames) < metrics.FewGames {
		verdict = tooFewToCompare
	}
	s.Findings[0] = "From here on, the findings are for " + s.Rules + " alone. " + s.Findings[0]
	s.Changes = describeChanges(other.rules, other.study.variants[0].rules)
	s.Findings = slices.Concat([]string{verdict}, told[:min(len(told), maxTold)], s.Findings)
}

// concludeSweep plots each main figure over the values, and compares every value with the first.
func (s *Study) concludeSweep() (findings []string, charts []metrics.Chart) {
	key, _, _ := strings.Cut(s.design.Sweep, "=")
	var ours, first []metrics.Figure
	games := s.variants[0].ordinary.sample.Games()
	for i, v := range s.variants {
		games = min(games, v.ordinary.sample.Games())
		for j, f := range sweptFigures(v) {
			if i == 0 {
				charts = append(charts, metrics.Chart{Title: f.Label, Note: "By " + key + ".", Form: metrics.Curve})
			} else {
				base := charts[j].Figures[0]
				base.Label = fmt.Sprintf("%s, with %s at %s", f.Label, key, v.label)
				first, ours = append(first, base), append(ours, metrics.Figure{Label: base.Label, Interval: f.Interval, Share: f.Share})
			}
			f.Label = v.label
			charts[j].Figures = append(charts[j].Figures, f)
		}
	}
	for _, d := range differences(ours, first, games) {
		if d.Clear {
			findings = append(findings, fmt.Sprintf("%s: %s, against %s at %s.", d.Label, d.figure(d.Ours), d.figure(d.Theirs), s.variants[0].label))
		}
	}
	if games < metrics.FewGames {
		return []string{tooFewToCompare}, charts
	}
	if findings == nil {
		values := game.Map(s.variants[1:], func(v *variant) string { return v.label })
		findings = []string{fmt.Sprintf("There is no clear difference between %s at %s and at %s.", key, s.variants[0].label, strings.Join(values, " or "))}
	}
	return findings, charts
}

func sweptFigures(v *variant) []metrics.Figure {
	return append(v.gauges(v.ordinary), metrics.Number("Lead changes", v.ordinary.sample.Ratio(leadChanges, metrics.Games)))
}
