package report

import (
	"io"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
)

// Sheet is what the script of a printed rule sheet draws.
type Sheet struct {
	Game    string `json:"game"`
	Title   string `json:"title"` // the game's
	Name    string `json:"name"`
	Rules   any    `json:"rules"`
	Start   any    `json:"start"`
	Lessons any    `json:"lessons,omitempty"`
	// Words states the rules for a reader without scripts.
	Words []string `json:"-"`
}

// SheetOf gathers what a rule sheet shows.
func SheetOf(rules game.Rules) Sheet {
	sheet := Sheet{
		Game: rules.Game().ID(), Title: rules.Game().Title(), Name: rules.Name(),
		Rules: rules.View(), Start: rules.Start().View(), Words: metrics.For(rules).Describe(),
	}
	if teacher, teaches := rules.(game.Teacher); teaches {
		sheet.Lessons = teacher.Lessons()
	}
	return sheet
}

// WriteSheet writes a rule sheet, with a board and counters to cut out.
func (p Page) WriteSheet(out io.Writer, rules game.Rules) error {
	sheet := SheetOf(rules)
	return p.write(out, "sheet page", sheet.Title+": "+sheet.Name, sheet)
}
