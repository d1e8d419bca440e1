package pgn

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
	"quarrel/internal/text/textfile"
)

// Reader reads PGN, and bare lists of moves.
type Reader struct {
	Games game.Catalog
	// Default is the start of a record that does not give its own. If it is nil, the moves must show which game they are of.
	Default game.State
}

// Fault is why one game cannot be read.
type Fault struct {
	Game, Line int // from 1
	Reason     error
}

func (f *Fault) Error() string { return fmt.Sprintf("game %d, line %d: %v", f.Game, f.Line, f.Reason) }
func (f *Fault) Unwrap() error { return f.Reason }

// Kind is Invalid whatever the reason, since it is the record that is refused.
func (*Fault) Kind() fault.Kind { return fault.Invalid }

// ErrNoGame is the error for text that holds neither tags nor moves.
var ErrNoGame = fault.Invalid.Errorf("no game was found: a record needs tags or moves")

// rawGame is the tokens of one game.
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
		return p.moved || p.ended || slices.ContainsFunc(p.tags, func(tag Tag) bool { return strings.EqualFold(tag.Name, t.text) })
	}
	// Numbers say nothing of the moves, but a bare list that counts from 1 again is another.
	if t.kind == numberToken {
		return depth == 0 && p.counted && p.moved && len(p.tags) == 0 && t.text == "1" && t.value == "."
	}
	return p.ended && (t.kind == moveToken || t.kind == wordToken || t.kind == faultToken)
}

func (p *rawGame) fail(line int, reason error) {
	if p.failure == nil {
		p.failure, p.tokens = &Fault{Line: line, Reason: reason}, nil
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
		// What stands above the tags is no part of the game.
		p.tags, p.lines, p.tokens = append(p.tags, Tag{t.text, t.value}), append(p.lines, t.line), nil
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
	if last := len(p.tokens) - 1; !p.moved && t.value == "..." && last >= 0 && p.tokens[last].value != "" && strings.Contains(p.tokens[last].text, " ") {
		p.fail(p.tokens[last].line, fmt.Errorf("%s may be the first move: put it with the others", spelling.Quote(p.tokens[last].value)))
	}
}

// Read yields each game of a stream, or a *Fault in its place. Any other error is the last thing that it yields.
// It holds one game at a time.
func (r Reader) Read(in io.Reader) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		lex, current, number, depth := lexer{games: r.Games}, new(rawGame), 0, 0
		finish := func() bool {
			number++
			g, failure := r.interpret(current)
			if current, depth = new(rawGame), 0; failure != nil {
				failure.Game = number
				return yield(Game{}, failure)
			}
			return yield(g, nil)
		}
		take := func(tokens []token) bool {
			for _, t := range tokens {
				if current.endsBefore(t, depth) && !finish() {
					return false
				}
				switch t.kind {
				case openToken:
					depth++
				case closeToken:
					depth = max(depth-1, 0)
				}
				current.add(t, depth)
			}
			lex.depth, lex.tagged = depth, len(current.tags) > 0
			return true
		}
		for line, err := range textfile.Lines(in, MaxSize) {
			if _, oneLine := errors.AsType[textfile.BadLine](err); oneLine {
				lex.line++
				if !take(lex.refuseLine(err.Error())) {
					return
				}
				continue
			}
			if err != nil {
				if !current.ended || finish() {
					yield(Game{}, fmt.Errorf("line %d: %w", lex.line+1, err))
				}
				return
			}
			if !take(dropProse(lex.next(strings.TrimSuffix(line, "\n")), !current.moved || current.ended)) {
				return
			}
		}
		switch {
		case !take(lex.end()):
		case current.begun():
			finish()
		case number == 0:
			yield(Game{}, ErrNoGame)
		}
	}
}
