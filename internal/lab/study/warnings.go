package study

import (
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
)

// warnings words the reasons to doubt the findings.
func (s *Study) warnings() []string {
	warnings := append([]string{}, s.engines.Warnings()...)
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	for _, v := range s.variants {
		if repeated := v.ordinary.played() - v.ordinary.distinct(); repeated > 0 {
			warn("Repeated games count in every figure, but narrow no interval: %d of the %d%s.",
				repeated, v.ordinary.played(), v.qualifier())
		}
		warnings = append(warnings, v.strengthWarnings()...)
	}
	if s.design.Against != "" && game.SameButForName(s.variants[0].rules, s.variants[1].rules) {
		warn("The two rule sets are the same, so any difference is chance.")
	}
	warnings = append(warnings, s.idleChanges()...)
	warnings = append(warnings, s.ruleWarnings()...)
	if repeated := s.repeatedExtraGames(); repeated > 0 {
		warn("Repeated games with stronger bots or from special starts narrow no interval: %d.", repeated)
	}
	if stronger := s.variants[0].stronger; stronger == nil || stronger.distinct() < metrics.FewGames {
		warn("Few games or none had a stronger bot, so whether these findings hold with one is unknown.")
	}
	if s.bots[0].Timed() || s.bots[0].Threads() > 1 {
		warn("The bot has a limit of time or several threads, so the same seed gives other games.")
	}
	if s.finished && s.extent.Precision > 0 && s.anyVariant((*variant).lacksPrecision) {
		warn("The study ended before it reached its precision of %.3g points.", 100*s.extent.Precision)
	}
	if s.anyVariant(func(v *variant) bool { return v.ordinary.distinct() < metrics.FewGames }) {
		warn("With under %d distinct games, the intervals of averages are too narrow, "+
			"and no advantage or difference between rule sets is called clear.", metrics.FewGames)
	}
	return warnings
}

// ruleWarnings repeats what the editor says of the rules, such as that no piece claims their objective. That may
// explain the figures, and whoever reads a report has not always seen the editor.
func (s *Study) ruleWarnings() (warnings []string) {
	for _, v := range s.variants {
		for _, remark := range v.warned {
			lacksIt := func(other *variant) bool { return !slices.Contains(other.warned, remark) }
			if s.anyVariant(lacksIt) {
				qualifier := strings.TrimSpace(v.qualifier())
				warnings = append(warnings, strings.ToUpper(qualifier[:1])+qualifier[1:]+": "+remark.Text)
			} else if v.index == 0 {
				warnings = append(warnings, remark.Text)
			}
		}
	}
	return warnings
}

// qualifier says which rule set a sentence is about, if the study has several.
func (v *variant) qualifier() string {
	switch design := v.study.design; {
	case design.Sweep != "":
		return fmt.Sprintf(" with %s at %s", v.sweptSetting(), v.sweptValue())
	case design.Against != "":
		return " under " + v.label
	}
	return ""
}

// strengthWarnings names the main figures that clearly change when both sides have a stronger bot.
func (v *variant) strengthWarnings() (warnings []string) {
	if v.stronger == nil {
		return nil
	}
	strongest := v.study.bots[len(v.study.bots)-1]
	games := min(v.stronger.distinct(), v.ordinary.distinct())
	for _, d := range differences(v.mainFigures(v.stronger), v.mainFigures(v.ordinary), games) {
		if d.Clear {
			warnings = append(warnings, fmt.Sprintf(
				"%s%s: this depends on the bot's strength. With %s on both sides it is %s, and not %s.",
				d.Label, v.qualifier(), strongest, d.Figure(d.Ours), d.Figure(d.Theirs)))
		}
	}
	return warnings
}

func (s *Study) repeatedExtraGames() (games int) {
	for _, v := range s.variants {
		for _, series := range v.allSeries() {
			if series != v.ordinary {
				games += series.played() - series.distinct()
			}
		}
	}
	return games
}
