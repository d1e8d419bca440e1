package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
)

// kindOfDraw reports false for a game that was won, or whose draws have no kinds.
func (v *variant) kindOfDraw(g match.Game) (kind metrics.DrawKind, found bool) {
	for _, kind := range v.metrics.DrawKinds() {
		if g.Outcome.Result == game.Drawn && g.Observation.Counts[kind.Count()] > 0 {
			return kind, true
		}
	}
	return kind, false
}

// drawFindings says why games are drawn, and how much of that is the bot's doing.
func (v *variant) drawFindings() (findings []string, charts []metrics.Chart) {
	games, kinds := &v.ordinary.sample, v.metrics.DrawKinds()
	if kinds == nil {
		return nil, nil
	}
	meanings := game.Map(kinds, func(kind metrics.DrawKind) string { return kind.Meaning })
	chart := metrics.Chart{
		Title:    "Why games are drawn",
		Note:     "Shares of all games. " + strings.Join(meanings, " "),
		Form:     metrics.Intervals,
		Compared: true,
		Suffix:   ", draws",
	}
	for _, kind := range kinds {
		share := metrics.Share(metrics.Capitalized(kind.Name), games.Rate(kind.Count(), metrics.Games))
		chart.Figures = append(chart.Figures, share)
	}
	byCount := func(a, b metrics.DrawKind) int { return cmp.Compare(games.Total(b.Count()), games.Total(a.Count())) }
	var parts []string
	for _, kind := range slices.SortedStableFunc(slices.Values(kinds), byCount) {
		if games.Total(kind.Count()) > 0 {
			share := metrics.Share("", games.Rate(kind.Count(), metrics.Draws))
			parts = append(parts, fmt.Sprintf("%s come from %s", share, kind.Name))
		}
	}
	if parts != nil {
		findings = append(findings, "Of the draws, "+english.OxfordWordSeries(parts, "and")+".")
	}
	charts = append(charts, chart)
	if p := v.study.playOn; v.index == 0 && p != nil && p.played() > 0 {
		return append(findings, p.finding()), append(charts, p.chart())
	}
	return findings, charts
}
