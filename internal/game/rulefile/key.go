package rulefile

import (
	"slices"
	"strconv"
	"strings"
)

// Type says what a key holds. The comments give the Go type of its Value.
type Type string

// The types of keys.
const (
	BoolType    Type = "bool"    // bool
	IntType     Type = "int"     // int
	FloatType   Type = "float"   // float64
	ChoiceType  Type = "choice"  // string: the word of one of the choices
	LetterType  Type = "letter"  // string: a capital
	TextType    Type = "text"    // string
	RangeType   Type = "range"   // Range
	GridType    Type = "grid"    // Grid
	InlineType  Type = "inline"  // bool: whether the form has this table at all
	SectionType Type = "section" // none
)

// Values lists the types.
func (Type) Values() []string {
	return []string{
		string(BoolType), string(IntType), string(FloatType), string(ChoiceType), string(LetterType),
		string(TextType), string(RangeType), string(GridType), string(InlineType), string(SectionType),
	}
}

// Range is the nearest and the farthest of some distances.
type Range [2]int

// Grid has a character for each tile of a board. It is indexed by rank from the bottom, and then by file.
type Grid [][]rune

// Clone returns a copy that shares no rank.
func (g Grid) Clone() Grid {
	clone := slices.Clone(g)
	for rank := range clone {
		clone[rank] = slices.Clone(clone[rank])
	}
	return clone
}

// Choice is one of the words that a key can have.
type Choice struct {
	Word  string `json:"word"`
	Label string `json:"label"`
	Since int    `json:"-"` // the format that added it; 0 for one as old as its key
}

// Condition ties a key to another in its table. While it does not hold, the key must keep its default.
type Condition struct {
	Key    string   `json:"key"`              // dotted, from the table of the key that has the condition
	Words  []string `json:"words"`            // that key must have one of these
	Unless bool     `json:"unless,omitempty"` // it must have none of them instead
	reason string
}

// Key declares one key of a rule file, and points to the field of a form that holds its value.
// Make one with Bool, Int or another of the functions below.
type Key struct {
	Name      string     `json:"name"`
	Label     string     `json:"label,omitempty"` // for people; the rule editor shows no field for a key without one
	Type      Type       `json:"type"`
	Min       float64    `json:"min"` // of a number, or of both ends of a range
	Max       float64    `json:"max"`
	Choices   []Choice   `json:"choices,omitempty"`
	Default   any        `json:"default,omitempty"`  // its value in a file that has no base and does not name it
	Optional  bool       `json:"optional,omitempty"` // Write leaves it out while it has its default
	Condition *Condition `json:"condition,omitempty"`
	Parts     Keys       `json:"parts,omitempty"` // of an inline table or a section

	title   string // of a section
	comment string
	since   int
	get     func() any
	read    func(t Table, name string)
	remove  func() // for an inline table
}

// Value returns what the key's field holds now.
func (k Key) Value() any { return k.get() }

func (k Key) isDefault() bool {
	if grid, ok := k.Value().(Grid); ok {
		return grid == nil
	}
	return k.Value() == k.Default
}

// WithDefault gives a key another default than false, 0 or its first choice.
func (k Key) WithDefault(value any) Key {
	k.Default = value
	return k
}

// WithComment has Write put a comment above the key.
func (k Key) WithComment(comment string) Key {
	k.comment = comment
	return k
}

// WithTitle gives a section the name by which Describe tells its keys from those of its like.
func (k Key) WithTitle(title string) Key {
	k.title = title
	return k
}

// Since marks a key that a later format has added. Write leaves it out while it has its default, and names that format
// only for a file that uses it. Stored games carry their rule sets' texts, and those must not change.
func (k Key) Since(format int) Key {
	k.since = format
	return k.OmitDefault()
}

// OmitDefault has Write leave the key out while it has its default.
func (k Key) OmitDefault() Key {
	k.Optional = true
	return k
}

// OnlyIf allows a value other than the default only while another key has one of some words.
// The reason completes the message "is 3, but …".
func (k Key) OnlyIf(other string, words []string, reason string) Key {
	k.Condition = &Condition{Key: other, Words: words, reason: reason}
	return k
}

// Unless is OnlyIf for another key that must have none of the words.
func (k Key) Unless(other string, words []string, reason string) Key {
	k.Condition = &Condition{Key: other, Words: words, Unless: true, reason: reason}
	return k
}

// bind points a key to a field that holds its value as it is.
func bind[T any](key Key, field *T, read func(t Table, name string) (T, bool)) Key {
	key.get = func() any { return *field }
	key.read = func(t Table, name string) {
		if value, ok := read(t, name); ok {
			*field = value
		}
	}
	return key
}

// Bool declares a key that is true or false.
func Bool(name, label string, field *bool) Key {
	return bind(Key{Name: name, Label: label, Type: BoolType, Default: false}, field, Table.flag)
}

// Int declares a whole number from low to high.
func Int(name, label string, field *int, low, high int) Key {
	key := Key{Name: name, Label: label, Type: IntType, Min: float64(low), Max: float64(high), Default: 0}
	return bind(key, field, func(t Table, name string) (int, bool) { return t.wholeNumber(name, low, high) })
}

// Float declares a number from low to high.
func Float(name, label string, field *float64, low, high float64) Key {
	key := Key{Name: name, Label: label, Type: FloatType, Min: low, Max: high, Default: 0.0}
	return bind(key, field, func(t Table, name string) (float64, bool) { return t.number(name, low, high) })
}

// Distances declares a range whose ends are from low to high.
func Distances(name, label string, field *Range, low, high int) Key {
	key := Key{Name: name, Label: label, Type: RangeType, Min: float64(low), Max: float64(high)}
	key.Default = Range{low, low}
	return bind(key, field, func(t Table, name string) (Range, bool) { return t.distances(name, low, high) })
}

// Letter declares a letter from A to Z. It has no default.
func Letter(name, label string, field *byte) Key {
	key := bind(Key{Name: name, Label: label, Type: LetterType}, field, Table.letter)
	key.get = func() any { return string(rune(*field)) }
	return key
}

// Text declares a line of text, which is empty by default.
func Text(name, label string, field *string) Key {
	return bind(Key{Name: name, Label: label, Type: TextType, Default: ""}, field, Table.words)
}

// Tiles declares a grid, which a file draws as rows of characters. It has no default.
func Tiles(name, label string, field *Grid) Key {
	return bind(Key{Name: name, Label: label, Type: GridType}, field, Table.grid)
}

// OneOf declares a choice. The field holds its index.
func OneOf[T ~uint8](name, label string, field *T, choices []Choice) Key {
	key := Key{Name: name, Label: label, Type: ChoiceType, Choices: choices, Default: choices[0].Word}
	key = bind(key, field, func(t Table, name string) (T, bool) {
		index, ok := t.Word(name, words(choices))
		return T(index), ok
	})
	key.get = func() any {
		if int(*field) >= len(choices) {
			return strconv.Itoa(int(*field)) // This is no valid word, so a check of the form refuses it.
		}
		return choices[*field].Word
	}
	return key
}

// Either declares a choice between two words. The field holds whether it is the second.
func Either(name, label string, field *bool, first, second Choice) Key {
	choices := []Choice{first, second}
	key := Key{Name: name, Label: label, Type: ChoiceType, Choices: choices, Default: first.Word}
	key = bind(key, field, func(t Table, name string) (bool, bool) {
		index, ok := t.Word(name, words(choices))
		return index == 1, ok
	})
	key.get = func() any {
		if *field {
			return second.Word
		}
		return first.Word
	}
	return key
}

func words(choices []Choice) []string {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = choice.Word
	}
	return words
}

// Inline declares a table that is written on one line, and that a form need not have: the zero value of its field
// stands for none. A file that names it replaces the base's table whole, so it must give all the parts.
func Inline[T comparable](name, label string, field *T, parts Keys) Key {
	var none T
	key := Key{Name: name, Label: label, Type: InlineType, Default: false, Optional: true, Parts: parts}
	key.get = func() any { return *field != none }
	key.remove = func() { *field = none }
	key.read = func(t Table, name string) {
		if !t.Has(name) {
			return
		}
		table, names := t.Sub(name), parts.Names()
		table.Allow(names)
		for _, part := range names {
			if !table.Has(part) {
				const missing = "missing: this table replaces the base's whole, so it needs %s"
				table.Fail(part, missing, strings.Join(names, ", "))
			}
		}
		table.read(parts)
	}
	return key
}

// Section declares a table that is written under a [heading]. A file changes its keys one by one.
func Section(name string, parts Keys) Key {
	key := Key{Name: name, Type: SectionType, Parts: parts}
	key.get = func() any { return nil }
	key.read = func(t Table, name string) {
		table := t.Sub(name)
		table.Allow(parts.Names())
		table.read(parts)
	}
	return key
}
