// Package selfplay is the contract between a game and the training of its engine.
package selfplay

import (
	"context"
	"math/rand/v2"
	"time"

	"quarrel/internal/game"
)

// Search is what is recorded of the search for one move. Its values are for the player who moved.
type Search struct {
	Seat    game.Seat `json:"seat"` // that moved
	Score   int       `json:"score"`
	Chances float64   `json:"chances"`
	Mate    int       `json:"mate,omitempty"` // as in a game.Line
	// Unscored says that the bot gave no opinion of the position.
	Unscored bool          `json:"unscored,omitempty"`
	Depth    int           `json:"depth"`
	Nodes    int64         `json:"nodes"`
	Time     time.Duration `json:"time"`
	// Visits says how often a tree search tried each move. Only a VisitCounter gives it.
	Visits map[string]int64 `json:"visits,omitempty"`
	// Scores has the score of each move, if the search reported several.
	Scores map[string]int `json:"scores,omitempty"`
}

// VisitCounter is a bot that can say how often its last search tried each move.
type VisitCounter interface {
	Visits() map[string]int64
}

// Recipe says how a game's training data is made. Its methods are called from many goroutines.
type Recipe interface {
	// String names the bot with its budget.
	String() string
	// New makes the bot for one seat of a game.
	New(rules game.Rules, seed uint64) game.Bot
	// Start chooses the rules, the position and the opening of a game.
	Start(random *rand.Rand) game.State
	// Adjudicate ends a game that has no more to teach, given a state and what its search found.
	// It returns game.Unfinished to play on.
	Adjudicate(searched game.State, found Search) game.Outcome
	// Data turns a game into one line of training data, to be written as JSON.
	// There is a search for each move after the opening.
	Data(final game.State, searches []Search) (any, error)
}

// Learner fits an engine's weights to one rule set, from games that the engine plays under it.
type Learner interface {
	// Start chooses the position of a game. It is called from many goroutines, as Data is.
	Start(random *rand.Rand) game.State
	// Data turns a game into one line of training data, as a Recipe does.
	Data(final game.State, searches []Search) (any, error)
	// Add takes such a line.
	Add(line []byte) error
	// Fit returns the text of a weights file, and the number of positions behind it. Without any, that holds the
	// weights that the learner began with.
	Fit(ctx context.Context) (weights string, positions int, err error)
}
