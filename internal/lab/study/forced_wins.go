package study

import (
	"context"
	"fmt"

	"quarrel/internal/lab/forcedwin"
)

// findForcedWins searches the start of each rule set.
func (s *Study) findForcedWins(ctx context.Context, pool forcedwin.Pool) (err error) {
	for _, v := range s.variants {
		v.forcedWin, err = forcedwin.Find(ctx, pool, v.rules)
		if err != nil {
			return err
		}
	}
	return nil
}

// forcedWinFindings come before all others, since no figure can make up for a forced win.
func (s *Study) forcedWinFindings() []string {
	findings := []string{}
	for _, v := range s.variants {
		if v.forcedWin == nil {
			continue
		}
		finding := v.forcedWin.String()
		switch {
		case s.design.Sweep != "":
			finding = fmt.Sprintf("With %s at %s: %s", v.sweptSetting(), v.sweptValue(), finding)
		case s.design.Against != "":
			finding = fmt.Sprintf("Under %s: %s", v.label, finding)
		}
		if v.metrics.OpeningPlies() != 0 {
			finding += " The study's games open with random moves, so its figures do not show this."
		}
		findings = append(findings, finding)
	}
	return findings
}
