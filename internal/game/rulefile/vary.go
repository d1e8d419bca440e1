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
	path := strings.Split(strings.TrimSpace(key), ".")
	table := file.values
	for _, name := range path[:len(path)-1] {
		inner, isTable := table[name].(map[string]any)
		if !isTable {
			return nil, spelling.Unknown("table", name, slices.Sorted(maps.Keys(table)))
		}
		table = inner
	}
	for _, value := range parseList(values) {
		table[path[len(path)-1]] = value
		varied, err := toml.Marshal(file.values)
		if err != nil {
			return nil, fault.Invalid.Wrap(err)
		}
		variations = append(variations, Variation{Value: fmt.Sprint(value), Text: string(varied)})
	}
	return variations, nil
}

func parseList(values string) (list []any) {
	if file, err := decode("values = [" + values + "]"); err == nil {
		list, _ = file.values["values"].([]any)
		return list
	}
	for word := range strings.SplitSeq(values, ",") {
		list = append(list, strings.TrimSpace(word))
	}
	return list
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
