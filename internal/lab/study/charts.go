package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/stats"
)

// boldScores completes the note of a chart of scores.
const boldScores = " A score is bold where it clearly differs from 50%."

// subjectScore is the score of the side that the series is about.
func (s *series) subjectScore() metrics.Figure { return score(&s.sample, s.Name, metrics.Points) }

// balanceFigures gives a series' scores and draws. It leaves out a figure that says nothing under any of the study's
// rule sets, so that all of them have the same figures.
func (v *variant) balanceFigures(s *series) []metrics.Figure {
	figures := []metrics.Figure{s.blackScore()}
	if v.study.anyVariant(func(v *variant) bool { return v.ordinary.seatsEverChanged() }) {
		figures = append(figures, s.firstSeatScore())
	}
	if v.study.anyVariant(func(v *variant) bool { return v.rules.CanDraw() }) {
		figures = append(figures, s.drawRate())
	}
	return figures
}

func (v *variant) mainFigures(s *series) []metrics.Figure {
	return append(v.balanceFigures(s), s.length())
}

func (v *variant) balanceChart() metrics.Chart {
	return metrics.Chart{
		Title:    "Balance",
		Note:     "A win scores 100%, and a draw 50%." + boldScores,
		Form:     metrics.Intervals,
		Figures:  v.balanceFigures(v.ordinary),
		Compared: true,
	}
}

func (v *variant) endingsChart() metrics.Chart {
	games := &v.ordinary.sample
	chart := metrics.Chart{Title: "How games end", Form: metrics.Intervals}
	for _, reason := range games.Names(endedBy) {
		share := games.Rate(endedBy+reason, metrics.Games)
		chart.Figures = append(chart.Figures, metrics.Share(metrics.Capitalized(reason), share))
	}
	slices.SortStableFunc(chart.Figures, func(a, b metrics.Figure) int { return cmp.Compare(b.Value, a.Value) })
	return chart
}

func (v *variant) lengthsChart() metrics.Chart {
	lengths := slices.Sorted(maps.Keys(v.ordinary.lengths))
	shortest, longest := lengths[0], lengths[len(lengths)-1]
	width := barWidth(shortest, longest)
	chart := metrics.Chart{
		Title: "How long games last",
		Note:  fmt.Sprintf("The share of games by their plies, in steps of %d.", width),
		Form:  metrics.Histogram,
	}
	for from := shortest / width * width; from <= longest; from += width {
		games := 0
		for length := from; length < from+width; length++ {
			games += v.ordinary.lengths[length]
		}
		share := stats.Wilson(float64(games)/float64(v.ordinary.played()), float64(v.ordinary.distinct()))
		chart.Figures = append(chart.Figures, metrics.Share(strconv.Itoa(from), share))
	}
	return chart
}

// barWidth is the least round number of plies by which a histogram has few enough bars.
func barWidth(shortest, longest int) int {
	const maxBars, widest = 16, 200
	for _, width := range []int{1, 2, 4, 10, 20, 50, 100} {
		if longest/width-shortest/width < maxBars {
			return width
		}
	}
	return widest
}

func (v *variant) courseChart() metrics.Chart {
	games := v.ordinary
	figures := []metrics.Figure{games.length(), games.legalMoves(), games.leadChanges(), games.comebacks()}
	return metrics.Chart{
		Title:    "The course of a game",
		Form:     metrics.Table,
		Rows:     []string{"Mean"},
		Columns:  game.Map(figures, func(f metrics.Figure) string { return f.Label }),
		Figures:  figures,
		Compared: true,
	}
}

func (v *variant) skillChart() metrics.Chart {
	return metrics.Chart{
		Title:   "Whether skill pays",
		Note:    "The score of the same bot with more to spend on each move, against itself." + boldScores,
		Form:    metrics.Intervals,
		Figures: game.Map(v.skill, (*series).subjectScore),
	}
}

// sweepCharts plots each main figure over the values of a sweep.
func (s *Study) sweepCharts() (charts []metrics.Chart) {
	first := s.variants[0]
	note := fmt.Sprintf("By %s. A value is bold where its figure clearly differs from that at %s, "+
		"allowing for how many are compared (by Holm's method).", first.sweptSetting(), first.sweptValue())
	for _, v := range s.variants {
		for i, f := range append(v.mainFigures(v.ordinary), v.ordinary.leadChanges()) {
			if v.index == 0 {
				charts = append(charts, metrics.Chart{Title: f.Label, Note: note, Form: metrics.Curve})
			}
			_, f.Label = v.swept()
			f.Clear = false // These charts compare with the first value, which sweepFindings does.
			charts[i].Figures = append(charts[i].Figures, f)
		}
	}
	return charts
}

// sweepTable has the figures of a sweep's plots, which can otherwise be read only by pointing at them.
func sweepTable(plots []metrics.Chart) metrics.Chart {
	table := metrics.Chart{
		Title:   "The figures at each value",
		Form:    metrics.Table,
		Rows:    game.Map(plots[0].Figures, func(f metrics.Figure) string { return f.Label }),
		Columns: game.Map(plots, func(plot metrics.Chart) string { return plot.Title }),
	}
	for row := range table.Rows {
		for _, plot := range plots {
			f := plot.Figures[row]
			f.Clear = false // A table shows nothing in bold.
			table.Figures = append(table.Figures, f)
		}
	}
	return table
}
