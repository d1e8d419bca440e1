// Package grid is the notation that rectangular boards share: names of cells, and ranks with runs of empty cells.
// Files and ranks count from 0, at the bottom left.
package grid

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
	"quarrel/internal/text/textfile"
)

// Empty is an empty cell in a rank.
const Empty = '.'

const (
	maxPositionLength = 4096
	maxRun            = 99
)

// Name names a cell, such as "c10".
func Name(file, rank int) string {
	if uint(file) < maxNamed && uint(rank) < maxNamed {
		return names[file][rank]
	}
	return spell(file, rank)
}

func spell(file, rank int) string { return string(rune('a'+file)) + strconv.Itoa(rank+1) }

// maxNamed covers the largest board.
const maxNamed = 16

// names are made once, since a list of moves needs hundreds.
var names = func() (all [maxNamed][maxNamed]string) {
	for file := range maxNamed {
		for rank := range maxNamed {
			all[file][rank] = spell(file, rank)
		}
	}
	return all
}()

// CutName reads a cell's name from the start of lower-case text.
func CutName(text string) (file, rank int, rest string, ok bool) {
	if len(text) < 2 || text[0] < 'a' || text[0] > 'z' || text[1] < '1' || text[1] > '9' {
		return 0, 0, "", false
	}
	number, rest := cutNumber(text[1:])
	return int(text[0] - 'a'), number - 1, rest, number <= maxRun
}

// cutNumber reads leading digits. Any number above maxRun comes out as just above it.
func cutNumber(text string) (number int, rest string) {
	for text != "" && text[0] >= '0' && text[0] <= '9' {
		number = min(number*10+int(text[0]-'0'), maxRun+1)
		text = text[1:]
	}
	return number, text
}

var dashes = strings.NewReplacer("–", "-", "—", "-", "−", "-", "‑", "-")

// Plain undoes what word processors do to notation, such as turning a hyphen into a dash.
func Plain(text string) string {
	// Nearly every move is plain already, and a replay reads millions.
	if !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return text
	}
	return dashes.Replace(strings.TrimSpace(textfile.Tidy(text)))
}

// Fields splits a position into its fields, and uses their names in its error.
func Fields(position string, names ...string) ([]string, error) {
	if len(position) > maxPositionLength {
		return nil, fmt.Errorf("longer than the limit of %d characters", maxPositionLength)
	}
	fields := strings.Fields(Plain(position))
	if len(fields) != len(names) {
		needed := strings.Join(names, ", ")
		return nil, fmt.Errorf("it needs %d fields (%s), and has %d", len(names), needed, len(fields))
	}
	return fields, nil
}

// ParseTurn reads the side to move.
func ParseTurn(field string) (game.Color, error) {
	for _, c := range game.Colors {
		if strings.EqualFold(field, c.Letter()) {
			return c, nil
		}
	}
	return game.Black, fmt.Errorf(`side to move: must be "b" or "w", not %s`, spelling.Quote(field))
}

// ParseRanks reads ranks such as "4/1b2", which run from the top down, into rows that are indexed by rank.
// The rows are of one length, and hold Empty or any other character but a digit.
func ParseRanks(field string) ([][]rune, error) {
	texts := strings.Split(field, "/")
	rows := make([][]rune, len(texts))
	top := len(texts) - 1
	for i, text := range texts {
		rank := top - i
		row, err := parseRank(text)
		if err != nil {
			return nil, fmt.Errorf("rank %d: %w", rank+1, err)
		}
		rows[rank] = row
		if len(row) != len(rows[top]) {
			return nil, fmt.Errorf("rank %d has %d cells, but rank %d has %d", rank+1, len(row), top+1, len(rows[top]))
		}
	}
	return rows, nil
}

func parseRank(text string) (row []rune, err error) {
	for text != "" {
		run, rest := cutNumber(text)
		switch digits := text[:len(text)-len(rest)]; {
		case digits == "":
			cell, size := utf8.DecodeRuneInString(text)
			row = append(row, cell)
			rest = text[size:]
		case run == 0 || run > maxRun:
			return nil, fmt.Errorf("%s is no possible run of empty cells", spelling.Quote(digits))
		default:
			row = append(row, slices.Repeat([]rune{Empty}, run)...)
		}
		text = rest
	}
	return row, nil
}

// FormatRanks writes what ParseRanks reads.
func FormatRanks(files, ranks int, cell func(file, rank int) byte) string {
	var out []byte
	run := 0 // the empty cells that are not written yet
	endRun := func() {
		if run > 0 {
			out = strconv.AppendInt(out, int64(run), 10)
			run = 0
		}
	}
	for rank := ranks - 1; rank >= 0; rank-- {
		for file := range files {
			c := cell(file, rank)
			if c == Empty {
				run++
				continue
			}
			endRun()
			out = append(out, c)
		}
		endRun()
		if rank > 0 {
			out = append(out, '/')
		}
	}
	return string(out)
}

// FileLabels writes the letters of the files, a given number of columns apart.
func FileLabels(files, pitch int) string {
	labels := make([]string, files)
	for file := range labels {
		labels[file] = string(rune('a' + file))
	}
	return strings.Join(labels, strings.Repeat(" ", pitch-1))
}
