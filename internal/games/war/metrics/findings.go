package metrics

import (
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/stats"
)

// Findings words what the games show of the pieces and the ground, and charts it.
func (s *Metrics) Findings(games *metrics.Sample, trials []*metrics.Sample) ([]string, []metrics.Chart) {
	handicaps := trials[:min(len(trials), len(s.valued))]
	findings, charts := s.valueFindings(append([]*metrics.Sample{games}, handicaps...))
	if len(trials) > 0 {
		var values []metrics.Figure
		for _, chart := range charts {
			values = chart.Figures
		}
		denied, deniedChart := s.denialFindings(trials[len(handicaps):], values)
		findings = append(findings, denied...)
		charts = append(charts, s.handicapChart(handicaps), deniedChart)
	}
	findings = slices.Concat(s.endingFindings(games), findings)
	findings = append(findings, s.turnsFinding(games), directionsFinding(games))
	if s.anyFielded(digs) {
		share := metrics.Share("", games.Rate("dug", metrics.Games))
		findings = append(findings, fmt.Sprintf("Someone digs in %s of the games.", share))
	}
	charts = append(charts,
		s.piecesChart(games),
		s.directionsChart(games),
		s.eventsChart(games),
		s.killsChart(games),
		s.heatMap(games, "Where pieces stand", "The share of the time for which each tile is occupied.",
			"on ", "turns"),
		s.heatMap(games, "Where pieces are lost", "Each tile's share of all losses.", "lost at ", "lost"),
	)
	return findings, charts
}

func (s *Metrics) turnsFinding(games *metrics.Sample) string {
	share := func(k *rules.Kind) metrics.Figure { return metrics.Share("", games.Ratio("turns "+k.Name, "turns")) }
	byTurns := slices.SortedStableFunc(slices.Values(s.fielded), func(a, b *rules.Kind) int {
		return int(games.Total("turns "+b.Name) - games.Total("turns "+a.Name))
	})
	most, least := byTurns[0], byTurns[len(byTurns)-1]
	// The order is not tested, so the sentence claims it only for the games that were played.
	return fmt.Sprintf("In these games the %s took the most turns, %s, and the %s the fewest, %s.",
		most.Title(), share(most), least.Title(), share(least))
}

// valueFindings regresses the result on the armies, and measures each kind by the cheapest.
func (s *Metrics) valueFindings(samples []*metrics.Sample) ([]string, []metrics.Chart) {
	if len(s.valued) == 0 {
		return nil, nil
	}
	weights, resampled := metrics.Regress(len(s.valued)+1, samples...)
	estimate := func(of func(weights []float64) float64) stats.Interval {
		return stats.Percentiles(of(weights), game.Map(resampled, of))
	}
	unit := s.valued[s.unit]
	unitWeight := func(w []float64) float64 { return w[s.unit] }
	if !oftenUneven(unit, samples) || estimate(unitWeight).Low <= 0 {
		finding := fmt.Sprintf("The pieces cannot be valued yet: these games do not show that the %s, "+
			"by which the others are measured, is worth anything.", unit.Title())
		return []string{finding}, nil
	}
	scale := float64(max(unit.Value, 1))
	var figures []metrics.Figure
	var unvalued []string
	for i, k := range s.valued {
		if !oftenUneven(k, samples) {
			unvalued = append(unvalued, k.Title())
			continue
		}
		value := estimate(func(w []float64) float64 { return scale * w[i] / max(unitWeight(w), 1e-9) })
		figure := metrics.Number(k.Title(), value)
		figure.Nominal = new(float64(k.Value))
		figures = append(figures, figure)
	}
	metrics.MarkClear(figures)
	findings := misvaluedFindings(figures)
	if unvalued != nil {
		names := strings.Join(unvalued, ", ")
		findings = append(findings, fmt.Sprintf("Too few games had one side short of these to value them: %s.", names))
	}
	return findings, []metrics.Chart{valuesChart(figures, unit, scale)}
}

// oftenUneven reports whether enough distinct games had more of a kind on one side to show what it is worth.
func oftenUneven(k *rules.Kind, samples []*metrics.Sample) bool {
	games := 0.0
	for _, sample := range samples {
		games += sample.DistinctTotal("uneven " + k.Name)
	}
	return games >= metrics.FewGames
}

// misvaluedFindings names the pieces whose measured value clearly differs from the one that the rules give them.
func misvaluedFindings(figures []metrics.Figure) (findings []string) {
	for _, f := range figures {
		if f.Clear {
			finding := fmt.Sprintf("The %s is worth %s, and not its nominal %g.", f.Label, f, *f.Nominal)
			findings = append(findings, finding)
		}
	}
	if findings == nil {
		return []string{"No piece's measured value clearly differs from its nominal one."}
	}
	return findings
}
