package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/text/spelling"
)

// rawGame is the tokens of one game, before its moves are played. It decides where the game ends.
type rawGame struct {
	rawTags
	tokens  []token
	size    int
	failure *Fault
	gaps    gaps

	moves     int    // in the main line
	garbled   bool   // one of those is a word that is no move
	depth     int    // of open variations
	lastLine  int    // of the latest token
	afterGap  bool   // the latest token was a blank line, or prose
	firstSign string // what follows the number of the first move, such as "."
	number    int    // the latest move number that is written like the first

	end token // the result or the ending, once there is one
	// trailing is the comments and numbers since the end and since any blank line. They may open the next game.
	trailing      []token
	blankSinceEnd bool
}

func (p *rawGame) ended() bool { return p.end.line > 0 }

func (p *rawGame) begun() bool {
	return p.moves > 0 || p.ended() || len(p.tags) > 0 || p.failure != nil
}

// endsBefore reports whether a token belongs to the next game.
func (p *rawGame) endsBefore(t token) bool {
	switch t.kind {
	case tagToken:
		return p.moves > 0 || p.ended() || p.repeatsHeading(t)
	case numberToken:
		return !p.ended() && p.depth == 0 && p.countsAgain(t)
	case moveToken, wordToken, faultToken:
		return p.ended() && !p.countsOnAfterEnd()
	}
	return false
}

// repeatsHeading reports whether a tag opens the next game, although this one has nothing but tags.
func (p *rawGame) repeatsHeading(t token) bool {
	i := tagIndex(p.tags, t.text)
	return i >= 0 && isKnownTag(t.text) && (p.afterGap || i == 0 && len(p.tags) > 1)
}

// countsAgain reports whether a number starts the count of moves from 1 again.
func (p *rawGame) countsAgain(t token) bool {
	if t.text != "1" || !t.isMoveNumber() || t.isEllipsis() || p.moves == 0 {
		return false
	}
	opensLine := t.line > p.lastLine
	// A number with no dot may be a time, unless it opens a line and is written like the game's other numbers.
	likeTheOthers := opensLine && p.number > 0 && t.value == p.firstSign
	if t.value != "." && t.value != ")" && !likeTheOthers {
		return false
	}
	switch p.number {
	case 0:
		// A word that is no move may be a title, and then the game must be refused whole.
		return !p.garbled && (p.moves > 1 || p.afterGap)
	case 1:
		// In Markdown, every line of a list may have the number 1.
		return p.moves > 1 && (p.afterGap || !opensLine)
	}
	return true
}

// countsOnAfterEnd reports whether the numbers go on after what seemed to end the game, such as "White wins".
func (p *rawGame) countsOnAfterEnd() bool {
	if len(p.trailing) == 0 {
		return false
	}
	last := p.trailing[len(p.trailing)-1]
	switch {
	case !last.isMoveNumber() || p.number == 0:
		return false
	case last.isEllipsis():
		return last.integer() == p.number && p.moves == 2*p.number-1
	}
	// After a result, the numbers may also count whole games, one to a line.
	countsMoves := p.end.kind == endingToken || p.moves <= 2*p.number
	return countsMoves && last.integer() == p.number+1
}

// handOver takes out what stands right before the next game's first token, and so belongs to that game.
func (p *rawGame) handOver(next token) (opening []token) {
	first := slices.IndexFunc(p.trailing, func(t token) bool { return p.blankSinceEnd || t.line == next.line })
	if first >= 0 {
		opening, p.trailing = p.trailing[first:], p.trailing[:first]
	}
	return opening
}

func (p *rawGame) keepTrailing() {
	p.keep(slices.DeleteFunc(p.trailing, is(numberToken))...)
	p.trailing = nil
}

func (p *rawGame) keep(tokens ...token) {
	if p.failure == nil {
		p.tokens = append(p.tokens, tokens...)
	}
}

func (p *rawGame) fail(line int, reason error) {
	if p.failure == nil {
		p.failure = &Fault{Line: line, Reason: reason}
		p.tokens = nil
	}
}

func (p *rawGame) add(t token) {
	p.size += max(len(t.source), len(t.text)+len(t.value))
	if p.size > MaxSize {
		p.fail(t.line, errTooLarge)
		p.trailing = nil
	}
	if p.moves > 0 && len(p.tags) == 0 && !p.ended() {
		p.gaps.note(t, p.depth)
	}
	switch {
	case t.kind == remarkToken:
		return
	case t.kind == faultToken:
		p.fail(t.line, errors.New(t.text))
	case t.kind == tagToken:
		p.addHeading(t)
	case p.ended():
		p.addAfterEnd(t)
	case t.kind != blankToken:
		p.addToMoves(t)
	}
	p.lastLine = t.line
	p.afterGap = t.kind == blankToken || t.kind == proseToken || t.kind == commentToken && p.afterGap
}

func (p *rawGame) addHeading(t token) {
	// Of what stands above the tags, only comments are a part of the game.
	if len(p.tags) == 0 {
		p.tokens = slices.DeleteFunc(p.tokens, func(t token) bool { return t.kind != commentToken })
	}
	p.depth = 0
	// A game that has failed needs only the tags that show where the next one begins.
	if p.failure != nil && !isKnownTag(t.text) {
		return
	}
	if p.failure != nil {
		t.value = ""
	}
	if err := p.addTag(t); err != nil {
		p.fail(t.line, err)
	}
}

func (p *rawGame) addToMoves(t token) {
	switch {
	case t.kind == openToken:
		p.depth++
	case t.kind == closeToken:
		p.depth = max(p.depth-1, 0)
	case p.depth > 0:
	case t.kind == moveToken, t.kind == wordToken:
		p.moves++
		p.garbled = p.garbled || t.kind == wordToken
	case t.kind == resultToken, t.kind == endingToken:
		p.end = t
	case t.isMoveNumber():
		p.noteNumber(t)
	}
	p.keep(t)
}

func (p *rawGame) addAfterEnd(t token) {
	switch {
	case t.kind == moveToken, t.kind == wordToken:
		end := cmp.Or(strings.TrimSpace(p.end.source), p.end.text)
		p.fail(p.end.line, fmt.Errorf("the moves go on after %s: put remarks in braces", spelling.Quote(end)))
		p.end, p.trailing = token{}, nil
	case t.kind == blankToken:
		p.keepTrailing()
		p.blankSinceEnd = true
	case t.kind == resultToken && p.end.kind == endingToken:
		p.end.kind = resultToken
		p.keep(t)
	case t.kind == commentToken && t.line == p.end.line:
		p.keep(t)
	case t.kind == commentToken, t.kind == numberToken:
		p.trailing = append(p.trailing, t)
	}
}

func (p *rawGame) noteNumber(t token) {
	if p.moves == 0 || p.number == 0 && t.value != "" {
		p.firstSign = t.value
		if t.isEllipsis() {
			p.firstSign = "."
		}
	}
	if t.value == p.firstSign && (p.moves == 0 || t.value != "" || t.line > p.lastLine) {
		p.number = t.integer()
	}
	if p.moves > 0 || !t.isEllipsis() || len(p.tokens) == 0 {
		return
	}
	// The list opens with the second player's move, as in "1... e5", so the first may be in the sentence above it.
	last := p.tokens[len(p.tokens)-1]
	if last.kind == proseToken && last.value != "" && strings.Contains(last.text, " ") {
		p.fail(last.line, fmt.Errorf("%s may be the first move: put it with the others", spelling.Quote(last.value)))
	}
}
