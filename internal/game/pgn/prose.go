package pgn

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"quarrel/internal/text/spelling"
)

// People put titles above their moves, remarks below them, and labels between. This file takes those out. Where a word
// could be a mistyped move it is left in, to be refused: dropping it would hand every later move to the wrong side.

var (
	labels  = []string{"black", "white", "b", "w", "move", "moves", "turn"}
	endings = []string{"resign", "resigns", "resigned", "draw", "drawn", "win", "wins", "won", "end", "gg"}

	lettersAndDigits = regexp.MustCompile(`^(?i)[a-z]{0,2}\d.{0,3}[a-z].{0,4}$|^[a-z]{1,2}\d.{0,6}$`)
)

func (t token) isOneOf(words []string) bool {
	return slices.Contains(words, strings.ToLower(strings.Trim(t.text, ".:!")))
}

func (t token) isGarbledMove() bool {
	return t.kind == wordToken && lettersAndDigits.MatchString(t.text)
}

func is(kinds ...kind) func(token) bool {
	return func(t token) bool { return slices.Contains(kinds, t.kind) }
}

func count(tokens []token, k kind) (n int) {
	for _, t := range tokens {
		if t.kind == k {
			n++
		}
	}
	return n
}

// dropProse takes the words out of a line's tokens. opening says that the game has no move yet.
func dropProse(line []token, opening bool) []token {
	// A star before the words of a line is a bullet, and not a result.
	startsWithStar := len(line) > 1 && line[0].kind == resultToken && line[0].text == "*"
	if startsWithStar && !is(tagToken, commentToken)(line[1]) {
		line = line[1:]
	}
	if count(line, wordToken) == 0 {
		return line
	}
	if last := lastIndex(line, is(tagToken)); last >= 0 {
		tags := slices.DeleteFunc(slices.Clone(line[:last+1]), is(wordToken))
		return append(tags, dropProse(line[last+1:], true)...)
	}
	if opening {
		line = dropHeading(line)
	}
	if unlabeled := dropLabels(line); !isProse(unlabeled) {
		return dropRemark(unlabeled, opening)
	}
	// A result that closes a line of prose below the moves is theirs, as in "Black wins 0-1".
	if last := line[len(line)-1]; last.kind == resultToken && !opening && last.text != "*" {
		return append(asProse(line), last)
	}
	return asProse(line)
}

func lastIndex(tokens []token, wanted func(token) bool) int {
	for i, t := range slices.Backward(tokens) {
		if wanted(t) {
			return i
		}
	}
	return -1
}

// dropHeading drops the words before the moves in "Our game: f6 swap" or "Our game went 1. f6 swap".
func dropHeading(line []token) []token {
	first := slices.IndexFunc(line, is(moveToken))
	if first < 1 {
		return line
	}
	heading, rest := line[:first], line[first:]
	if count(heading, wordToken) == 0 || count(rest, moveToken) <= count(rest, wordToken) {
		return line
	}
	before := line[first-1]
	if before.kind == numberToken || strings.HasSuffix(before.text, ":") && count(rest, moveToken) > 1 {
		return rest
	}
	return line
}

// dropLabels drops words such as "Black:" that stand right before a move or its number.
func dropLabels(line []token) (kept []token) {
	for i, t := range line {
		beforeMove := i+1 < len(line) && is(moveToken, numberToken)(line[i+1])
		isLabel := beforeMove && t.kind == wordToken && t.isOneOf(labels)
		if !isLabel {
			kept = append(kept, t)
		}
	}
	return kept
}

// isProse reports whether a line is a sentence, and not a list of moves with a mistake in it.
func isProse(line []token) bool {
	first := slices.IndexFunc(line, is(wordToken, moveToken, resultToken))
	words, moves := count(line, wordToken), count(line, moveToken)
	if first < 0 || line[first].kind != wordToken {
		return false
	}
	numbered := first > 0 && line[first-1].kind == numberToken
	if words == 1 && (line[first].isGarbledMove() || line[first].isOneOf(endings)) {
		return false
	}
	return words > moves && (!numbered || moves == 0 && !line[first].isGarbledMove())
}

// asProse makes one token of a line of prose. Its comments stay.
func asProse(line []token) []token {
	prose := token{kind: proseToken, line: line[0].line}
	// A word that stands alone is as likely to be a mistyped move as a remark.
	loneWord := count(line[:min(len(line), 4)], wordToken) == 1
	var words []string
	for _, t := range line {
		if is(wordToken, moveToken, numberToken)(t) {
			words = append(words, t.text)
		}
		if t.kind == moveToken || t.isGarbledMove() || t.kind == wordToken && loneWord {
			prose.value = t.text
		}
	}
	prose.text = strings.Join(words, " ")
	kept := slices.DeleteFunc(line, func(t token) bool { return !is(commentToken, faultToken)(t) })
	return append(kept, prose)
}

// dropRemark drops the words that follow the last move or the result of a line.
func dropRemark(line []token, opening bool) []token {
	first := slices.IndexFunc(line, is(wordToken))
	if first < 0 {
		return line
	}
	if result := slices.IndexFunc(line[:first], is(resultToken)); result >= 0 {
		return line[:result+1]
	}
	moves, remark := count(line[:first], moveToken), line[first:]
	words := count(remark, wordToken)
	numbered := count(line[:first], numberToken) > 0
	switch {
	case count(remark, moveToken) > 0, remark[0].isGarbledMove(), words == 1 && !remark[0].isOneOf(endings):
		// It may be a mistyped move, so it stays, and will be refused.
		return line
	case words > 1 && (moves == 1 || moves > 0 && words >= moves && !opening) && !numbered:
		// As in "f7 was better", the move may be a part of the remark.
		move := line[slices.IndexFunc(line, is(moveToken))]
		return []token{{kind: faultToken, line: move.line, text: fmt.Sprintf(
			"%s may be a move or the start of a remark: put the remark in braces", spelling.Quote(move.text))}}
	}
	return slices.DeleteFunc(line, is(wordToken))
}
