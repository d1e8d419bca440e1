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

// Vary changes a dotted key of a rule file to each of some values, which are TOML or bare words, with commas between them.
func Vary(text, key, values string) (variations []Variation, err error) {
	var list struct{ Values []any }
	if toml.Unmarshal([]byte("Values = ["+values+"]"), &list) != nil {
		list.Values = nil
		for word := range strings.SplitSeq(values, ",") {
			list.Values = append(list.Values, strings.TrimSpace(word))
		}
	}
	var file map[string]any
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return nil, fault.Invalid.Wrap(err)
	}
	path, table := strings.Split(strings.TrimSpace(key), "."), file
	for _, name := range path[:len(path)-1] {
		inner, isTable := table[name].(map[string]any)
		if !isTable {
			return nil, spelling.Unknown("table", name, slices.Sorted(maps.Keys(table)))
		}
		table = inner
	}
	for _, value := range list.Values {
		table[path[len(path)-1]] = value
		varied, err := toml.Marshal(file)
		if err != nil {
			return nil, fault.Invalid.Wrap(err)
		}
		variations = append(variations, Variation{Value: fmt.Sprint(value), Text: string(varied)})
	}
	return variations, nil
}

// Change is a dotted key that two rule files set differently. A value is empty where a file has none.
type Change struct{ Key, From, To string }

// Changes lists how one valid rule file differs from another, but for its name.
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
	var file map[string]any
	_ = toml.Unmarshal([]byte(text), &file) // It is valid.
	add("", file)
	return settings
}
