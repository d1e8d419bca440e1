package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/stats"
)

// gauges gives the main figures of a series, but for those that can only repeat another or be zero.
func (v *variant) gauges(s *series) []metrics.Figure {
	main := headlines(&s.sample)
	main[0].Nominal, main[1].Nominal = new(0.5), new(0.5)
	if !slices.ContainsFunc(v.study.variants, func(v *variant) bool { return v.rules.CanDraw() }) {
		main = main[:2]
	}
	if !slices.ContainsFunc(v.study.variants, func(v *variant) bool { return v.ordinary.sample.Total(seatsChanged) > 0 }) {
		main = slices.Delete(main, 1, 2)
	}
	return append(main, metrics.Number("Length in plies", s.sample.Ratio(plies, metrics.Games)))
}

func advantage(score metrics.Figure, games int, one, other, between string) string {
	switch {
	case games < metrics.FewGames:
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
func (v *variant) conclude() (findings []string, charts []metrics.Chart) {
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
	options, comeback := metrics.Number("Legal moves", games.Ratio(choices, plies)), metrics.Share("Wins from behind", games.Rate(comebacks, decided))
	findings = append(findings, fmt.Sprintf("A game lasts %s plies, with %s legal moves at each.", length, options))
	if games.Total(decided) > 0 {
		findings = append(findings, fmt.Sprintf("In %s of the wins, the winner had been clearly behind.", comeback))
	}
	charts = []metrics.Chart{
		{Title: "Balance", Form: metrics.Intervals, Compared: true, Figures: gauges[:len(gauges)-1], Note: "A win scores 100%, and a draw 50%."},
		v.endings(), v.lengths(),
		{
			Title: "The course of a game", Form: metrics.Table, Compared: true, Rows: []string{"Mean"},
			Columns: []string{length.Label, options.Label, "Lead changes", comeback.Label},
			Figures: []metrics.Figure{length, options, metrics.Number("Lead changes", games.Ratio(leadChanges, metrics.Games)), comeback},
		},
	}
	if len(v.skill) > 0 && v.skill[0].played > 0 {
		finding, chart := v.skillPays()
		findings, charts = append(findings, finding), append(charts, chart)
	}
	ownFindings, ownCharts := v.scholar.Conclude(games, game.Map(v.trials, func(s *series) *metrics.Sample { return &s.sample }))
	return append(findings, ownFindings...), slices.DeleteFunc(append(charts, ownCharts...), func(c metrics.Chart) bool { return len(c.Figures) == 0 })
}

func (v *variant) endings() metrics.Chart {
	games, chart := &v.ordinary.sample, metrics.Chart{Title: "How games end", Form: metrics.Intervals}
	for _, reason := range games.Names(endedBy) {
		chart.Figures = append(chart.Figures, metrics.Share(strings.ToUpper(reason[:1])+reason[1:], games.Rate(endedBy+reason, metrics.Games)))
	}
	slices.SortStableFunc(chart.Figures, func(a, b metrics.Figure) int { return cmp.Compare(b.Value, a.Value) })
	return chart
}

const maxBars = 16

func (v *variant) lengths() metrics.Chart {
	lengths := slices.Sorted(maps.Keys(v.ordinary.lengths))
	shortest, longest := lengths[0], lengths[len(lengths)-1]
	widths := []int{1, 2, 4, 10, 20, 50, 100, 200}
	width := widths[slices.IndexFunc(widths, func(width int) bool { return longest/width-shortest/width < maxBars })]
	chart := metrics.Chart{Title: "How long games last", Form: metrics.Histogram, Note: fmt.Sprintf("The share of games by their plies, in steps of %d.", width)}
	for from := shortest / width * width; from <= longest; from += width {
		games := 0
		for length := from; length < from+width; length++ {
			games += v.ordinary.lengths[length]
		}
		chart.Figures = append(chart.Figures, metrics.Share(fmt.Sprint(from), stats.Wilson(float64(games), float64(v.ordinary.sample.Games()))))
	}
	return chart
}

func (v *variant) skillPays() (string, metrics.Chart) {
	chart := metrics.Chart{Title: "Whether skill pays", Form: metrics.Intervals, Note: "The score of the same bot with more to spend on each move, against itself."}
	for _, s := range v.skill {
		figure := metrics.Share(s.Name, s.sample.Score(metrics.Points))
		figure.Nominal = new(0.5)
		chart.Figures = append(chart.Figures, figure)
	}
	most, verdict := chart.Figures[len(chart.Figures)-1], "Skill pays"
	if v.skill[len(v.skill)-1].sample.Games() < metrics.FewGames {
		verdict = "There are too few games to tell whether skill pays"
	} else if most.Low <= 0.5 {
		verdict = "It is not clear that skill pays"
	}
	return fmt.Sprintf("%s: with %s, the bot scores %s.", verdict, most.Label, most), chart
}
