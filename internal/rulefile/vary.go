package rulefile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"quarrel/internal/spelling"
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
		return nil, err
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
			return nil, err
		}
		variations = append(variations, Variation{Value: fmt.Sprint(value), Text: string(varied)})
	}
	return variations, nil
}
