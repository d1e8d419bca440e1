package rulefile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"quarrel/internal/text/spelling"
)

// Keys is the keys of one table, in the order in which a file has them.
type Keys []Key

// Names lists the keys' names.
func (keys Keys) Names() []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	return names
}

// All lists every key that can be set now, from this table and those inside it, under its dotted name. It leaves out
// the parts of an inline table that the form does not have, and a key at its default whose condition does not hold.
func (keys Keys) All() Keys {
	var all Keys
	for _, key := range keys {
		if key.Type != SectionType && (keys.applies(key) || !key.isDefault()) {
			all = append(all, key)
		}
		if key.Type == InlineType && key.isDefault() {
			continue
		}
		for _, part := range key.Parts.All() {
			part.Name = key.Name + "." + part.Name
			all = append(all, part)
		}
	}
	return all
}

// applies reports whether the condition of one of the table's keys holds, if it has any.
func (keys Keys) applies(key Key) bool {
	if key.Condition == nil {
		return true
	}
	other, found := keys.lookUp(key.Condition.Key)
	return found && slices.Contains(key.Condition.Words, fmt.Sprint(other.Value())) != key.Condition.Unless
}

func (keys Keys) lookUp(dotted string) (Key, bool) {
	name, rest, isInner := cutName(dotted, keys.Names())
	index := slices.IndexFunc(keys, func(key Key) bool { return key.Name == name })
	if index < 0 {
		return Key{}, false
	}
	key := keys[index]
	switch {
	case !isInner:
		return key, key.Type != SectionType
	case key.Type == InlineType && key.isDefault():
		return Key{}, false
	default:
		return key.Parts.lookUp(rest)
	}
}

// cutName splits a dotted key after its first name. A name, such as "Mk. II", may have dots of its own, so this takes
// the longest of a table's names that fits. If none does, it cuts at the first dot.
func cutName(dotted string, names []string) (name, rest string, isInner bool) {
	name, _, _ = strings.Cut(dotted, ".")
	for _, each := range names {
		if len(each) > len(name) && strings.HasPrefix(dotted+".", each+".") {
			name = each
		}
	}
	rest, isInner = strings.CutPrefix(dotted[len(name):], ".")
	return name, rest, isInner
}

// Find returns a key by its dotted name. Its error names the nearest key that there is.
func (keys Keys) Find(dotted string) (Key, error) {
	key, found := keys.lookUp(dotted)
	if !found {
		nearest, _ := spelling.Nearest(dotted, keys.All().Names())
		return Key{}, &Error{Cause: fmt.Sprintf("unknown key %s: the nearest is %q", spelling.Quote(dotted), nearest)}
	}
	key.Name = dotted
	return key, nil
}

// Set changes the field of the key with a dotted name. See Key.Set.
func (keys Keys) Set(dotted string, value any) error {
	key, err := keys.Find(dotted)
	if err != nil {
		return err
	}
	return key.Set(value)
}

// Reset gives each key its default, if it has one.
func (keys Keys) Reset() {
	for _, key := range keys {
		if key.Type == SectionType {
			key.Parts.Reset()
		}
		if key.Default == nil {
			continue
		}
		if err := key.Set(key.Default); err != nil {
			panic(err) // The key's declaration is wrong.
		}
	}
}

// Set changes the key's field to a value of the kind that Value returns. It refuses a wrong type or a value out of
// range just as the reader of a file does, and then changes nothing. It does not compare the key with others: a check
// of the whole form does that.
//
// For an inline table, false removes it, and true adds it with the defaults of its parts if it is not there.
func (k Key) Set(value any) error {
	file := new(File)
	table := Table{file: file, place: new(place), values: map[string]any{k.Name: decoded(value)}}
	if k.Type != InlineType {
		k.read(table, k.Name)
		return file.err
	}
	wanted, ok := table.flag(k.Name)
	switch {
	case ok && !wanted:
		k.remove()
	case ok && k.isDefault():
		k.Parts.Reset()
	}
	return file.err
}

// decoded returns a value as the TOML decoder would have given it.
func decoded(value any) any {
	switch value := value.(type) {
	case int:
		return int64(value)
	case float64:
		// Numbers that come from JSON or from Key.Min and Key.Max are floats even when they are whole.
		if value == math.Trunc(value) && math.Abs(value) <= math.MaxInt32 {
			return int64(value)
		}
	case Range:
		return []any{int64(value[0]), int64(value[1])}
	case Grid:
		return value.String()
	}
	return value
}
