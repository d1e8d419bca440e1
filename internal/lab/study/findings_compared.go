package study

import (
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
)

const tooFewToCompare = "There is no clear difference yet: there are too few distinct games to compare."

// maxNamed is how many differences the findings name. The report's table has all differences.
const maxNamed = 6

// addComparison puts the findings on how two rule sets differ before those on the first alone.
func (s *Summary) addComparison(ours, theirs *variant) {
	_, theirCharts := theirs.findings()
	games := min(ours.ordinary.distinct(), theirs.ordinary.distinct())
	s.Against = new(theirs.balance())
	s.Differences = differences(comparedFigures(s.Charts), comparedFigures(theirCharts), games)

	var differing []string
	for _, d := range s.Differences {
		if d.Clear {
			differing = append(differing, fmt.Sprintf("%s: %s under %s, and %s under %s.",
				d.Label, d.Figure(d.Ours), ours.label, d.Figure(d.Theirs), theirs.label))
		}
	}
	verdict := tooFewToCompare
	if games >= metrics.FewGames {
		verdict = s.comparisonFinding(len(differing))
	}
	s.Findings[0] = "From here on, the findings are for " + ours.label + " alone. " + s.Findings[0]
	s.Findings = slices.Concat([]string{verdict}, differing[:min(len(differing), maxNamed)], s.Findings)
}

func (s *Summary) comparisonFinding(differing int) string {
	if differing > 0 {
		return fmt.Sprintf("%s and %s clearly differ in %d of the %d figures compared.",
			s.Rules, s.Against.Rules, differing, len(s.Differences))
	}
	blackScore := s.Differences[0]
	largestGap := blackScore.Figure(blackScore.Gap).Write(max(blackScore.Gap.High, -blackScore.Gap.Low))
	return fmt.Sprintf("There is no clear difference between %s and %s in any of the %d figures compared. "+
		"Black's score could still differ by %s points, which more games would narrow.",
		s.Rules, s.Against.Rules, len(s.Differences), strings.TrimSuffix(largestGap, "%"))
}

// sweepFindings compares every value of a sweep with the first, in each of the sweep's charts.
// It marks the figures that it names there.
func (s *Study) sweepFindings(charts []metrics.Chart) (findings []string) {
	games := slices.Min(game.Map(s.variants, func(v *variant) int { return v.ordinary.distinct() }))
	if games < metrics.FewGames {
		return []string{tooFewToCompare}
	}
	first, others := s.variants[0], s.variants[1:]
	var atOthers, atFirst []metrics.Figure
	var charted []*metrics.Figure
	for _, v := range others {
		for _, chart := range charts {
			atOther, base := chart.Figures[v.index], chart.Figures[first.index]
			atOther.Label = chart.Title + "," + v.qualifier()
			base.Label = atOther.Label
			atOthers = append(atOthers, atOther)
			atFirst = append(atFirst, base)
			charted = append(charted, &chart.Figures[v.index])
		}
	}
	for i, d := range differences(atOthers, atFirst, games) {
		charted[i].Clear = d.Clear
		if d.Clear {
			findings = append(findings, fmt.Sprintf("%s: %s, against %s at %s.",
				d.Label, d.Figure(d.Ours), d.Figure(d.Theirs), first.sweptValue()))
		}
	}
	if findings != nil {
		return findings
	}
	values := strings.Join(game.Map(others, (*variant).sweptValue), " or ")
	return []string{fmt.Sprintf("There is no clear difference between %s at %s and at %s.",
		first.sweptSetting(), first.sweptValue(), values)}
}
