package rulefile

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// No rule is nested deeper than pieces.NAME.attack.range, so deeper keys need no place of their own.
const maxKeyDepth = 5

// place is where a key first stands.
type place struct {
	offset   int
	line     int
	textLine int // where the first line of its string value stands
}

type locator struct {
	text     string
	newlines []int
	places   map[string]place
}

func placeKey(path []string) string { return strings.Join(path, "\x00") }

// locateKeys indexes the keys of a file that is known to be valid TOML.
func locateKeys(text string) map[string]place {
	l := locator{text: text, places: map[string]place{}}
	for i := range len(text) {
		if text[i] == '\n' {
			l.newlines = append(l.newlines, i)
		}
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var table []string
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			l.keyValue(table, node)
		} else if node.Kind == unstable.Table || node.Kind == unstable.ArrayTable {
			table = l.key(nil, node)
		}
	}
	return l.places
}

func (l *locator) lineAt(offset int) int {
	before, _ := slices.BinarySearch(l.newlines, offset)
	return before + 1
}

func (l *locator) key(parent []string, node *unstable.Node) []string {
	path := slices.Clone(parent)
	for parts := node.Key(); parts.Next() && len(path) < maxKeyDepth; {
		path = append(path, string(parts.Node().Data))
		if _, seen := l.places[placeKey(path)]; !seen {
			offset := int(parts.Node().Raw.Offset)
			l.places[placeKey(path)] = place{offset: offset, line: l.lineAt(offset)}
		}
	}
	return path
}

func (l *locator) keyValue(parent []string, node *unstable.Node) {
	path := l.key(parent, node)
	value := node.Value()
	if value.Kind == unstable.String {
		at := l.places[placeKey(path)]
		at.textLine = at.line
		// TOML drops a line end that directly follows the opening quotes.
		if raw := l.text[value.Raw.Offset:]; strings.HasPrefix(raw, "\"\"\"\n") || strings.HasPrefix(raw, "'''\n") {
			at.textLine++
		}
		l.places[placeKey(path)] = at
	}
	if value.Kind == unstable.InlineTable {
		for children := value.Children(); children.Next(); {
			if child := children.Node(); child.Kind == unstable.KeyValue {
				l.keyValue(path, child)
			}
		}
	}
}
