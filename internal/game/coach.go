package game

import "io/fs"

// Coach puts an engine's findings in a game's own words. It says only what can be checked on the board.
// Its work is bounded and takes milliseconds, so it has no context. Call it in bot.Pool.Do all the same, which
// recovers a panic.
type Coach interface {
	// Effort is the number of nodes that a review spends on a position: about a twentieth of a second.
	Effort(s State) int64
	// UsualLoss is the root mean square of the winning chances that a beginner gives away with a move.
	UsualLoss() float64
	// Explain says why a move is worse than the best one. Both lines are legal from s, and open with those moves.
	// It names and marks what stands on the board after the move that was played.
	Explain(s State, played, best Line) Reason
	// Purpose says what the first move of a good line does. Its moves go as far as it takes to make that plain.
	// It names and marks what stands on the board in s.
	Purpose(s State, best Line) Reason
	// Hint points towards a legal move without giving it away.
	Hint(s State, move string) Hint
	// Survey marks what a player should see in a position, without a search.
	Survey(s State) []Mark
	// Themes lists the themes of its reasons, apart from NoTheme.
	Themes() []Theme
	// Exercises holds the game's course.toml and puzzles.jsonl.
	Exercises() fs.FS
}

// Reason is what is wrong with a move, or what is right with it.
type Reason struct {
	Text  string   // a clause whose subject is the move, such as "leaves the Bomber on e5 to the Sniper on g7"
	Theme string   // the ID of a Theme, or NoTheme
	Moves []string // the play that shows it, from the position before the move
	Marks []Mark
}

// Theme is a kind of mistake, or of puzzle, that has a lesson.
type Theme struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// NoTheme is the theme of a reason that rests only on the engine's opinion.
const NoTheme = "other"

// Mark is something that a coach draws on the board.
type Mark struct {
	Kind  MarkKind `json:"kind"`
	Cells []string `json:"cells"`
}

// MarkKind says what a mark means.
type MarkKind string

// The kinds. The first two have any number of cells, and the others lead from one cell to another.
const (
	Subject  MarkKind = "subject"   // the pieces that are spoken of
	Zone     MarkKind = "zone"      // the empty cells that are spoken of
	SafeLink MarkKind = "safe-link" // holds whoever moves
	WeakLink MarkKind = "weak-link" // needs a move, or has been cut
	Threat   MarkKind = "threat"    // what harms the player
	Plan     MarkKind = "plan"      // what helps the player
)

// Values lists the kinds.
func (MarkKind) Values() []string {
	return []string{string(Subject), string(Zone), string(SafeLink), string(WeakLink), string(Threat), string(Plan)}
}

// Hint is the piece or the area of a move.
type Hint struct {
	Text  string   `json:"text"`
	Cells []string `json:"cells"`
}
