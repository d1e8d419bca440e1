package study

import (
	"fmt"
	"slices"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
)

// pairOfStyles is the games between two styles of play. Its score is the first one's.
type pairOfStyles struct {
	*series
	names [2]string
}

func (d *Design) checkStyles(g game.Game, spec bot.Spec) error {
	styled, _ := spec.InEachStyle()
	switch {
	case d.Styles && d.Sweep != "":
		return fault.Invalid.Errorf("a sweep plays only ordinary games, and cannot compare the styles")
	case d.Styles && styled == nil:
		return fault.Invalid.Errorf("%s's %s has no styles of play", g.Title(), spec)
	}
	return nil
}

func (v *variant) planStyles() {
	if !v.study.design.Styles || v.index > 0 {
		return
	}
	bots, names := v.study.bots[0].InEachStyle()
	for i := range bots {
		for j := i + 1; j < len(bots); j++ {
			name := names[i] + " against " + names[j]
			trial := metrics.Trial{Name: name, Share: v.study.edition().stylesShare, Varied: true}
			setup := v.study.newSetup(v.rules, bots[i], bots[j])
			games := &series{Trial: trial, variant: v, setup: setup, bots: [2]int{0, 1}, tally: newTally()}
			v.styles = append(v.styles, pairOfStyles{games, [2]string{names[i], names[j]}})
		}
	}
}

// stylesFinding names a style that clearly beats each of the others, if there is one.
func (v *variant) stylesFinding() (string, metrics.Chart) {
	chart := metrics.Chart{
		Title:   "Styles of play",
		Note:    "The score of the style that is named first." + boldScores + " " + metrics.ManyComparisons,
		Form:    metrics.Intervals,
		Figures: game.Map(v.styles, func(pair pairOfStyles) metrics.Figure { return pair.subjectScore() }),
	}
	metrics.MarkClear(chart.Figures)
	var names []string
	wins := map[string]int{}
	for i, pair := range v.styles {
		score := &chart.Figures[i]
		score.Label = metrics.Capitalized(score.Label)
		score.Clear = score.Clear && pair.distinct() >= metrics.FewGames
		names = append(names, pair.names[:]...)
		switch {
		case score.Clear && score.Value > 0.5:
			wins[pair.names[0]]++
		case score.Clear:
			wins[pair.names[1]]++
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	best := slices.MaxFunc(names, func(a, b string) int { return wins[a] - wins[b] })
	switch wins[best] {
	case len(names) - 1:
		return fmt.Sprintf("The style “%s” clearly beats each of the others.", best), chart
	case 0:
		return "No style clearly beats another.", chart
	}
	const finding = "No style clearly beats all the others. The style “%s” clearly beats %d of the %d."
	return fmt.Sprintf(finding, best, wins[best], len(names)-1), chart
}
