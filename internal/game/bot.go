package game

import (
	"context"
	"math"
)

// Bot chooses moves. It serves one game, and one call at a time.
type Bot interface {
	// Search returns a result with at least one line, whose first move is the bot's choice. When ctx ends it
	// answers at once with the best that it has. It may call progress, which is never nil, as it goes.
	// It returns ErrOver in a finished game.
	Search(ctx context.Context, s State, limits Limits, progress func(SearchResult)) (SearchResult, error)
}

// Rater is a bot that can say what it thinks of every move.
type Rater interface {
	Bot
	// Rate rates moves for the side to move. Moves that it leaves out count as 0%.
	Rate(ctx context.Context, s State) []Rating
}

// Rating is a bot's opinion of one move.
type Rating struct {
	Move    string `json:"move"`
	Percent int    `json:"percent"`
}

// Starter is a bot that must get ready before its time counts, and may fail to.
type Starter interface {
	Start(ctx context.Context) error
}

// Releaser is a bot that holds much memory or a process. It can still be used after it has released them.
type Releaser interface {
	Release()
}

// Release frees what a bot holds, if it holds anything.
func Release(bot Bot) {
	if releaser, ok := bot.(Releaser); ok {
		releaser.Release()
	}
}

// SearchResult is what a search has found.
type SearchResult struct {
	Depth int    `json:"depth"`
	Nodes int64  `json:"nodes"`
	Lines []Line `json:"lines"` // best first
	// Unscored says that the bot gave no opinion of the position, so the even chances of its line mean nothing.
	Unscored bool `json:"-"`
}

// Line is a move, with the play that is expected to follow it. Its values are for the player to move.
type Line struct {
	Moves   []string `json:"moves"`
	Chances float64  `json:"chances"`        // the expected score, from 0 to 1
	Score   int      `json:"score"`          // what UGI calls centipawns
	Mate    int      `json:"mate,omitempty"` // plies to a proven win, or minus those to a proven loss
}

// scorePerLogit fixes the scale of scores: 100 is a chance of 60%.
const scorePerLogit = 250

// ScoreOf turns chances into a score, for a bot that has no scale of its own.
func ScoreOf(chances float64) int {
	chances = min(max(chances, 1e-6), 1-1e-6)
	return int(math.Round(scorePerLogit * math.Log(chances/(1-chances))))
}

// ChancesOf is the inverse of ScoreOf.
func ChancesOf(score int) float64 { return 1 / (1 + math.Exp(-float64(score)/scorePerLogit)) }

// Move is the move that the bot chose.
func (r SearchResult) Move() string { return r.Lines[0].Moves[0] }

// Ratings rates each line's first move by how far its score falls short of the best. The best move gets 90%, one that
// is a spread below it 39%, and none less than 10%. A proven win is 100%, and a proven loss 0%.
// Winning chances would not do as ratings: in a lopsided or a quiet position they are alike for all moves.
func (r SearchResult) Ratings(spread float64) []Rating {
	return Map(r.Lines, func(l Line) Rating {
		shortfall := max(r.Lines[0].Score-l.Score, 0)
		share := 0.1 + 0.8*math.Exp(-float64(shortfall)/spread)
		if l.Chances == 0 || l.Chances == 1 {
			share = l.Chances
		}
		return Rating{Move: l.Moves[0], Percent: int(math.Round(100 * share))}
	})
}

// Choice is the result of a bot that has only a move to report, and no line.
func Choice(move string, chances float64) SearchResult {
	line := Line{Moves: []string{move}, Chances: chances, Score: ScoreOf(chances)}
	return SearchResult{Depth: 1, Nodes: 1, Lines: []Line{line}}
}

// UnscoredChoice is the result of a bot that has a move to report, and no opinion of the position.
func UnscoredChoice(move string) SearchResult {
	found := Choice(move, 0.5)
	found.Unscored = true
	return found
}

// NoProgress is the progress callback of a caller that wants none.
func NoProgress(SearchResult) {}

// BotKind is a bot that users can name.
type BotKind struct {
	Name    string
	Title   string
	Summary string
	// Version counts from 1, and is raised by any change to the bot's play, however rare. Checkpoints record it.
	Version int
	Options []Option
	// Unlisted keeps a bot off the page, because its options can claim any amount of time and memory.
	Unlisted bool
	// Ratings holds the rating of each level under the standard rules. Only a LevelKind has them.
	Ratings []int
	// New makes a bot. It is given a valid value for every option.
	New func(options map[string]float64, seed uint64) Bot
	// ReadWeights reads the text of a weights file. It is nil unless the bot can be trained.
	ReadWeights func(text string) (Trained, error)
}

// Trained is a kind of bot with the weights that it has learned for one rule set.
type Trained struct {
	// Text is the weights file, without what an editor may have added.
	Text string
	// CheckRules refuses any other rules.
	CheckRules func(Rules) error
	// New takes the place of the kind's own.
	New func(options map[string]float64, seed uint64) Bot
}
