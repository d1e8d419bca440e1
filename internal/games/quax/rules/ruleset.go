package rules

import "quarrel/internal/game/rulefile"

// RuleSet is a valid set of rules. It comes from Read or Form.Check, is shared between goroutines, and never changes.
type RuleSet Form

// Read makes a rule set from a file, which changes base if that is not nil.
func Read(file *rulefile.File, base *RuleSet) (*RuleSet, error) {
	form := NewForm()
	if base != nil {
		form = base.Form()
	}
	form.Name = file.Header(ID, form.Keys())
	file.Read(form.Keys())
	if file.Err() != nil {
		return nil, file.Err()
	}
	return (*RuleSet)(form), nil
}

// Form returns a copy of the rules that may be changed.
func (r *RuleSet) Form() *Form { return new(Form(*r)) }

// Text is the rule set as a file that has no base.
func (r *RuleSet) Text() string { return r.Form().text() }

// Start returns the empty board.
func (r *RuleSet) Start() Position {
	p := Position{Geometry: &geometries[r.Size], rules: r}
	if r.PieRule {
		p.pie = PieOpen
	}
	return p
}
