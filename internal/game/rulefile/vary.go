package rulefile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"quarrel/internal/fault"
	"quarrel/internal/text/spelling"
)

// Variation is a rule file with one setting changed.
type Variation struct{ Value, Text string }

// Vary changes a dotted key of a rule file to each of some values, which have commas between them and are TOML or
// bare words. It works on the text and checks nothing, so a wrong key or value gets the message that a file would.
func Vary(text, key, values string) (variations []Variation, err error) {
	file, err := decode(text)
	if err != nil {
		return nil, err
	}
	table, name, err := tableOf(file.values, strings.TrimSpace(key))
	if err != nil {
		return nil, err
	}
	for _, item := range splitList(values) {
		value := parseValue(item)
		table[name] = value
		varied, err := toml.Marshal(file.values)
		if err != nil {
			return nil, fault.Invalid.Wrap(err)
		}
		variations = append(variations, Variation{Value: labelOf(value, item), Text: string(varied)})
	}
	return variations, nil
}

// tableOf returns the table that a dotted key is in, and the key's name there.
func tableOf(table map[string]any, dotted string) (map[string]any, string, error) {
	names := slices.Sorted(maps.Keys(table))
	name, rest, isInner := cutName(dotted, names)
	if !isInner {
		return table, name, nil
	}
	inner, isTable := table[name].(map[string]any)
	if !isTable {
		return nil, "", spelling.Unknown("table", name, names)
	}
	return tableOf(inner, rest)
}

// splitList cuts a list at the commas that are not inside brackets or braces. It leaves out what is blank.
func splitList(values string) (items []string) {
	start, depth := 0, 0
	for i, c := range values {
		switch {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c == ',' && depth <= 0:
			items = append(items, strings.TrimSpace(values[start:i]))
			start = i + 1
		}
	}
	items = append(items, strings.TrimSpace(values[start:]))
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// parseValue reads one value by itself, so that a wrong one does not spoil its neighbors. What is not TOML is text.
func parseValue(item string) any {
	file, err := decode("value = " + item)
	if err != nil {
		return item
	}
	return file.values["value"]
}

// labelOf writes a table as the user did, and any other value without quotes or commas.
func labelOf(value any, item string) string {
	if _, isTable := value.(map[string]any); isTable {
		return item
	}
	return fmt.Sprint(value)
}

// Change is a dotted key that two rule files set differently. A value is empty where a file has none.
type Change struct{ Key, From, To string }

// Changes lists how one valid rule file differs from another, apart from its name.
func Changes(from, to string) (changes []Change) {
	before, after := settingsOf(from), settingsOf(to)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if before[key] != after[key] && key != "name" {
			changes = append(changes, Change{key, before[key], after[key]})
		}
	}
	return changes
}

func settingsOf(text string) map[string]string {
	settings := map[string]string{}
	var add func(prefix string, table map[string]any)
	add = func(prefix string, table map[string]any) {
		for name, value := range table {
			switch value := value.(type) {
			case map[string]any:
				add(prefix+name+".", value)
			case []any:
				settings[prefix+name] = strings.ReplaceAll(fmt.Sprint(value), " ", ", ")
			default:
				settings[prefix+name] = fmt.Sprint(value)
			}
		}
	}
	if file, err := decode(text); err == nil {
		add("", file.values)
	}
	return settings
}
