package game

import (
	"context"
	"time"
)

// Bot chooses moves. It serves one game, and one call at a time.
type Bot interface {
	// Think returns a thought with at least one line, whose first move is the bot's choice. When ctx ends it
	// answers at once with the best that it has. It may call progress, which is never nil, as it goes.
	// It returns ErrOver in a finished game.
	Think(ctx context.Context, s State, limits Limits, progress func(Thought)) (Thought, error)
}

// Rater is a bot that can say what it thinks of every move.
type Rater interface {
	// Rate rates moves for the side to move. Moves that it leaves out count as 0%.
	Rate(ctx context.Context, s State) []Rating
}

// Rating is a bot's opinion of one move.
type Rating struct {
	Move    string `json:"move"`
	Percent int    `json:"percent"`
}

// Limits bound one search, beside the bot's own options. Zero fields set no bound.
type Limits struct {
	MoveTime time.Duration
	Depth    int
	Nodes    int64
}

// Thought is what a search has found.
type Thought struct {
	Depth int
	Nodes int64
	Lines []Line // best first
}

// Line is a move, with the play that is expected to follow it.
type Line struct {
	Moves   []string
	Chances float64 // the expected score of the player to move, from 0 to 1
}

// Move is the move that the bot chose.
func (t Thought) Move() string { return t.Lines[0].Moves[0] }

// Choice is the thought of a bot that has a move and no more to say.
func Choice(move string, chances float64) Thought {
	return Thought{Depth: 1, Nodes: 1, Lines: []Line{{Moves: []string{move}, Chances: chances}}}
}

// Quietly is the progress callback of a caller that wants none.
func Quietly(Thought) {}

// BotKind is a bot that users can name.
type BotKind struct {
	Name    string
	Title   string
	Summary string
	Options []Option
	// New makes a bot. It is given a valid value for every option.
	New func(options map[string]float64, seed uint64) Bot
}
