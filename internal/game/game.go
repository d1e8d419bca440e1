// Package game is the contract between a game and everything else.
//
// It is built for ease of use and not for speed: moves are text, and states are immutable and safe to
// share between goroutines. A search unwraps its game's concrete position once, and works on that.
package game

import (
	"context"
	"math/rand/v2"
)

// Game is one board game, with its built-in rule sets and its bots.
type Game interface {
	// ID is the name on the command line and in rule files, such as "war".
	ID() string
	// Title is the name for people and records, such as "War".
	Title() string
	// BuiltIns lists the built-in rule sets, Standard first.
	BuiltIns() []BuiltIn
	// ParseRules reads the text of a rule file.
	ParseRules(text string) (Rules, error)
	// Settings lists the top-level keys of a rule file that a player may set for a new game.
	Settings() []Option
	// Bots lists the bots that are particular to this game. One is an EngineKind.
	Bots() []BotKind
	// IsMove reports whether a word is written like a move, legal or not. It tells moves from prose in a record,
	// where a bare number is a move number.
	IsMove(word string) bool
	Coach() Coach
}

// Rules is one valid rule set.
type Rules interface {
	Game() Game
	Name() string
	// Text is a rule file that has no base, and opens with rulefile.WriteHeader.
	// Equal rule sets have equal texts.
	Text() string
	// Form returns a copy that may be changed.
	Form() Form
	Start() State
	// SetUp reads a position in the game's notation.
	SetUp(position string) (State, error)
	// Opening plays a few random moves that decide nothing, to vary the games of bots.
	// With plies below 0, the game chooses how many.
	Opening(random *rand.Rand, plies int) State
	// Goal says in a few words how a color wins.
	Goal(Color) string
	// CanDraw reports whether a game can end in a draw, and so whether one may be agreed.
	CanDraw() bool
	// View is what the game's board on the page needs to know of the rules. It is sent as JSON.
	View() any
}

// Teacher is implemented by Rules that vary too much for the page to explain them from their View.
type Teacher interface {
	// Lessons is what the game's Rules dialog shows of these rules. It is sent as JSON.
	Lessons() any
}

// State is a position, with the moves that led to it.
type State interface {
	Rules() Rules
	// Position is the position in the game's notation.
	Position() string
	// Turn is the color to move.
	Turn() Color
	// Seat says who holds a color now.
	Seat(Color) Seat
	// Moves lists the legal moves. It is empty exactly when the game is over.
	Moves() []string
	// Play returns the state after a move in any accepted spelling. Its error gives the reason against the move.
	Play(move string) (State, error)
	// Previous is the state before the last move, or nil for one that was set up.
	Previous() State
	// Last is the move that led here. It is zero for a state that was set up.
	Last() Step
	Outcome() Outcome
	// Perft counts the continuations of depth plies. If ctx ends first, the count is meaningless.
	Perft(ctx context.Context, depth int) uint64
	// Diagram draws the board as text.
	Diagram() string
	// View is what the game's board on the page shows, including what the last move did. It is sent as JSON.
	View() any
}

// QuietCounter is a State of a game in which pieces can be lost.
type QuietCounter interface {
	// QuietPlies is the number of plies since a piece was last lost.
	QuietPlies() int
}

// Outliner is a State whose mirror images can be recognized.
type Outliner interface {
	// Outline is equal for a position and its mirror images, with either colors. Other positions seldom share it.
	Outline() string
}

// OutlineOf returns a state's outline, or its position if it has none.
func OutlineOf(s State) string {
	if outliner, ok := s.(Outliner); ok {
		return outliner.Outline()
	}
	return s.Position()
}

// Step is a move that was played.
type Step struct {
	Move  string `json:"move"` // in its one standard spelling
	Color Color  `json:"color"`
	Text  string `json:"text"` // what happened, in plain words
}

// SeatToMove says whose turn it is.
func SeatToMove(s State) Seat { return s.Seat(s.Turn()) }

// ColorOf returns the color that a seat holds now.
func ColorOf(s State, seat Seat) Color {
	if s.Seat(Black) == seat {
		return Black
	}
	return White
}
