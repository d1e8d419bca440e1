package record

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/textfile"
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

// ErrNoGame is the error for text that holds neither tags nor moves.
var ErrNoGame = errors.New("no game was found: a record needs tags or moves")

// maxTags keeps the search for a repeated tag short.
const maxTags = 200

// passage is the tokens of one game.
type passage struct {
	tags   []Tag
	lines  []int // of the tags
	tokens []token
	size   int
	fault  *Fault
	moved  bool // it has a move
	ended  bool // it has a result
}

func (p *passage) begun() bool { return p.moved || p.ended || len(p.tags) > 0 || p.fault != nil }

// endsBefore reports whether a token belongs to the next game.
func (p *passage) endsBefore(t token) bool {
	if t.kind == tagToken {
		return p.moved || p.ended || slices.ContainsFunc(p.tags, func(tag Tag) bool { return strings.EqualFold(tag.Name, t.text) })
	}
	return p.ended && (t.kind == moveToken || t.kind == wordToken || t.kind == faultToken)
}

func (p *passage) fail(line int, reason error) {
	if p.fault == nil {
		p.fault, p.tokens = &Fault{Line: line, Reason: reason}, nil
	}
}

func (p *passage) add(t token, depth int) {
	p.moved = p.moved || t.kind == moveToken || t.kind == wordToken
	p.size += len(t.text) + len(t.value) + 1
	switch {
	case t.kind == resultToken && depth > 0, t.kind == numberToken:
		return
	case t.kind == faultToken:
		p.fail(t.line, errors.New(t.text))
	case t.kind == tagToken && len(p.tags) == maxTags:
		p.fail(t.line, fmt.Errorf("the game has more tags than the limit of %d", maxTags))
	case t.kind == tagToken:
		// What stands above the tags is no part of the game.
		p.tags, p.lines, p.tokens = append(p.tags, Tag{t.text, t.value}), append(p.lines, t.line), nil
	case p.size > MaxSize:
		p.fail(t.line, fmt.Errorf("the game is larger than the limit of %d KB", MaxSize>>10))
	case p.fault == nil && !p.ended:
		p.tokens = append(p.tokens, t)
	}
	p.ended = p.ended || t.kind == resultToken
}

// Read yields each game of a stream, or a *Fault in its place. Any other error is the last thing that it yields.
// It holds one game at a time.
func (r Reader) Read(in io.Reader) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		lex, current, number, depth := lexer{games: r.Games}, new(passage), 0, 0
		finish := func() bool {
			number++
			g, fault := r.interpret(current)
			if current, depth = new(passage), 0; fault != nil {
				fault.Game = number
				return yield(Game{}, fault)
			}
			return yield(g, nil)
		}
		take := func(tokens []token) bool {
			for _, t := range tokens {
				if current.endsBefore(t) && !finish() {
					return false
				}
				if t.kind == openToken {
					depth++
				} else if t.kind == closeToken {
					depth = max(depth-1, 0)
				}
				current.add(t, depth)
			}
			lex.depth, lex.tagged = depth, len(current.tags) > 0
			return true
		}
		for line, err := range textfile.Lines(in, MaxSize) {
			if err != nil {
				if !current.ended || finish() {
					yield(Game{}, fmt.Errorf("line %d: %w", lex.line+1, err))
				}
				return
			}
			if !take(sift(lex.next(line), !current.moved)) {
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
