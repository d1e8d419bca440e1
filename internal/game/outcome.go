package game

// Result says who won, by color.
type Result string

// The results.
const (
	Ongoing  Result = "none"
	BlackWon Result = "black"
	WhiteWon Result = "white"
	Drawn    Result = "draw"
)

// Values lists the results.
func (Result) Values() []string {
	return []string{string(Ongoing), string(BlackWon), string(WhiteWon), string(Drawn)}
}

// Outcome is a result with its reason.
type Outcome struct {
	Result Result `json:"result"`
	Reason string `json:"reason,omitempty"` // a clause such as "White resigned"
}

// Unfinished is the outcome of a game in progress.
var Unfinished = Outcome{Result: Ongoing}

// Win is the outcome in which a color has won.
func Win(winner Color, reason string) Outcome {
	return Outcome{Result: [...]Result{BlackWon, WhiteWon}[winner], Reason: reason}
}

// Draw is the outcome in which neither color has won.
func Draw(reason string) Outcome { return Outcome{Result: Drawn, Reason: reason} }

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Result != Ongoing }

// Winner returns the color that has won, if one has.
func (o Outcome) Winner() (Color, bool) {
	if o.Result == WhiteWon {
		return White, true
	}
	return Black, o.Result == BlackWon
}

func (o Outcome) String() string {
	reason := ""
	if o.Reason != "" {
		reason = ": " + o.Reason
	}
	if winner, won := o.Winner(); won {
		return winner.String() + " wins" + reason
	}
	if o.Over() {
		return "Draw" + reason
	}
	return "In progress"
}
