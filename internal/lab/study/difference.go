package study

import (
	"slices"

	"quarrel/internal/game/metrics"
	"quarrel/internal/stats"
)

// Difference is one figure under two conditions.
type Difference struct {
	Label  string         `json:"label"`
	Share  bool           `json:"share,omitempty"`
	Ours   stats.Interval `json:"first"`
	Theirs stats.Interval `json:"second"`
	Gap    stats.Interval `json:"difference"` // the first less the second
	// Clear marks a difference that is too large for chance, allowing for how many were compared.
	Clear bool `json:"clear"`
}

// Figure labels one of the difference's estimates, so that it can be written.
func (d Difference) Figure(estimate stats.Interval) metrics.Figure {
	return metrics.Figure{Label: d.Label, Interval: estimate, Share: d.Share}
}

// differences compares the figures that have the same label. games is the size of the smaller sample.
func differences(ours, theirs []metrics.Figure, games int) (all []Difference) {
	var pValues []float64
	for _, f := range ours {
		i := slices.IndexFunc(theirs, func(other metrics.Figure) bool { return other.Label == f.Label })
		if i < 0 {
			continue
		}
		other := theirs[i].Interval
		gap, p := stats.Difference(f.Interval, other)
		all = append(all, Difference{Label: f.Label, Share: f.Share, Ours: f.Interval, Theirs: other, Gap: gap})
		pValues = append(pValues, p)
	}
	for i, significant := range stats.Holm(pValues) {
		all[i].Clear = significant && games >= metrics.FewGames
	}
	return all
}

// comparedFigures lists the figures that a comparison takes from charts.
func comparedFigures(charts []metrics.Chart) (figures []metrics.Figure) {
	for _, chart := range charts {
		for _, f := range chart.Figures {
			if chart.Compared && !isUnit(f) {
				f.Label += chart.Suffix
				figures = append(figures, f)
			}
		}
	}
	return figures
}

// isUnit reports whether a figure is the one by which others are measured, and so is the same under all rules.
func isUnit(f metrics.Figure) bool {
	return f.Nominal != nil && f.Exact() && f.Value == *f.Nominal && !f.Share
}
