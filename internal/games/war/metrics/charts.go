package metrics

import (
	"fmt"
	"slices"
	"strconv"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/stats"
)

func valuesChart(figures []metrics.Figure, unit *rules.Kind, scale float64) metrics.Chart {
	return metrics.Chart{
		Title: "What each piece is worth",
		Note: fmt.Sprintf("From a regression of the result on the armies in quiet positions, scaled so that the %s "+
			"is %g. A tick marks the nominal value: the one that the rules give it. "+
			"A figure is bold where it clearly differs from that. %s", unit.Title(), scale, metrics.ManyComparisons),
		Form:     metrics.Intervals,
		Figures:  figures,
		Compared: true,
		Suffix:   fmt.Sprintf(", value (%s = %g)", unit.Title(), scale),
	}
}

func (s *Metrics) handicapChart(handicaps []*metrics.Sample) metrics.Chart {
	chart := metrics.Chart{
		Title: "Starting a piece short",
		Note: "The score of a side that starts without one such piece. " +
			"The further below 50%, the more the piece is worth. " +
			"A figure is bold where it clearly differs from 50%. " + metrics.ManyComparisons,
		Form: metrics.Intervals,
	}
	for i, k := range s.valued {
		if handicaps[i].Games() > 0 {
			score := metrics.Share(k.Title(), handicaps[i].Score(metrics.Points))
			chart.Figures = append(chart.Figures, metrics.AgainstEven(score))
		}
	}
	metrics.MarkClear(chart.Figures)
	return chart
}

// events lists what may happen in a game, with the kinds of piece that can cause it.
var events = []struct {
	label, count string
	causedBy     func(*rules.Kind) bool
}{
	{"Shells", "shells", shells},
	{"Missiles", "missiles", func(k *rules.Kind) bool { return k.AttackKind == rules.Missile }},
	{"Interceptions", "interceptions", intercepts},
	{"Digs", "digs", digs},
	{"Pieces lost", "lost", func(*rules.Kind) bool { return true }},
}

func digs(k *rules.Kind) bool       { return k.Digs }
func shells(k *rules.Kind) bool     { return k.AttackKind == rules.Shell }
func intercepts(k *rules.Kind) bool { return k.Intercepts > 0 }

func (s *Metrics) anyFielded(matches func(*rules.Kind) bool) bool {
	return slices.ContainsFunc(s.fielded, matches)
}

func (s *Metrics) eventsChart(games *metrics.Sample) metrics.Chart {
	chart := metrics.Chart{
		Title:    "Shells, interceptions and digs",
		Note:     "In one game, for both sides together.",
		Form:     metrics.Intervals,
		Compared: true,
	}
	for _, event := range events {
		if s.anyFielded(event.causedBy) {
			chart.Figures = append(chart.Figures, metrics.Number(event.label, games.Ratio(event.count, metrics.Games)))
		}
	}
	return chart
}

func (s *Metrics) piecesChart(games *metrics.Sample) metrics.Chart {
	chart := metrics.Chart{
		Title: "What each piece does",
		Note: "Kills and losses are in one game, for both sides together. " +
			"Survival is the share that is left at the end.",
		Form:     metrics.Table,
		Rows:     game.Map(s.fielded, (*rules.Kind).Title),
		Columns:  []string{"Share of turns", "Kills", "Losses", "Survival"},
		Compared: true,
	}
	for _, k := range s.fielded {
		lost := games.Ratio("losses "+k.Name, "fielded "+k.Name)
		survival := stats.Interval{Value: 1 - lost.Value, Low: max(1-lost.High, 0), High: 1 - lost.Low}
		chart.Figures = append(chart.Figures,
			metrics.Share(k.Title()+", share of turns", games.Ratio("turns "+k.Name, "turns")),
			metrics.Number(k.Title()+", kills", games.Ratio("kills "+k.Name, metrics.Games)),
			metrics.Number(k.Title()+", losses", games.Ratio("losses "+k.Name, metrics.Games)),
			metrics.Share(k.Title()+", survival", survival))
	}
	return chart
}

func (s *Metrics) killsChart(games *metrics.Sample) metrics.Chart {
	chart := metrics.Chart{
		Title: "Who kills whom",
		Note: "How often in one game the piece of a row destroys the piece of a column. " +
			"An interception counts for both.",
		Form:    metrics.Matrix,
		Columns: game.Map(s.fielded, (*rules.Kind).Title),
	}
	if s.anyFielded(func(k *rules.Kind) bool { return k.Reusable }) {
		chart.Note += " An interceptor that survives is not counted as destroyed."
	}
	for _, killer := range s.fielded {
		if games.Total("kills "+killer.Name) == 0 {
			continue
		}
		chart.Rows = append(chart.Rows, killer.Title())
		for _, victim := range s.fielded {
			kills := games.Ratio("duel "+killer.Name+">"+victim.Name, metrics.Games)
			chart.Figures = append(chart.Figures, metrics.Number(killer.Title()+" kills "+victim.Title(), kills))
		}
	}
	return chart
}

func (s *Metrics) heatMap(games *metrics.Sample, title, note, prefix, per string) metrics.Chart {
	chart := metrics.Chart{Title: title, Note: note + s.mapLegend(), Form: metrics.HeatMap}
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
			figure.Surface = s.set.NameAt(t)
			chart.Figures = append(chart.Figures, figure)
		}
	}
	return chart
}

func (s *Metrics) mapLegend() string {
	legend := " Lighter ground is higher."
	if s.set.Water.Any() {
		legend += " Waves mark water."
	}
	if s.set.Mud.Any() {
		legend += " Brown, dotted tiles are mud."
	}
	if s.set.Objectives.Any() {
		legend += " A gold frame marks an objective."
	}
	return legend
}
