package study

import (
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
)

// findings words what one rule set's games show, and charts it. First come the findings that every game has, and then
// those of the game's own metrics, which are worded in games/war/metrics/findings.go and its like.
func (v *variant) findings() ([]string, []metrics.Chart) {
	drawFindings, drawCharts := v.drawFindings()
	findings := slices.Concat(v.balanceFindings(), drawFindings, v.courseFindings())
	charts := append([]metrics.Chart{v.balanceChart(), v.endingsChart()}, drawCharts...)
	charts = append(charts, v.lengthsChart(), v.courseChart())
	if len(v.skill) > 0 && v.skill[0].played() > 0 {
		findings = append(findings, v.skillFinding())
		charts = append(charts, v.skillChart())
	}
	if len(v.styles) > 0 && v.styles[0].played() > 0 {
		finding, chart := v.stylesFinding()
		findings, charts = append(findings, finding), append(charts, chart)
	}
	trials := game.Map(v.trials, func(s *series) *metrics.Sample { return &s.sample })
	ownFindings, ownCharts := v.metrics.Findings(&v.ordinary.sample, trials)
	isEmpty := func(c metrics.Chart) bool { return len(c.Figures) == 0 }
	return append(findings, ownFindings...), slices.DeleteFunc(append(charts, ownCharts...), isEmpty)
}

// balanceFindings says who has an advantage, and how many games are drawn.
func (v *variant) balanceFindings() []string {
	games := v.ordinary
	colors := sides{kind: "color", one: "Black", other: "White"}
	findings := []string{colors.advantageFinding(games.blackScore(), games.distinct())}
	if games.seatsEverChanged() {
		seats := sides{kind: "player", one: "The first player", other: "The second player"}
		findings = append(findings, seats.advantageFinding(games.firstSeatScore(), games.distinct()))
	}
	if v.rules.CanDraw() {
		findings = append(findings, fmt.Sprintf("%s of the games are drawn.", games.drawRate()))
	}
	return findings
}

// sides names two opponents, as at the start of a sentence.
type sides struct{ kind, one, other string }

// advantageFinding words the score of the first of two sides.
func (s sides) advantageFinding(score metrics.Figure, games int) string {
	oneInSentence := strings.Replace(s.one, "The ", "the ", 1)
	switch {
	case games < metrics.FewGames:
		return fmt.Sprintf("%s scores %s, in too few games to tell.", s.one, score)
	case score.Clear && score.Value > 0.5:
		return fmt.Sprintf("%s has an advantage, and scores %s.", s.one, score)
	case score.Clear:
		return fmt.Sprintf("%s has an advantage: %s scores %s.", s.other, oneInSentence, score)
	}
	return fmt.Sprintf("Neither %s has a clear advantage: %s scores %s.", s.kind, oneInSentence, score)
}

// courseFindings says how long a game lasts, and how often it turns around.
func (v *variant) courseFindings() []string {
	games := v.ordinary
	findings := []string{
		fmt.Sprintf("A game lasts %s plies, with %s legal moves at each.", games.length(), games.legalMoves()),
	}
	if games.sample.Total(decided) > 0 {
		finding := fmt.Sprintf("In %s of the wins, the winner had been clearly behind.", games.comebacks())
		findings = append(findings, finding)
	}
	return findings
}

// skillFinding says whether the strongest bot beats the ordinary one.
func (v *variant) skillFinding() string {
	strongest := v.skill[len(v.skill)-1]
	score := strongest.subjectScore()
	verdict := "It is not clear that skill pays"
	switch {
	case strongest.distinct() < metrics.FewGames:
		verdict = "There are too few games to tell whether skill pays"
	case score.Clear && score.Value > 0.5:
		verdict = "Skill pays"
	case score.Clear:
		verdict = "More effort clearly does worse"
	}
	return fmt.Sprintf("%s: with %s, the bot scores %s.", verdict, score.Label, score)
}
