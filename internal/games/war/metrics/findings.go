package metrics

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/stats"
)

// Conclude says what the games show of the pieces and the ground.
func (s *Metrics) Conclude(games *metrics.Sample, handicaps []*metrics.Sample) (findings []string, charts []metrics.Chart) {
	findings, charts = s.values(games, handicaps)
	if len(handicaps) > 0 {
		chart := metrics.Chart{
			Title: "Starting a piece short", Form: metrics.Intervals,
			Note: "The score of a side that starts without one such piece. The further below 50%, the more the piece is worth.",
		}
		for i, k := range s.valued {
			figure := metrics.Share(k.Title(), handicaps[i].Score(metrics.Points))
			figure.Nominal = new(0.5)
			if handicaps[i].Games() > 0 {
				chart.Figures = append(chart.Figures, figure)
			}
		}
		charts = append(charts, chart)
	}
	use := func(k *rules.Kind) metrics.Figure { return metrics.Share("", games.Ratio("turns "+k.Name, "turns")) }
	byUse := slices.SortedStableFunc(slices.Values(s.fielded), func(a, b *rules.Kind) int {
		return int(games.Total("turns "+b.Name) - games.Total("turns "+a.Name))
	})
	most, least := byUse[0], byUse[len(byUse)-1]
	findings = append(findings, fmt.Sprintf("The %s takes the most turns, %s, and the %s the fewest, %s.", most.Title(), use(most), least.Title(), use(least)))
	events := metrics.Chart{Title: "Shells, interceptions and digs", Note: "In one game, for both sides together.", Form: metrics.Intervals, Compared: true}
	for _, event := range [][2]string{{"Shells", "shells"}, {"Missiles", "missiles"}, {"Interceptions", "interceptions"}, {"Digs", "digs"}, {"Pieces lost", "lost"}} {
		if s.canHappen(event[1]) {
			events.Figures = append(events.Figures, metrics.Number(event[0], games.Ratio(event[1], metrics.Games)))
		}
	}
	if s.canHappen("digs") {
		findings = append(findings, fmt.Sprintf("Someone digs in %s of the games.", metrics.Share("", games.Rate("dug", metrics.Games))))
	}
	return findings, append(charts, s.careers(games), events, s.duels(games),
		s.heatMap(games, "Where pieces stand", "The share of the time for which each tile is occupied.", "on ", "turns"),
		s.heatMap(games, "Where pieces are lost", "Each tile's share of all losses.", "lost at ", "lost"))
}

// canHappen reports whether any piece on the board can cause an event.
func (s *Metrics) canHappen(event string) bool {
	return slices.ContainsFunc(s.fielded, func(k *rules.Kind) bool {
		return map[string]bool{
			"shells": k.AttackKind == rules.Shell, "missiles": k.AttackKind == rules.Missile, "interceptions": k.Intercepts > 0, "digs": k.Digs, "lost": true,
		}[event]
	})
}

// values regresses the result on the armies, and measures each kind by the cheapest.
func (s *Metrics) values(games *metrics.Sample, handicaps []*metrics.Sample) (findings []string, charts []metrics.Chart) {
	if len(s.valued) == 0 {
		return nil, nil
	}
	samples := append([]*metrics.Sample{games}, handicaps...)
	weights, resampled := metrics.Regress(len(s.valued)+1, samples...)
	seen := func(k *rules.Kind) bool {
		return floats.Sum(game.Map(samples, func(s *metrics.Sample) float64 { return s.Total("uneven " + k.Name) })) >= metrics.FewGames
	}
	estimate := func(of func(weights []float64) float64) stats.Interval {
		return stats.Percentiles(of(weights), game.Map(resampled, of))
	}
	unit := s.valued[s.unit]
	if !seen(unit) || estimate(func(w []float64) float64 { return w[s.unit] }).Low <= 0 {
		return []string{fmt.Sprintf("The pieces cannot be valued yet: these games do not show that the %s, by which the others are measured, is worth anything.", unit.Title())}, nil
	}
	scale := float64(max(unit.Value, 1))
	chart := metrics.Chart{
		Title: "What each piece is worth", Form: metrics.Intervals, Compared: true, Suffix: fmt.Sprintf(", value (%s = %g)", unit.Title(), scale),
		Note: fmt.Sprintf("From a regression of the result on the armies in quiet positions, scaled so that the %s is %g. A tick marks the nominal value: the one that the rules give it.", unit.Title(), scale),
	}
	var chances []float64
	var unseen []string
	for i, k := range s.valued {
		if !seen(k) {
			unseen = append(unseen, k.Title())
			continue
		}
		figure := metrics.Number(k.Title(), estimate(func(w []float64) float64 { return scale * w[i] / max(w[s.unit], 1e-9) }))
		figure.Nominal = new(float64(k.Value))
		_, p := stats.Difference(figure.Interval, stats.Interval{Value: *figure.Nominal, Low: *figure.Nominal, High: *figure.Nominal})
		chart.Figures, chances = append(chart.Figures, figure), append(chances, p)
	}
	for i, differs := range stats.Holm(chances) {
		if figure := chart.Figures[i]; differs && figure.Label != unit.Title() {
			findings = append(findings, fmt.Sprintf("The %s is worth %s, and not its nominal %g.", figure.Label, figure, *figure.Nominal))
		}
	}
	if findings == nil {
		findings = []string{"No piece's measured value clearly differs from its nominal one."}
	}
	if unseen != nil {
		findings = append(findings, fmt.Sprintf("Too few games had one side short of these to value them: %s.", strings.Join(unseen, ", ")))
	}
	return findings, []metrics.Chart{chart}
}

func (s *Metrics) careers(games *metrics.Sample) metrics.Chart {
	chart := metrics.Chart{
		Title: "What each piece does", Form: metrics.Table, Compared: true, Rows: game.Map(s.fielded, (*rules.Kind).Title),
		Columns: []string{"Share of turns", "Kills", "Losses", "Survival"},
		Note:    "Kills and losses are in one game, for both sides together. Survival is the share that is left at the end.",
	}
	for _, k := range s.fielded {
		lost := games.Ratio("losses "+k.Name, "fielded "+k.Name)
		chart.Figures = append(chart.Figures,
			metrics.Share(k.Title()+", share of turns", games.Ratio("turns "+k.Name, "turns")),
			metrics.Number(k.Title()+", kills", games.Ratio("kills "+k.Name, metrics.Games)),
			metrics.Number(k.Title()+", losses", games.Ratio("losses "+k.Name, metrics.Games)),
			metrics.Share(k.Title()+", survival", stats.Interval{Value: 1 - lost.Value, Low: max(1-lost.High, 0), High: 1 - lost.Low}))
	}
	return chart
}

func (s *Metrics) duels(games *metrics.Sample) metrics.Chart {
	chart := metrics.Chart{
		Title: "Who kills whom", Form: metrics.Matrix, Columns: game.Map(s.fielded, (*rules.Kind).Title),
		Note: "How often in one game the piece of a row destroys the piece of a column. An interception counts for both.",
	}
	for _, killer := range s.fielded {
		if games.Total("kills "+killer.Name) == 0 {
			continue
		}
		chart.Rows = append(chart.Rows, killer.Title())
		for _, victim := range s.fielded {
			chart.Figures = append(chart.Figures, metrics.Number(killer.Title()+" kills "+victim.Title(), games.Ratio("duel "+killer.Name+">"+victim.Name, metrics.Games)))
		}
	}
	return chart
}

func (s *Metrics) heatMap(games *metrics.Sample, title, note, prefix, per string) metrics.Chart {
	chart := metrics.Chart{Title: title, Note: note + " Lighter ground is higher.", Form: metrics.HeatMap}
	files, ranks := s.start.Size()
	for file := range files {
		chart.Columns = append(chart.Columns, string(rune('a'+file)))
	}
	for rank := ranks - 1; rank >= 0; rank-- {
		chart.Rows = append(chart.Rows, strconv.Itoa(rank+1))
		for file := range files {
			t := rules.TileAt(file, rank)
			figure := metrics.Share(t.String(), games.Ratio(prefix+t.String(), per))
			figure.Ground = float64(s.start.Height(t)) / float64(max(s.set.MaxHeight, 1))
			chart.Figures = append(chart.Figures, figure)
		}
	}
	return chart
}
