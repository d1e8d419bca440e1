package rulefile

import (
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/text/spelling"
)

// The methods in this file each read one type of value from a table. They return false if the table does not name the
// key, or if its value is wrong, and in that case they report the fault.

func lookUp[T any](t Table, key, expected string) (T, bool) {
	raw, present := t.values[key]
	value, ok := raw.(T)
	if present && !ok {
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
	case float64:
		// Without its point, 5.0 would look like the whole number that it is not.
		text := strings.ToLower(fmt.Sprint(value))
		if strings.Trim(text, "-0123456789") == "" {
			text += ".0"
		}
		return text
	default:
		return fmt.Sprint(value)
	}
}

func (t Table) text(key string) (string, bool) { return lookUp[string](t, key, "text in quotes") }

// words reads a text, with single spaces between its words and none around them.
func (t Table) words(key string) (string, bool) {
	text, ok := t.text(key)
	return strings.Join(strings.Fields(text), " "), ok
}

func (t Table) flag(key string) (value, ok bool) { return lookUp[bool](t, key, "true or false") }

func (t Table) wholeNumber(key string, low, high int) (int, bool) {
	value, ok := lookUp[int64](t, key, "a whole number")
	if ok && (value < int64(low) || value > int64(high)) {
		t.Fail(key, "must be from %d to %d, not %d", low, high, value)
		return 0, false
	}
	return int(value), ok
}

func (t Table) number(key string, low, high float64) (float64, bool) {
	whole, ok := t.values[key].(int64)
	value := float64(whole)
	if !ok {
		value, ok = lookUp[float64](t, key, "a number")
	}
	inRange := value >= low && value <= high // false for NaN
	if ok && !inRange {
		t.Fail(key, "must be from %g to %g, not %g", low, high, value)
		return 0, false
	}
	return value, ok
}

// Word reads one of the given words, and returns its index.
func (t Table) Word(key string, words []string) (int, bool) {
	word, ok := t.text(key)
	if !ok {
		return 0, false
	}
	index := slices.Index(words, strings.ToLower(strings.TrimSpace(word)))
	if index < 0 {
		t.Fail(key, "%v", spelling.Unknown("value", word, words))
		return 0, false
	}
	return index, true
}

// letter reads a letter in either case, and returns its capital.
func (t Table) letter(key string) (byte, bool) {
	letter, ok := t.text(key)
	if !ok {
		return 0, false
	}
	capital := strings.ToUpper(letter)
	if len(letter) != 1 || capital < "A" || capital > "Z" {
		t.Fail(key, "must be one letter from A to Z, not %s", spelling.Quote(letter))
		return 0, false
	}
	return capital[0], true
}

func (t Table) pair(key string) (first, second int64, ok bool) {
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

func (t Table) distances(key string, low, high int) (Range, bool) {
	nearest, farthest, ok := t.pair(key)
	if !ok {
		return Range{}, false
	}
	switch {
	case nearest < int64(low):
		t.Fail(key, "starts at %d, and must start at %d or more", nearest, low)
	case nearest > farthest:
		t.Fail(key, "[%d, %d] is reversed: the nearest distance comes first", nearest, farthest)
	case farthest > int64(high):
		t.Fail(key, "%d is above the limit of %d", farthest, high)
	default:
		return Range{int(nearest), int(farthest)}, true
	}
	return Range{}, false
}

// row is one line of a grid, with a character for each tile.
type row struct {
	tiles []rune
	line  int
}

// rows reads the lines of a grid, from the top down. Spaces and blank lines mean nothing.
func (t Table) rows(key string) (rows []row, ok bool) {
	text, ok := t.text(key)
	line := t.placeOf(key).textLine
	for content := range strings.Lines(text) {
		if tiles := strings.Join(strings.Fields(content), ""); tiles != "" {
			rows = append(rows, row{tiles: []rune(tiles), line: line})
		}
		line++
	}
	return rows, ok
}

// usualWidth is the width that most rows have, so that the odd row is blamed even if it comes first.
func usualWidth(rows []row) (width int) {
	counts := map[int]int{}
	for _, row := range rows {
		counts[len(row.tiles)]++
		if counts[len(row.tiles)] > counts[width] {
			width = len(row.tiles)
		}
	}
	return width
}

func (t Table) grid(key string) (Grid, bool) {
	rows, ok := t.rows(key)
	grid := make(Grid, len(rows))
	width := usualWidth(rows)
	for i, row := range rows {
		rank := len(rows) - 1 - i
		if len(row.tiles) != width {
			tiles := spelling.Counted(len(row.tiles), "tile")
			t.FailRank(key, rank, "this row has %s, but others have %d", tiles, width)
			return nil, false
		}
		grid[rank] = row.tiles
	}
	return grid, ok
}
