package pgn

import (
	"slices"
	"strings"
)

type kind uint8

const (
	wordToken kind = iota // anything that is none of the others
	moveToken
	numberToken
	resultToken
	endingToken // words such as "White resigns"
	glyphToken
	commentToken
	openToken
	closeToken
	tagToken
	blankToken  // a blank line
	proseToken  // a whole line of words
	remarkToken // stands for the words that were dropped after a line's moves
	asideToken  // all that one line has within parentheses, from the opening one to the closing one
	faultToken
)

type token struct {
	kind kind
	line int
	text string
	// value is a tag's value, or the signs after a number, or who resigns or wins in an ending.
	// For prose, it is a word that may have been meant as a move.
	value string
	// source is the token as it was written, with all that stands between it and the token before.
	source string
	inner  []token // of an aside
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

func lastIndex(tokens []token, wanted func(token) bool) int {
	for i, t := range slices.Backward(tokens) {
		if wanted(t) {
			return i
		}
	}
	return -1
}

// isNullMove reports whether the token is one of the ways in which other programs write a pass.
func (t token) isNullMove() bool {
	return t.kind == wordToken && isNullMove(strings.TrimRight(t.text, "!?."))
}

func isNullMove(word string) bool {
	return word == "--" || word == "0000" || strings.EqualFold(word, "Z0")
}

// textOf gives tokens back as the text of a comment.
func textOf(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.line != tokens[i-1].line {
			text.WriteString(" ")
		}
		switch t.kind {
		case commentToken:
			text.WriteString(" " + t.text + " ")
		case asideToken:
			text.WriteString(" " + textOf(t.inner))
		default:
			text.WriteString(t.source)
		}
	}
	return oneLine(text.String())
}
