package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// A pattern is a block of 3×3 octagons, seen so that the player joins the bottom and the top. For White, the board is
// mirrored along its diagonal. A pattern is a number in base 3, with a digit for each octagon: empty, own or enemy.
// The center's digit is the highest, so the pattern around an empty octagon is below Rings.
const (
	// Rings is the number of patterns of the eight neighbors.
	Rings  = 6561
	blocks = 3 * Rings
	center = 8
)

// The digits of a pattern.
const (
	emptyDigit = iota
	ownDigit
	enemyDigit
)

// around lists the steps in file and rank to each digit's octagon.
var around = [9][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}, {0, 0}}

var powers = [9]int{1, 3, 9, 27, 81, 243, 729, 2187, Rings}

func digit(pattern, place int) int { return pattern / powers[place] % 3 }

func placeOf(file, rank int) int { return slices.Index(around[:], [2]int{file, rank}) }

// view holds what a color needs to read patterns off a board.
type view struct {
	digits [3][64]uint16   // by row of the block, and its six bits
	steps  [16]rules.Point // from the center to each digit's octagon
}

var views = func() (views [2]view) {
	for _, c := range game.Colors {
		for place, step := range around {
			file, rank := step[c], step[c.Other()]
			views[c].steps[place] = rules.Point(rank*rules.Stride + file)
			for bits := range 64 {
				switch owner := bits >> (2 * (file + 1)) & 3; owner {
				case int(c) + 1:
					views[c].digits[rank+1][bits] += uint16(powers[place] * ownDigit)
				case int(c.Other()) + 1:
					views[c].digits[rank+1][bits] += uint16(powers[place] * enemyDigit)
				}
			}
		}
	}
	return views
}()

// patternAt reads the block whose lower left octagon is in a row, at a shift.
func (b *board) patternAt(v *view, row, shift uint) uint16 {
	row, shift = row%tileRows, shift%64
	return v.digits[0][b.rows[row]>>shift&63] +
		v.digits[1][b.rows[row+1]>>shift&63] +
		v.digits[2][b.rows[row+2]>>shift&63]
}

func (b *board) pattern(v *view, p rules.Point) uint16 {
	return b.patternAt(v, uint(p>>4)+border-1, 2*(uint(p&15)+border-1))
}

// mirrors lists, for each of the board's four symmetries, where each digit's octagon goes.
var mirrors = func() (all [4][9]int) {
	for i, flip := range [4][2]int{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		for place, step := range around {
			all[i][place] = placeOf(step[0]*flip[0], step[1]*flip[1])
		}
	}
	return all
}()

// standardForm returns the least of the mirror images of a pattern with one marked place.
// Training uses it, so that mirror images share one weight.
func standardForm(pattern, place int) (leastPattern, leastPlace int) {
	leastPattern, leastPlace = pattern, place
	var digits [9]int
	for from := range digits {
		digits[from] = pattern % 3
		pattern /= 3
	}
	for m := 1; m < len(mirrors); m++ {
		image := 0
		for from, to := range &mirrors[m] {
			image += digits[from] * powers[to]
		}
		if to := mirrors[m][place]; image < leastPattern || image == leastPattern && to < leastPlace {
			leastPattern, leastPlace = image, to
		}
	}
	return leastPattern, leastPlace
}

// Learned is a list of numbers that the training program found.
type Learned []int16

// ParseLearned reads what String writes.
func ParseLearned(text string, length int) (Learned, error) {
	numbers := make(Learned, length)
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		indexText, valueText, _ := strings.Cut(strings.TrimSpace(line), " ")
		index, indexErr := strconv.Atoi(indexText)
		value, valueErr := strconv.ParseInt(valueText, 10, 16)
		if indexErr != nil || valueErr != nil || index < 0 || index >= length {
			return nil, fmt.Errorf("not an index and a value: %q", line)
		}
		numbers[index] = int16(value)
	}
	return numbers, nil
}

// String writes a line with the index and value of each number but 0.
func (l Learned) String() string {
	var out strings.Builder
	for index, value := range l {
		if value != 0 {
			fmt.Fprintln(&out, index, value)
		}
	}
	return out.String()
}

func embedded(text string, length int) Learned {
	numbers, err := ParseLearned(text, length)
	if err != nil {
		panic(err)
	}
	return numbers
}

// LogitUnit is the number of units of a learned weight in a natural logarithm.
const LogitUnit = 32

// expTable holds e^(-i/LogitUnit). It is built by multiplying, which rounds alike on every processor.
var expTable = func() (table [512]float32) {
	value := 1.0
	for i := range table {
		table[i] = float32(value)
		value *= 0.9692332344763441
	}
	return table
}()

// expMinus is e^(-by/LogitUnit).
func expMinus(by int) float32 { return expTable[min(by, len(expTable)-1)] }
