// Package pgn reads and writes games as PGN.
package pgn

import (
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

// Format is the version of what Quarrel adds to PGN.
const Format = 2

// Limits of one game.
const (
	MaxSize    = 1 << 20 // bytes
	MaxTags    = 200     // beside those that every record has
	MaxTagName = 100     // bytes
	MaxNesting = 100     // of variations
)

// Game is one game, with all that is needed to replay it.
type Game struct {
	Players [2]string  // by seat
	Final   game.State // the end of the main line, whose history holds the rules and the start
	Outcome game.Outcome
	Notes
	// Warnings are the doubts that came up in reading the game. They are neither written nor stored.
	Warnings []*Fault
	// Unsized says that the record left the size of its board open.
	Unsized bool
	// Line is where the record begins in the file that it was read from.
	Line int
}

// Notes is the moves of a game, and all that is written around them.
type Notes struct {
	Tags  []Tag  `json:"tags,omitempty"` // those that do not follow from the game itself
	Intro string `json:"intro,omitempty"`
	Moves []Move `json:"moves"`
}

// Tag is a named fact about a game, such as its Event.
type Tag struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Move is a move with its notes.
type Move struct {
	Move       string   `json:"move"`
	Preface    string   `json:"preface,omitempty"` // a comment that opens a variation
	Glyphs     []int    `json:"glyphs,omitempty"`  // PGN's numbers for signs such as "?"
	Comment    string   `json:"comment,omitempty"`
	Variations [][]Move `json:"variations,omitempty"` // each in place of this move
}

// Annotated reports whether the move has any notes.
func (m Move) Annotated() bool {
	return m.Preface != "" || m.Comment != "" || len(m.Glyphs) > 0 || len(m.Variations) > 0
}

// Plain lists moves that have no notes.
func Plain(moves []string) []Move {
	return game.Map(moves, func(move string) Move { return Move{Move: move} })
}

// Tag returns the value of a tag, or "".
func (n Notes) Tag(name string) string { return findTag(n.Tags, name) }

// New checks notes that were not read from a file. The outcome counts only if the moves do not end the game.
func New(start game.State, notes Notes, players [2]string, outcome game.Outcome) (Game, error) {
	if err := checkTags(notes.Tags); err != nil {
		return Game{}, err
	}
	if _, known := results[outcome.Result]; !known {
		return Game{}, spelling.Unknown("result", string(outcome.Result), outcome.Result.Values())
	}
	final, err := replay(start, notes.Moves, 0, 0)
	if err != nil {
		return Game{}, err
	}
	g := Game{Players: players, Final: final, Outcome: finalOutcome(final, outcome), Notes: notes}
	return g, g.checkSize()
}

func checkTags(tags []Tag) error {
	if len(tags) > MaxTags {
		return errTooManyTags
	}
	for i, tag := range tags {
		name := tag.Name
		switch {
		case name == "" || nameLength(name) != len(name) || isDerived(name) || partName.MatchString(name):
			return fault.Invalid.Errorf("%s cannot name a tag", spelling.Quote(name))
		case len(name) > MaxTagName:
			return errLongTagName
		case tagIndex(tags, name) != i:
			return fault.Invalid.Errorf("the tag %s is given twice", name)
		}
	}
	return nil
}

// checkSize refuses a game whose record could not be read again.
func (g Game) checkSize() error {
	var text strings.Builder
	_ = g.Write(&text) // A builder never fails.
	if text.Len() > MaxSize {
		return errTooLarge
	}
	return nil
}

// finalOutcome lets the board overrule what is claimed of a game.
func finalOutcome(final game.State, claimed game.Outcome) game.Outcome {
	if final.Outcome().Over() || !claimed.Over() {
		return final.Outcome()
	}
	return claimed
}

var (
	errTooLarge    = fault.Invalid.Errorf("the game is larger than the limit of %d KB", MaxSize>>10)
	errTooManyTags = fault.Invalid.Errorf("the game has more tags than the limit of %d", MaxTags)
	errLongTagName = fault.Invalid.Errorf("a tag's name is longer than the limit of %d letters", MaxTagName)
	errTooDeep     = fault.Invalid.Errorf("variations are nested deeper than the limit of %d", MaxNesting)
	errTooLong     = fault.Invalid.Errorf("the game is longer than the limit of %d plies", game.MaxPlies)
)

// replay plays a line and its variations, and gives each move its standard spelling.
func replay(s game.State, moves []Move, ply, depth int) (game.State, error) {
	if depth > MaxNesting {
		return nil, errTooDeep
	}
	if ply+len(moves) > game.MaxPlies {
		return nil, errTooLong
	}
	for i, m := range moves {
		for _, variation := range m.Variations {
			if _, err := replay(s, variation, ply+i, depth+1); err != nil {
				return nil, err
			}
		}
		next, err := s.Play(m.Move)
		if err != nil {
			return nil, moveError(ply+i, m.Move, err)
		}
		if slices.ContainsFunc(m.Glyphs, func(glyph int) bool { return glyph < 0 || glyph > maxGlyph }) {
			return nil, moveError(ply+i, m.Move, fault.Invalid.Errorf("glyphs run from 0 to %d", maxGlyph))
		}
		moves[i].Move = next.Last().Move
		s = next
	}
	return s, nil
}

func moveError(ply int, move string, reason error) error {
	return fmt.Errorf("move %d, %s: %w", ply+1, spelling.Quote(move), reason)
}
