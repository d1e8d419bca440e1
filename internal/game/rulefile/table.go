package rulefile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"quarrel/internal/text/spelling"
)

// Table is one table of a rule file. Its readers leave the target alone where the key is absent,
// which is how a file merges into its base. They report whether they set it.
type Table struct {
	file   *File
	path   []string
	values map[string]any
}

func (t Table) pathTo(key string) []string { return append(slices.Clone(t.path), key) }

// Has reports whether the table names the key.
func (t Table) Has(key string) bool {
	_, ok := t.values[key]
	return ok
}

// Keys lists the table's keys in the order of the file.
func (t Table) Keys() []string {
	offsets := make(map[string]int, len(t.values))
	for key := range t.values {
		offsets[key] = t.file.places[placeKey(t.pathTo(key))].offset
	}
	return slices.SortedFunc(maps.Keys(t.values), func(a, b string) int { return cmp.Compare(offsets[a], offsets[b]) })
}

// Fail reports a fault at the key's line or, if the file does not name the key, at its table's.
func (t Table) Fail(key, format string, args ...any) {
	t.failAt(t.line(key), t.pathTo(key), fmt.Sprintf(format, args...))
}

// FailRow reports a fault in one row of a grid.
func (t Table) FailRow(key string, row Row, format string, args ...any) {
	t.failAt(row.line, t.pathTo(key), fmt.Sprintf(format, args...))
}

func (t Table) line(key string) int {
	for path := t.pathTo(key); len(path) > 0; path = path[:len(path)-1] {
		if at, ok := t.file.places[placeKey(path)]; ok {
			return at.line
		}
	}
	return 0
}

func (t Table) failAt(line int, path []string, cause string) {
	if t.file.err == nil {
		t.file.err = &Error{Line: line, Key: strings.Join(path, "."), Cause: cause}
	}
}

// Allow refuses every key but these.
func (t Table) Allow(keys ...string) {
	for _, key := range t.Keys() {
		if !slices.Contains(keys, key) {
			t.failAt(t.line(key), t.path, spelling.Unknown("key", key, keys).Error())
			return
		}
	}
}

func lookUp[T any](t Table, key, expected string) (value T, ok bool) {
	raw, present := t.values[key]
	if value, ok = raw.(T); present && !ok {
		t.Fail(key, "must be %s, not %s", expected, describe(raw))
	}
	return value, ok
}

func describe(value any) string {
	switch value := value.(type) {
	case string:
		return "the text " + spelling.Quote(value)
	case []any:
		return "a list"
	case map[string]any:
		return "a table"
	default:
		return fmt.Sprint(value)
	}
}

func read[T any](t Table, key, expected string, target *T) bool {
	value, ok := lookUp[T](t, key, expected)
	if ok {
		*target = value
	}
	return ok
}

// Sub returns the table under the key, which is empty if there is none.
func (t Table) Sub(key string) Table {
	values, _ := lookUp[map[string]any](t, key, "a table")
	return Table{file: t.file, path: t.pathTo(key), values: values}
}

// String reads text.
func (t Table) String(key string, target *string) bool { return read(t, key, "text in quotes", target) }

// Bool reads a flag.
func (t Table) Bool(key string, target *bool) bool { return read(t, key, "true or false", target) }

// Int reads a whole number from low to high.
func (t Table) Int(key string, target *int, low, high int) bool {
	value, ok := lookUp[int64](t, key, "a whole number")
	if ok && (value < int64(low) || value > int64(high)) {
		t.Fail(key, "must be from %d to %d, not %d", low, high, value)
		return false
	}
	if ok {
		*target = int(value)
	}
	return ok
}

// Float reads a number from low to high.
func (t Table) Float(key string, target *float64, low, high float64) bool {
	whole, ok := t.values[key].(int64)
	value := float64(whole)
	if !ok && !read(t, key, "a number", &value) {
		return false
	}
	if value >= low && value <= high {
		*target = value
		return true
	}
	t.Fail(key, "must be from %g to %g, not %g", low, high, value)
	return false
}

// Choice reads one of the given words, and returns its index or -1.
func (t Table) Choice(key string, words []string) int {
	var word string
	if !t.String(key, &word) {
		return -1
	}
	index := slices.Index(words, strings.ToLower(strings.TrimSpace(word)))
	if index < 0 {
		t.Fail(key, "%v", spelling.Unknown("value", word, words))
	}
	return index
}

// Pair reads a list of two whole numbers.
func (t Table) Pair(key string) (first, second int64, ok bool) {
	const expected = "two whole numbers, such as [1, 3]"
	list, ok := lookUp[[]any](t, key, expected)
	if !ok {
		return 0, 0, false
	}
	if len(list) == 2 {
		first, firstOK := list[0].(int64)
		second, secondOK := list[1].(int64)
		if firstOK && secondOK {
			return first, second, true
		}
	}
	t.Fail(key, "must be %s", expected)
	return 0, 0, false
}

// Row is one line of a grid, with a character for each cell.
type Row struct {
	Cells []rune
	line  int
}

// Grid reads text as rows of cells, from the top down. Spaces and blank lines mean nothing.
func (t Table) Grid(key string) (rows []Row, ok bool) {
	var text string
	if !t.String(key, &text) {
		return nil, false
	}
	line := t.file.places[placeKey(t.pathTo(key))].textLine
	for content := range strings.Lines(text) {
		if cells := strings.Join(strings.Fields(content), ""); cells != "" {
			rows = append(rows, Row{Cells: []rune(cells), line: line})
		}
		line++
	}
	return rows, true
}
