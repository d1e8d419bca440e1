package rulefile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"quarrel/internal/text/spelling"
)

// Table is one table of a parsed rule file. Faults are reported on it, so that they get a key and a line.
type Table struct {
	file   *File
	prefix string // its dotted key, with a dot at the end; empty for the top level
	place  *place
	values map[string]any
}

// Has reports whether the table names the key.
func (t Table) Has(key string) bool {
	_, ok := t.values[key]
	return ok
}

// Names lists the table's keys in the order of the file.
func (t Table) Names() []string {
	return slices.SortedFunc(maps.Keys(t.values), func(a, b string) int {
		return cmp.Compare(t.placeOf(a).offset, t.placeOf(b).offset)
	})
}

// Sub returns the table under the key, which is empty if there is none.
func (t Table) Sub(key string) Table {
	values, _ := lookUp[map[string]any](t, key, "a table")
	return Table{file: t.file, prefix: t.prefix + key + ".", place: t.placeOf(key), values: values}
}

// placeOf gives a key that the file does not name the line of its table.
func (t Table) placeOf(key string) *place {
	if at := t.place.inner[key]; at != nil {
		return at
	}
	return &place{line: t.place.line}
}

// Fail reports a fault at the key's line or, if the file does not name the key, at its table's.
func (t Table) Fail(key, format string, args ...any) {
	t.failAt(t.placeOf(key).line, t.prefix+key, fmt.Sprintf(format, args...))
}

// FailRank reports a fault at the line of one rank of a grid. If the file does not name the key, it is like Fail.
func (t Table) FailRank(key string, rank int, format string, args ...any) {
	line := t.placeOf(key).line
	if rows, _ := t.rows(key); rank < len(rows) {
		line = rows[len(rows)-1-rank].line
	}
	t.failAt(line, t.prefix+key, fmt.Sprintf(format, args...))
}

func (t Table) failAt(line int, key, cause string) {
	if t.file.err == nil {
		t.file.err = &Error{Line: line, Key: key, Cause: cause}
	}
}

// Allow refuses every key but these.
func (t Table) Allow(keys []string) {
	for _, key := range t.Names() {
		if !slices.Contains(keys, key) {
			t.failAt(t.placeOf(key).line, strings.TrimSuffix(t.prefix, "."), spelling.Unknown("key", key, keys).Error())
			return
		}
	}
}

// read sets the fields of the keys that the table names, and then checks each key's condition.
func (t Table) read(keys Keys) {
	for _, key := range keys {
		key.read(t, key.Name)
	}
	for _, key := range keys {
		if !keys.applies(key) && !key.isDefault() {
			const refusal = "is %s, but %s: write %s = %s"
			t.Fail(key.Name, refusal, valueText(key.Value()), key.Condition.reason, key.Name, valueText(key.Default))
		}
	}
}
