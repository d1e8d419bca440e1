package pgn

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

// movetext plays a game's tokens.
type movetext struct {
	tokens  []token // those that are left
	result  game.Result
	refused string // the word that could not be played, if any
}

// branch is a line of play that is being read.
type branch struct {
	state    game.State
	ply      int // at which it begins
	depth    int // of nested variations
	moves    []Move
	comments []string // since the last move
	prose    []token  // since the last move
	preface  string
}

// closeComments gives the comments so far to the last move, or makes them the preface.
func (b *branch) closeComments() {
	if text := oneLine(strings.Join(b.comments, " ")); len(b.moves) > 0 {
		b.moves[len(b.moves)-1].Comment = text
	} else {
		b.preface = text
	}
	b.comments, b.prose = nil, nil
}

// mainLine reads all of the tokens.
func (m *movetext) mainLine(start game.State) (*branch, *Fault) {
	b := &branch{state: start, moves: []Move{}}
	closedAt, failure := m.read(b)
	if closedAt > 0 {
		return nil, &Fault{Line: closedAt, Reason: errors.New(`")" closes no variation`)}
	}
	return b, failure
}

// read plays a branch to the end of the tokens, or to its closing bracket, whose line it returns.
func (m *movetext) read(b *branch) (closedAt int, failure *Fault) {
	defer b.closeComments()
	for len(m.tokens) > 0 && failure == nil {
		t := m.tokens[0]
		m.tokens = m.tokens[1:]
		switch t.kind {
		case moveToken, wordToken:
			failure = m.play(b, t)
		case openToken:
			failure = m.readVariation(b, t)
		case closeToken:
			return t.line, nil
		case commentToken:
			b.comments = append(b.comments, t.text)
		case resultToken:
			m.result = resultSpellings[t.text]
		case proseToken:
			if b.ply+len(b.moves) > 0 {
				b.prose = append(b.prose, t)
			}
		case glyphToken:
			if glyph, _ := strconv.Atoi(t.text); len(b.moves) > 0 {
				last := &b.moves[len(b.moves)-1]
				last.Glyphs = append(last.Glyphs, glyph)
			}
		}
	}
	return 0, failure
}

func (m *movetext) play(b *branch, t token) *Fault {
	// Prose between two moves becomes a comment, unless one of its words may have been meant as a move.
	for _, prose := range b.prose {
		if prose.value != "" {
			return &Fault{Line: prose.line, Reason: fmt.Errorf(
				"%s stands among the moves, and cannot be read as one: put remarks in braces",
				spelling.Quote(prose.value))}
		}
		b.comments = append(b.comments, prose.text)
	}
	b.closeComments()
	ply := b.ply + len(b.moves)
	if ply == game.MaxPlies {
		return &Fault{Line: t.line, Reason: errTooLong}
	}
	next, err := b.state.Play(t.text)
	if err != nil {
		m.refused = t.text
		return &Fault{Line: t.line, Reason: moveError(ply, t.text, err)}
	}
	b.state = next
	b.moves = append(b.moves, Move{Move: next.Last().Move})
	return nil
}

func (m *movetext) readVariation(b *branch, opening token) *Fault {
	fail := func(reason error) *Fault { return &Fault{Line: opening.line, Reason: reason} }
	if b.depth == MaxNesting {
		return fail(errTooDeep)
	}
	last := len(b.moves) - 1
	variation := &branch{state: b.state, ply: b.ply + max(last, 0), depth: b.depth + 1}
	if last >= 0 {
		variation.state = b.state.Previous()
	}
	closedAt, failure := m.read(variation)
	switch {
	case failure != nil:
		return failure
	case closedAt == 0:
		return fail(errors.New(`a variation opens with "(" and is never closed`))
	case len(variation.moves) == 0:
		b.comments = append(b.comments, variation.preface)
	case last < 0:
		return fail(errors.New("a variation must follow the move that it replaces"))
	default:
		variation.moves[0].Preface = variation.preface
		b.moves[last].Variations = append(b.moves[last].Variations, variation.moves)
	}
	return nil
}
