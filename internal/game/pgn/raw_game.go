package pgn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/text/spelling"
)

// rawGame is the tokens of one game, before its moves are played.
type rawGame struct {
	tags    []Tag
	lines   []int // of the tags
	tokens  []token
	size    int
	failure *Fault
	moved   bool // it has a move
	ended   bool // it has a result
	endLine int  // of that result
	counted bool // its move numbers have gone past 1
}

func (p *rawGame) begun() bool { return p.moved || p.ended || len(p.tags) > 0 || p.failure != nil }

// endsBefore reports whether a token belongs to the next game.
func (p *rawGame) endsBefore(t token, depth int) bool {
	if t.kind == tagToken {
		repeated := slices.ContainsFunc(p.tags, func(tag Tag) bool { return strings.EqualFold(tag.Name, t.text) })
		return p.moved || p.ended || repeated
	}
	// Move numbers are not checked, but where a bare list counts from 1 again, another game begins.
	if t.kind == numberToken {
		return depth == 0 && p.counted && p.moved && len(p.tags) == 0 && t.text == "1" && t.value == "."
	}
	return p.ended && (t.kind == moveToken || t.kind == wordToken || t.kind == faultToken)
}

func (p *rawGame) fail(line int, reason error) {
	if p.failure == nil {
		p.failure = &Fault{Line: line, Reason: reason}
		p.tokens = nil
	}
}

func (p *rawGame) add(t token, depth int) {
	p.moved = p.moved || t.kind == moveToken || t.kind == wordToken
	p.size += len(t.text) + len(t.value) + 1
	switch {
	case t.kind == resultToken && depth > 0:
		return
	case t.kind == numberToken:
		p.noteNumber(t)
	case t.kind == faultToken:
		p.fail(t.line, errors.New(t.text))
	case t.kind == tagToken && len(p.tags) == MaxTags+len(leadingTags)+len(derivedTags):
		p.fail(t.line, errTooManyTags)
	case t.kind == tagToken:
		p.tags = append(p.tags, Tag{t.text, t.value})
		p.lines = append(p.lines, t.line)
		// What stands above the tags is no part of the game.
		p.tokens = nil
	case p.size > MaxSize:
		p.fail(t.line, errTooLarge)
	case p.failure == nil && (!p.ended || t.kind == commentToken && t.line == p.endLine):
		p.tokens = append(p.tokens, t)
	}
	if t.kind == resultToken && !p.ended {
		p.ended, p.endLine = true, t.line
	}
}

func (p *rawGame) noteNumber(t token) {
	p.counted = p.counted || t.text != "1" && t.value == "."
	if p.moved || t.value != "..." || len(p.tokens) == 0 {
		return
	}
	// The list opens with the second player's move, as in "1... e5", so the first may be in the sentence above it.
	if last := p.tokens[len(p.tokens)-1]; last.value != "" && strings.Contains(last.text, " ") {
		p.fail(last.line, fmt.Errorf("%s may be the first move: put it with the others", spelling.Quote(last.value)))
	}
}
