package metrics

import (
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
)

// Tweak is a small change of a rule set: one key, one mirrored piece or one mirrored patch of tiles.
type Tweak struct {
	// Area is the part of the rules that it changes, such as "endings".
	Area  string
	Edits []Edit
	// With holds further changes, for some that have little effect without each other.
	With []Tweak
	// Large marks one that changes much, such as a whole new attack.
	Large bool
}

// Edit gives a key a value, or paints some tiles of a grid.
type Edit struct {
	Key   string // dotted
	Value any    // as for rulefile.Key.Set; for a grid, what it is if the rules have none
	Marks []Mark
}

// Mark is what one tile of a grid is to hold.
type Mark struct {
	File, Rank int
	Sign       rune
}

// Setting is the tweak of one key.
func Setting(area, key string, value any) Tweak {
	return Tweak{Area: area, Edits: []Edit{{Key: key, Value: value}}}
}

// Parts lists the single changes of the tweak.
func (t Tweak) Parts() []Tweak {
	return append([]Tweak{{Area: t.Area, Edits: t.Edits, Large: t.Large}}, t.With...)
}

// Apply changes a form.
func (t Tweak) Apply(form game.Form) error {
	for _, part := range t.Parts() {
		for _, edit := range part.Edits {
			if err := edit.apply(form.Keys()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e Edit) apply(keys rulefile.Keys) error {
	key, err := keys.Find(e.Key)
	if err != nil {
		return err
	}
	grid, isGrid := key.Value().(rulefile.Grid)
	if !isGrid {
		return key.Set(e.Value)
	}
	if grid == nil {
		grid = e.Value.(rulefile.Grid)
	}
	grid = grid.Clone()
	for _, mark := range e.Marks {
		grid[mark.Rank][mark.File] = mark.Sign
	}
	return key.Set(grid)
}

// Clashes reports whether two single changes set the same thing.
func (t Tweak) Clashes(other Tweak) bool {
	return slices.ContainsFunc(t.Edits, func(e Edit) bool { return slices.ContainsFunc(other.Edits, e.clashes) })
}

func (e Edit) clashes(other Edit) bool {
	if e.Key != other.Key || e.Marks == nil {
		return IsWithin(e.Key, other.Key) || IsWithin(other.Key, e.Key)
	}
	return slices.ContainsFunc(e.Marks, func(a Mark) bool {
		return slices.ContainsFunc(other.Marks, func(b Mark) bool { return a.File == b.File && a.Rank == b.Rank })
	})
}

// IsWithin reports whether a dotted key is another, or lies in the table that the other names.
func IsWithin(key, table string) bool { return strings.HasPrefix(key+".", table+".") }
