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
	Assumptions
}

// Assumptions are what the user says of records that do not say it themselves.
type Assumptions struct {
	// Default is the start of a record that does not give its own. If it is nil, the moves must tell the game.
	Default game.State
	// Size is the size of the board for a record that does not give its own. If it is 0, the rules decide.
	Size int
	// BySeat says that White is whoever moved first, and 1-0 that this player won, in other programs' records.
	BySeat bool
}

// Check refuses a size that no game in question can have.
func (r Reader) Check() (err error) {
	if r.Size == 0 {
		return nil
	}
	if r.Default != nil {
		_, err = game.Resized(r.Default.Rules(), r.Size)
		return err
	}
	for _, g := range r.Games {
		if option, resizable := game.SizeOption(g); resizable {
			err = option.Check(float64(r.Size))
			if err == nil {
				break
			}
		}
	}
	return err
}

// Fault is why one game cannot be read. As a warning, it is why the game may not be what its writer meant.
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
// It holds one game at a time, and yields a fault as soon as it is certain, without reading to the end of that game.
func (r Reader) Read(in io.Reader) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		pull, stop := iter.Pull2(textfile.Lines(in, MaxSize))
		defer stop()
		lines := &lineQueue{pull: pull}
		s := stream{
			interpreter: interpreter{Reader: r}, lexer: lexer{games: r.Games, lines: lines},
			current: new(rawGame), yield: yield,
		}
		for {
			line, ok := lines.take()
			if !ok {
				s.end()
				return
			}
			if !s.addLine(line) {
				return
			}
		}
	}
}

// stream splits a file's tokens into games. Its methods return false once nothing more is to be read.
type stream struct {
	interpreter interpreter
	lexer       lexer
	current     *rawGame
	refused     bool // the current game's fault has been yielded
	finished    int  // games so far
	yield       func(Game, error) bool
}

func (s *stream) addLine(line inputLine) bool {
	if line.err == nil {
		tokens := groupAsides(s.lexer.next(line.text), s.current.depth)
		if s.lexer.comment.Len() > MaxSize {
			tokens = append(tokens, token{kind: faultToken, line: s.lexer.commentLine, text: errTooLarge.Error()})
		}
		return s.addTokens(dropProse(tokens, s.current.moves == 0 || s.current.ended()))
	}
	s.lexer.line++
	if _, oneLine := errors.AsType[textfile.BadLine](line.err); oneLine {
		return s.addTokens(s.lexer.refuseLine(line.err.Error()))
	}
	// The rest of the file cannot be read. The current game is kept only if it has its result, and so is whole.
	if s.current.ended() && !s.finishGame() {
		return false
	}
	s.yield(Game{}, fmt.Errorf("line %d: %w", s.lexer.line, line.err))
	return false
}

func (s *stream) addTokens(tokens []token) bool {
	for _, t := range tokens {
		if !s.addToken(t) {
			return false
		}
	}
	s.lexer.depth = s.current.depth
	s.lexer.tagged = len(s.current.tags) > 0 && !s.current.ended()
	return true
}

func (s *stream) addToken(t token) bool {
	if t.kind == asideToken && !s.current.ended() {
		return s.addTokens(t.inner)
	}
	if t.kind == asideToken {
		// After the result there is no move to vary, so this is a remark.
		t = token{kind: commentToken, line: t.line, text: strings.Trim(textOf(t.inner), "()")}
	}
	if s.current.endsBefore(t) {
		opening := s.current.handOver(t)
		if !s.finishGame() || !s.addTokens(opening) {
			return false
		}
	}
	s.current.add(t)
	if s.current.failure == nil || s.refused {
		return true
	}
	s.refused = true
	return s.refuse(s.current.failure)
}

func (s *stream) refuse(failure *Fault) bool {
	failure.Game = s.finished + 1
	return s.yield(Game{}, failure)
}

func (s *stream) finishGame() bool {
	goOn := s.refused || s.yieldGame()
	s.finished++
	s.current = new(rawGame)
	s.refused = false
	return goOn
}

func (s *stream) yieldGame() bool {
	s.current.keepTrailing()
	g, failure := s.interpreter.interpret(s.current)
	if failure != nil {
		return s.refuse(failure)
	}
	g.Line = s.current.firstLine()
	for _, warning := range g.Warnings {
		warning.Game = s.finished + 1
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
