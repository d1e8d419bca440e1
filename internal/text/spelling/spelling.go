// Package spelling words the parts that many messages share, such as the complaint about an unknown name.
package spelling

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize/english"

	"quarrel/internal/fault"
)

// longestQuote is how many characters of a user's text a message repeats.
const longestQuote = 40

// Quote quotes a user's text for a message, cut short so that a huge input makes a small error.
func Quote(text string) string {
	letters := 0
	for i := range text {
		if letters == longestQuote {
			return strconv.Quote(text[:i] + "…")
		}
		letters++
	}
	return strconv.Quote(text)
}

// Nearest returns the valid name that is the fewest edits from word, and that number of edits.
func Nearest(word string, valid []string) (nearest string, edits int) {
	// The distance takes time in proportion to the word's length, so a huge word is cut short.
	word = strings.ToLower(word[:min(len(word), 4*longestQuote)])
	for i, name := range valid {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(name))
		if i == 0 || distance < edits {
			nearest, edits = name, distance
		}
	}
	return nearest, edits
}

// Unknown reports that word is no valid thing of its kind, and suggests the nearest that is.
func Unknown(kind, word string, valid []string) error {
	if len(valid) == 0 {
		return fault.Invalid.Errorf("unknown %s %s: there are none", kind, Quote(word))
	}
	nearest, edits := Nearest(word, valid)
	if edits <= 2 {
		return fault.Invalid.Errorf("unknown %s %s: did you mean %q?", kind, Quote(word), nearest)
	}
	return fault.Invalid.Errorf("unknown %s %s: the nearest is %q (valid: %s)",
		kind, Quote(word), nearest, strings.Join(valid, ", "))
}

// Counted words a number of things, such as "1 game" or "1200 plies". english.Plural would put commas in the number.
func Counted(n int, thing string) string {
	return fmt.Sprint(n, " ", english.PluralWord(n, thing, ""))
}
