package pgn

import (
	"errors"
	"fmt"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

// movetext plays a game's tokens.
type movetext struct {
	tokens   []token // those that are left
	result   token   // as the moves end, if they do
	ending   token   // likewise
	warnings []*Fault
}

// branch is a line of play that is being read.
type branch struct {
	state    game.State
	ply      int // at which it begins
	depth    int // of nested variations
	moves    []Move
	numbers  []moveNumber
	number   token    // since the last move, if there is one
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

// closeNumber gives the latest number to the move that comes next.
func (b *branch) closeNumber() {
	if b.number.isMoveNumber() {
		number := moveNumber{b.number, b.number.integer(), b.ply + len(b.moves), b.state.Turn()}
		b.numbers = append(b.numbers, number)
	}
	b.number = token{}
}

// mainLine reads all of the tokens.
func (m *movetext) mainLine(start game.State) (*branch, *Fault) {
	b := &branch{state: start, moves: []Move{}}
	closedAt, failure := m.read(b)
	if closedAt > 0 {
		return nil, &Fault{Line: closedAt, Reason: errors.New(`")" closes no variation`)}
	}
	if failure != nil {
		return nil, failure
	}
	lastPly := len(b.moves) - 1
	if len(b.numbers) > 0 {
		// A resignation may have a number too.
		lastPly = max(lastPly, b.numbers[len(b.numbers)-1].ply)
	}
	if warning := lateStart(b.numbers, start); warning != nil {
		m.warnings = append(m.warnings, warning)
	}
	warning, failure := checkNumbers(b.numbers, 0, lastPly)
	if warning != nil {
		m.warnings = append(m.warnings, warning)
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
		case numberToken:
			if t.isMoveNumber() {
				b.number = t
			}
		case openToken:
			failure = m.readParentheses(b, t)
		case closeToken:
			return t.line, nil
		case commentToken:
			b.comments = append(b.comments, t.text)
		case resultToken:
			if b.depth == 0 {
				m.result = t
			}
		case endingToken:
			m.end(b, t)
		case proseToken:
			if b.ply+len(b.moves) > 0 {
				b.prose = append(b.prose, t)
			}
		case glyphToken:
			if len(b.moves) > 0 {
				last := &b.moves[len(b.moves)-1]
				last.Glyphs = append(last.Glyphs, t.integer())
			}
		}
	}
	return 0, failure
}

func (m *movetext) end(b *branch, ending token) {
	m.ending = ending
	if ending.value == "" {
		b.closeNumber()
	}
	// Words that say more than the outcome does are kept.
	if !outcomeOf(ending, b.state).Over() || strings.Contains(ending.source, "time") {
		b.comments = append(b.comments, ending.source)
	}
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
	b.closeNumber()
	ply := b.ply + len(b.moves)
	if ply == game.MaxPlies {
		return &Fault{Line: t.line, Reason: errTooLong}
	}
	next, err := b.state.Play(t.text)
	switch {
	case err == nil:
		b.state = next
		b.moves = append(b.moves, Move{Move: next.Last().Move})
		return nil
	case t.isNullMove():
		err = fmt.Errorf("this is a null move, and a player of %s cannot pass", b.state.Rules().Game().Title())
	case t.kind == wordToken && !t.isGarbledMove():
		err = fmt.Errorf("%w; put a title on a line of its own, and a remark in braces", err)
	}
	return &Fault{Line: t.line, Reason: moveError(ply, t.text, err)}
}

// readParentheses reads a variation, or a comment if the parentheses hold anything that cannot be played.
func (m *movetext) readParentheses(b *branch, opening token) *Fault {
	inside, closed := m.enclosed()
	switch {
	case b.depth == MaxNesting:
		return &Fault{Line: opening.line, Reason: errTooDeep}
	case !closed:
		return &Fault{Line: opening.line, Reason: errors.New(`a variation opens with "(" and is never closed`)}
	case inside.words == 0 && inside.nullMoves == 0 && (inside.moves > 0 || inside.signs == 0):
		return m.readVariation(b, opening)
	}
	text := textOf(m.tokens[:inside.length])
	if inside.words == 0 && inside.nullMoves > 0 {
		text = "Variation with a null move: " + text
		reason := errors.New("a variation has a null move, which cannot be played, so it is kept as a comment")
		m.warnings = append(m.warnings, &Fault{Line: opening.line, Reason: reason})
	}
	b.comments = append(b.comments, text)
	m.tokens = m.tokens[inside.length+1:]
	return nil
}

// contents counts what stands within a pair of parentheses, and not within a deeper pair.
type contents struct {
	length                         int // of all the tokens, deeper ones included
	moves, nullMoves, words, signs int
}

func (m *movetext) enclosed() (inside contents, closed bool) {
	depth := 0
	for i, t := range m.tokens {
		switch {
		case t.kind == openToken:
			depth++
		case t.kind == closeToken && depth == 0:
			inside.length = i
			return inside, true
		case t.kind == closeToken:
			depth--
		case depth > 0:
		case t.kind == moveToken:
			inside.moves++
		case t.isNullMove():
			inside.nullMoves++
		case t.kind == wordToken:
			inside.words++
		case t.kind == resultToken, t.kind == glyphToken:
			inside.signs++
		}
	}
	return inside, false
}

func (m *movetext) readVariation(b *branch, opening token) *Fault {
	last := len(b.moves) - 1
	variation := &branch{state: b.state, ply: b.ply + max(last, 0), depth: b.depth + 1}
	if last >= 0 {
		variation.state = b.state.Previous()
	}
	_, failure := m.read(variation)
	switch {
	case failure != nil:
		return failure
	case len(variation.moves) == 0:
		b.comments = append(b.comments, variation.preface)
		return nil
	case last < 0:
		return &Fault{Line: opening.line, Reason: errors.New("a variation must follow the move that it replaces")}
	}
	variation.moves[0].Preface = variation.preface
	b.moves[last].Variations = append(b.moves[last].Variations, variation.moves)
	_, failure = checkNumbers(variation.numbers, variation.ply, variation.ply+len(variation.moves)-1)
	return failure
}
