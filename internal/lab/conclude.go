package lab

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"quarrel/internal/evidence"
	"quarrel/internal/game"
	"quarrel/internal/stats"
)

// gauges gives the main figures of a series, but for those that can only repeat another or be zero.
func (v *variant) gauges(s *series) []evidence.Figure {
	main := headlines(&s.sample)
	main[0].Nominal, main[1].Nominal = new(0.5), new(0.5)
	if !slices.ContainsFunc(v.study.variants, func(v *variant) bool { return v.rules.CanDraw() }) {
		main = main[:2]
	}
	if !slices.ContainsFunc(v.study.variants, func(v *variant) bool { return v.ordinary.sample.Total(seatsChanged) > 0 }) {
		main = slices.Delete(main, 1, 2)
	}
	return append(main, evidence.Number("Length in plies", s.sample.Ratio(plies, evidence.Games)))
}

func advantage(score evidence.Figure, games int, one, other, between string) string {
	switch {
	case games < evidence.FewGames:
		return fmt.Sprintf("%s scores %s, in too few games to tell.", one, score)
	case score.Low > 0.5:
		return fmt.Sprintf("%s has an advantage, and scores %s.", one, score)
	case score.High < 0.5:
		return fmt.Sprintf("%s has an advantage: %s scores %s.", other, lowerThe(one), score)
	}
	return fmt.Sprintf("Neither %s has a clear advantage: %s scores %s.", between, lowerThe(one), score)
}

func lowerThe(name string) string { return strings.Replace(name, "The ", "the ", 1) }

// conclude says what one rule set's games show.
func (v *variant) conclude() (findings []string, charts []evidence.Chart) {
	games := &v.ordinary.sample
	main, gauges := headlines(games), v.gauges(v.ordinary)
	length := gauges[len(gauges)-1]
	findings = []string{advantage(main[0], games.Games(), "Black", "White", "color")}
	if games.Total(seatsChanged) > 0 {
		findings = append(findings, advantage(main[1], games.Games(), "The first player", "The second player", "player"))
	}
	if v.rules.CanDraw() {
		findings = append(findings, fmt.Sprintf("%s of the games are drawn.", main[2]))
	}
	options, comeback := evidence.Number("Legal moves", games.Ratio(choices, plies)), evidence.Share("Wins from behind", games.Rate(comebacks, decided))
	findings = append(findings, fmt.Sprintf("A game lasts %s plies, with %s legal moves at each.", length, options))
	if games.Total(decided) > 0 {
		findings = append(findings, fmt.Sprintf("In %s of the wins, the winner had been clearly behind.", comeback))
	}
	charts = []evidence.Chart{
		{Title: "Balance", Form: evidence.Intervals, Compared: true, Figures: gauges[:len(gauges)-1], Note: "A win scores 100%, and a draw 50%."},
		v.endings(), v.lengths(),
		{
			Title: "The course of a game", Form: evidence.Table, Compared: true, Rows: []string{"Mean"},
			Columns: []string{length.Label, options.Label, "Lead changes", comeback.Label},
			Figures: []evidence.Figure{length, options, evidence.Number("Lead changes", games.Ratio(leadChanges, evidence.Games)), comeback},
		},
	}
	if len(v.skill) > 0 && v.skill[0].played > 0 {
		finding, chart := v.skillPays()
		findings, charts = append(findings, finding), append(charts, chart)
	}
	ownFindings, ownCharts := v.scholar.Conclude(games, game.Map(v.trials, func(s *series) *evidence.Sample { return &s.sample }))
	return append(findings, ownFindings...), slices.DeleteFunc(append(charts, ownCharts...), func(c evidence.Chart) bool { return len(c.Figures) == 0 })
}

func (v *variant) endings() evidence.Chart {
	games, chart := &v.ordinary.sample, evidence.Chart{Title: "How games end", Form: evidence.Intervals}
	for _, reason := range games.Names(endedBy) {
		chart.Figures = append(chart.Figures, evidence.Share(strings.ToUpper(reason[:1])+reason[1:], games.Rate(endedBy+reason, evidence.Games)))
	}
	slices.SortStableFunc(chart.Figures, func(a, b evidence.Figure) int { return cmp.Compare(b.Value, a.Value) })
	return chart
}

const maxBars = 16

func (v *variant) lengths() evidence.Chart {
	lengths := slices.Sorted(maps.Keys(v.ordinary.lengths))
	shortest, longest := lengths[0], lengths[len(lengths)-1]
	widths := []int{1, 2, 4, 10, 20, 50, 100, 200}
	width := widths[slices.IndexFunc(widths, func(width int) bool { return longest/width-shortest/width < maxBars })]
	chart := evidence.Chart{Title: "How long games last", Form: evidence.Histogram, Note: fmt.Sprintf("The share of games by their plies, in steps of %d.", width)}
	for from := shortest / width * width; from <= longest; from += width {
		games := 0
		for length := from; length < from+width; length++ {
			games += v.ordinary.lengths[length]
		}
		chart.Figures = append(chart.Figures, evidence.Share(fmt.Sprint(from), stats.Wilson(float64(games), float64(v.ordinary.sample.Games()))))
	}
	return chart
}

func (v *variant) skillPays() (string, evidence.Chart) {
	chart := evidence.Chart{Title: "Whether skill pays", Form: evidence.Intervals, Note: "The score of the same bot with more to spend on each move, against itself."}
	for _, s := range v.skill {
		figure := evidence.Share(s.Name, s.sample.Score(evidence.Points))
		figure.Nominal = new(0.5)
		chart.Figures = append(chart.Figures, figure)
	}
	most, verdict := chart.Figures[len(chart.Figures)-1], "Skill pays"
	if v.skill[len(v.skill)-1].sample.Games() < evidence.FewGames {
		verdict = "There are too few games to tell whether skill pays"
	} else if most.Low <= 0.5 {
		verdict = "It is not clear that skill pays"
	}
	return fmt.Sprintf("%s: with %s, the bot scores %s.", verdict, most.Label, most), chart
}
