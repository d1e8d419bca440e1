package game

// Coach puts an engine's findings in a game's own words. It says only what can be checked on the board.
// Its work is bounded and takes milliseconds, so it has no context. Call it in bot.Pool.Do all the same, which
// recovers a panic.
type Coach interface {
	// Effort is the number of nodes that a review spends on a position: about a twentieth of a second.
	Effort(s State) int64
	// Explain says why a move is worse than the best one. Both lines are legal from s, and open with those moves.
	Explain(s State, played, best Line) Reason
	// Hint points towards a legal move without giving it away.
	Hint(s State, move string) Hint
}

// Reason is what is wrong with a move.
type Reason struct {
	Text  string   // a clause whose subject is the move, such as "leaves the Bomber on e5 to the Sniper on g7"
	Moves []string // the play that shows it, from the position before the move
}

// Hint is the piece or the area of a move.
type Hint struct {
	Text  string   `json:"text"`
	Cells []string `json:"cells"`
}
