package rules

import "quarrel/internal/game/rulefile"

// This file declares the keys of Quax's rule files. To add one, give it a field in Form and a line in Keys.
// The reader, the writer, the rule editor and game.Form all work from that list. Then run
// "go test ./internal/cli -run Wire -update" and rebuild the page. A new key needs OmitDefault, so that the texts of
// older rule sets stay the same.

// ID is the game's name in a rule file.
const ID = "quax"

// StandardSize is the size of the usual board.
const StandardSize = 11

// Form is a rule set that may be changed, and that need not be valid. Check turns it into a RuleSet.
// The page gets its JSON as the rules' view.
type Form struct {
	Name               string `json:"-"`
	Size               int    `json:"-"` // A position has a size of its own, so the page takes that.
	PieRule            bool   `json:"pieRule"`
	TilesBetweenStones bool   `json:"tilesBetweenStones"` // a tile needs two of the mover's stones across it
}

// Keys lists the keys of a rule file, each pointing to its field.
func (f *Form) Keys() rulefile.Keys {
	return rulefile.Keys{
		f.SizeKey(),
		rulefile.Bool("pie_rule", "Pie rule: the second player may swap", &f.PieRule).WithDefault(true),
		rulefile.Either("tiles", "A tile may go", &f.TilesBetweenStones,
			rulefile.Choice{Word: "anywhere", Label: "Anywhere"},
			rulefile.Choice{Word: "between-stones", Label: "Between own stones"}),
	}
}

// SizeKey is the one key that a player may also set for a new game.
func (f *Form) SizeKey() rulefile.Key {
	return rulefile.Int("size", "Board size", &f.Size, MinSize, MaxSize).WithDefault(StandardSize)
}

// NewForm returns a form with the default of every key.
func NewForm() *Form {
	form := new(Form)
	form.Keys().Reset()
	return form
}

// Check makes a rule set of the form, or returns a *rulefile.Error that names the key at fault.
func (f *Form) Check() (*RuleSet, error) { return rulefile.Check(f.text(), Read) }

func (f *Form) text() string { return rulefile.Write(ID, f.Name, f.Keys()) }
