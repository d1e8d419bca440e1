package pgn

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/text/textfile"
)

// Reader reads PGN, and bare lists of moves.
type Reader struct {
	Games game.Catalog
	// Default is the start of a record that does not give its own. If it is nil, the moves must tell the game.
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

// Read yields each game of a stream, or a *Fault in its place. Any other error is the last thing that it yields.
// It holds one game at a time.
func (r Reader) Read(in io.Reader) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		s := stream{reader: r, lexer: lexer{games: r.Games}, current: new(rawGame), yield: yield}
		for line, err := range textfile.Lines(in, MaxSize) {
			if !s.addLine(line, err) {
				return
			}
		}
		s.end()
	}
}

// stream splits a file's tokens into games. Its methods return false once nothing more is to be read.
type stream struct {
	reader   Reader
	lexer    lexer
	current  *rawGame
	depth    int // of open variations
	finished int // games so far
	yield    func(Game, error) bool
}

func (s *stream) addLine(line string, err error) bool {
	if err == nil {
		tokens := s.lexer.next(strings.TrimSuffix(line, "\n"))
		return s.addTokens(dropProse(tokens, !s.current.moved || s.current.ended))
	}
	s.lexer.line++
	if _, oneLine := errors.AsType[textfile.BadLine](err); oneLine {
		return s.addTokens(s.lexer.refuseLine(err.Error()))
	}
	// The rest of the file cannot be read. The current game is kept only if it has its result, and so is whole.
	if s.current.ended && !s.finishGame() {
		return false
	}
	s.yield(Game{}, fmt.Errorf("line %d: %w", s.lexer.line, err))
	return false
}

func (s *stream) addTokens(tokens []token) bool {
	for _, t := range tokens {
		if s.current.endsBefore(t, s.depth) && !s.finishGame() {
			return false
		}
		switch t.kind {
		case openToken:
			s.depth++
		case closeToken:
			s.depth = max(s.depth-1, 0)
		}
		s.current.add(t, s.depth)
	}
	s.lexer.depth = s.depth
	s.lexer.tagged = len(s.current.tags) > 0
	return true
}

func (s *stream) finishGame() bool {
	g, failure := s.reader.interpret(s.current)
	s.finished++
	s.current = new(rawGame)
	s.depth = 0
	if failure != nil {
		failure.Game = s.finished
		return s.yield(Game{}, failure)
	}
	return s.yield(g, nil)
}

func (s *stream) end() {
	if !s.addTokens(s.lexer.end()) {
		return
	}
	if s.current.begun() {
		s.finishGame()
	} else if s.finished == 0 {
		s.yield(Game{}, ErrNoGame)
	}
}
