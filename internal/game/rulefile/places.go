package rulefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// place is where a key first stands in a file.
type place struct {
	offset   int
	line     int
	textLine int               // the line on which its string value starts
	inner    map[string]*place // the keys of its table
}

// locator finds the places of a file's keys, and counts them.
type locator struct {
	text     string
	newlines []int // their offsets
	keys     int
}

// locateKeys returns the place of the top-level table. It refuses a file with more than MaxKeys keys.
// It stops at a fault of syntax, and leaves that for the decoder to report.
func locateKeys(text string) (*place, error) {
	l := locator{text: text}
	for i := range len(text) {
		if text[i] == '\n' {
			l.newlines = append(l.newlines, i)
		}
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	top := new(place)
	table := top
	for parser.NextExpression() {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			l.keyValue(table, node)
		case unstable.Table, unstable.ArrayTable:
			table = l.key(top, node)
		}
		if l.keys > MaxKeys {
			return nil, &Error{Cause: fmt.Sprintf("the rule file has more than the limit of %d keys", MaxKeys)}
		}
	}
	return top, nil
}

func (l *locator) lineAt(offset int) int {
	before, _ := slices.BinarySearch(l.newlines, offset)
	return before + 1
}

// key follows the parts of a dotted key down from a table, and returns the place of the last.
func (l *locator) key(table *place, node *unstable.Node) *place {
	for parts := node.Key(); parts.Next(); {
		l.keys++
		name := string(parts.Node().Data)
		if table.inner == nil {
			table.inner = map[string]*place{}
		}
		if table.inner[name] == nil {
			offset := int(parts.Node().Raw.Offset)
			table.inner[name] = &place{offset: offset, line: l.lineAt(offset)}
		}
		table = table.inner[name]
	}
	return table
}

func (l *locator) keyValue(table *place, node *unstable.Node) {
	l.value(l.key(table, node), node.Value())
}

func (l *locator) value(at *place, value *unstable.Node) {
	switch value.Kind {
	case unstable.String:
		at.textLine = at.line
		// TOML drops a line end that directly follows the opening quotes.
		raw := l.text[value.Raw.Offset:]
		if strings.HasPrefix(raw, "\"\"\"\n") || strings.HasPrefix(raw, "'''\n") {
			at.textLine++
		}
	case unstable.InlineTable:
		for children := value.Children(); children.Next(); {
			l.keyValue(at, children.Node())
		}
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			// The decoder keeps track of a table or a list inside a list just as it does of a key.
			if item := items.Node(); item.Kind == unstable.InlineTable || item.Kind == unstable.Array {
				l.keys++
				l.value(new(place), item)
			}
		}
	}
}
