package metrics

import (
	"fmt"
	"slices"

	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
)

// optionalEnding is a way to win that only some rule sets have. A designer who adds one wants to know how much it
// decides, which a chart of endings by color does not say at a glance.
type optionalEnding struct {
	count   string
	endings []rules.Ending
	applies func(*Metrics) bool
	finding string // a format for the share of the games
}

var optionalEndings = []optionalEnding{
	{
		count:   "won by claim",
		endings: []rules.Ending{rules.Claimed},
		applies: func(s *Metrics) bool { return s.set.Objectives.Any() },
		finding: "%s of the games are won by claiming an objective.",
	},
	{
		count:   "won against unarmed",
		endings: []rules.Ending{rules.Unarmed},
		applies: func(s *Metrics) bool { return s.set.UnarmedLoses },
		finding: "%s of the games are lost by the rule against an unarmed army.",
	},
	{
		count:   "won by tiebreak",
		endings: []rules.Ending{rules.RepetitionTiebreak, rules.QuietTiebreak},
		applies: func(s *Metrics) bool { return s.set.MaterialTiebreak },
		finding: "%s of the games are decided only by the tiebreak, and do not count as draws.",
	},
}

// ownEndings lists the optional endings that the rule set has.
func (s *Metrics) ownEndings() []optionalEnding {
	return slices.DeleteFunc(slices.Clone(optionalEndings), func(e optionalEnding) bool { return !e.applies(s) })
}

func (s *Metrics) countEnding(counts map[string]float64, ending rules.Ending) {
	for _, own := range s.ownEndings() {
		if slices.Contains(own.endings, ending) {
			counts[own.count] = 1
		}
	}
}

func (s *Metrics) endingFindings(games *metrics.Sample) (findings []string) {
	for _, own := range s.ownEndings() {
		findings = append(findings, fmt.Sprintf(own.finding, metrics.Share("", games.Rate(own.count, metrics.Games))))
	}
	return findings
}
