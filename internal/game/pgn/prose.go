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
	return t.kind == wordToken && (lettersAndDigits.MatchString(t.text) || t.text == "0000")
}

// continued is the value of an aside that an earlier line has opened.
const continued = "continued"

// groupAsides makes one token of each pair of parentheses, so that their words do not count as the line's own.
// depth is the number of parentheses that earlier lines have left open.
func groupAsides(line []token, depth int) []token {
	if depth == 0 && count(line, openToken) == 0 {
		return line
	}
	var grouped []token
	for _, t := range line {
		if t.kind == tagToken {
			depth = 0
		}
		if depth == 0 && t.kind != openToken {
			grouped = append(grouped, t)
			continue
		}
		if depth == 0 {
			grouped = append(grouped, token{kind: asideToken, line: t.line})
		} else if len(grouped) == 0 {
			grouped = append(grouped, token{kind: asideToken, line: t.line, value: continued})
		}
		aside := &grouped[len(grouped)-1]
		aside.inner = append(aside.inner, t)
		switch t.kind {
		case openToken:
			depth++
		case closeToken:
			depth--
		}
	}
	return grouped
}

// dropProse takes the words out of a line's tokens. opening says that the game has no move yet.
func dropProse(line []token, opening bool) []token {
	// A star before the words of a line is a bullet, and not a result.
	startsWithStar := len(line) > 1 && line[0].kind == resultToken && line[0].text == "*"
	if startsWithStar && !is(tagToken, commentToken, asideToken)(line[1]) {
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
	if unlabeled := markEnding(dropLabels(line), opening); !isProse(unlabeled) {
		return dropRemark(unlabeled, opening)
	}
	// A result that closes a line of prose below the moves is theirs, as in "Black wins 0-1".
	if last := line[len(line)-1]; last.kind == resultToken && !opening && last.text != "*" {
		return append(asProse(line), last)
	}
	return asProse(line)
}

// dropHeading drops the words before the moves in "Our game: f6 swap" or "Our game went 1. f6 swap",
// and those that a wide gap parts from the moves.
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
	// One word before a gap may be a mistyped move in a table.
	gap := strings.Contains(rest[0].source, "  ") || strings.Contains(rest[0].source, "\t")
	setApart := gap && count(heading, wordToken) > 1 && !slices.ContainsFunc(heading, token.isGarbledMove)
	switch {
	case before.kind == numberToken && before.text == "1" && before.value == ".":
		return line[first-1:]
	case before.kind == numberToken:
		return rest
	case (setApart || strings.HasSuffix(before.text, ":")) && count(rest, moveToken) > 1:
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
	var kept, words []token
	for _, t := range line {
		if is(commentToken, faultToken)(t) || t.kind == asideToken && t.value == continued {
			kept = append(kept, t)
			continue
		}
		words = append(words, t)
		if t.kind == moveToken || t.isGarbledMove() || t.kind == wordToken && loneWord {
			prose.value = t.text
		}
	}
	prose.text = textOf(words)
	return append(kept, prose)
}

// dropRemark drops the words that follow the last move or the result of a line.
func dropRemark(line []token, opening bool) []token {
	first := slices.IndexFunc(line, is(wordToken))
	if first < 0 {
		return line
	}
	if result := slices.IndexFunc(line[:first], is(resultToken)); result >= 0 {
		comments := slices.DeleteFunc(line[result+1:], func(t token) bool { return t.kind != commentToken })
		return line[:result+1+len(comments)]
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
	dropped := token{kind: remarkToken, line: remark[0].line}
	// A number in a remark, as in "like game 1.", numbers no move.
	kept := slices.DeleteFunc(remark, is(wordToken, numberToken))
	return append(line[:first+len(kept)], dropped)
}
