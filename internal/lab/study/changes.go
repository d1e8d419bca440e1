package study

import (
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
)

// Board is the start of one of two rule sets, as a report needs it to draw them side by side.
type Board struct {
	Title   string   `json:"title"`
	Rules   any      `json:"rules"`
	Start   any      `json:"start"`
	Changed []string `json:"changed,omitempty"` // cells that differ from the other board's
}

// addChanges says how a study's rules differ from those against which it measures them.
func (s *Summary) addChanges(ours, theirs *variant) {
	comparison := ours.metrics.Compare(theirs.rules)
	s.Changes = comparison.Changes
	if comparison.BoardDiffers {
		s.Boards = []Board{
			BoardOf(theirs.label, theirs.rules, comparison.Cells), BoardOf(ours.label, ours.rules, comparison.Cells),
		}
	}
}

// BoardOf shows the start of a rule set, with some cells marked.
func BoardOf(title string, rules game.Rules, changed []string) Board {
	return Board{Title: title, Rules: rules.View(), Start: rules.Start().View(), Changed: changed}
}

// idleChanges warns of changes that can have no effect, such as those to a piece that is not on the board. A sweep's
// first two values show which key it changes.
func (s *Study) idleChanges() (warnings []string) {
	if len(s.variants) < 2 {
		return nil
	}
	ours, theirs := s.variants[0], s.variants[1]
	changes := rulefile.Changes(theirs.rules.Text(), ours.rules.Text())
	for _, unused := range ours.metrics.Inspect().Unused {
		isInside := func(change rulefile.Change) bool { return strings.HasPrefix(change.Key, unused.Key+".") }
		if slices.ContainsFunc(changes, isInside) {
			warnings = append(warnings, unused.Text)
		}
	}
	return warnings
}
