package rulefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Describe puts a dotted key and its value in the rule editor's words, such as "Tank: Moves: Range" and "1–3".
// It fails for a key that is not there, and for a grid.
func (keys Keys) Describe(dotted string) (setting, value string, ok bool) {
	name, rest, isInner := cutName(dotted, keys.Names())
	index := slices.IndexFunc(keys, func(key Key) bool { return key.Name == name })
	if index < 0 {
		return "", "", false
	}
	key := keys[index]
	if !isInner {
		return cmp.Or(key.Label, key.Name), key.valueInWords(), key.Type != GridType && key.Type != SectionType
	}
	setting, value, ok = key.Parts.Describe(rest)
	if heading := cmp.Or(key.title, key.Label); heading != "" {
		setting = heading + ": " + setting
	}
	return setting, value, ok
}

func (k Key) valueInWords() string {
	switch value := k.Value().(type) {
	case bool:
		return k.switchInWords(value)
	case Range:
		if value[0] == value[1] {
			return fmt.Sprint(value[0])
		}
		return fmt.Sprintf("%d–%d", value[0], value[1])
	case string:
		if index := slices.Index(words(k.Choices), value); index >= 0 {
			return k.Choices[index].Label
		}
	}
	return fmt.Sprint(k.Value())
}

// switchInWords also words an inline table, whose value is whether the form has it.
func (k Key) switchInWords(isOn bool) string {
	switch {
	case !isOn:
		return "Off"
	case k.Type != InlineType:
		return "On"
	}
	parts := make([]string, len(k.Parts))
	for i, part := range k.Parts {
		parts[i] = part.valueInWords()
	}
	return strings.Join(parts, ", ")
}
