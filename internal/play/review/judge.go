package review

import (
	"context"
	"math"

	"quarrel/internal/game"
)

// Verdict grades a move.
type Verdict string

// The verdicts.
const (
	Good       Verdict = "good"
	Inaccuracy Verdict = "inaccuracy"
	Mistake    Verdict = "mistake"
	Blunder    Verdict = "blunder"
)

// Values lists the verdicts.
func (Verdict) Values() []string {
	return []string{string(Good), string(Inaccuracy), string(Mistake), string(Blunder)}
}

// leastLoss is the winning chances that a move must lose to be marked.
const leastLoss = 0.08

// verdictOf grades a move by the chances that it lost. However few were left, walking into a forced loss is marked.
func verdictOf(loss float64, played, best game.Line) Verdict {
	switch {
	case loss >= 0.25, played.Mate == lostAtOnce && best.Mate >= 0:
		return Blunder
	case loss >= 0.15:
		return Mistake
	case loss >= leastLoss, played.Mate < 0:
		return Inaccuracy
	}
	return Good
}

// Ply is a move, judged.
type Ply struct {
	Move    string     `json:"move"`
	Color   game.Color `json:"color"`
	Seat    game.Seat  `json:"seat"`
	Best    string     `json:"best"`    // the move itself, unless one is better
	Chances float64    `json:"chances"` // its player's, after it
	Loss    float64    `json:"loss"`    // the winning chances given away
	Verdict Verdict    `json:"verdict"`
	// The rest is empty for a good move. Both lines begin in the position before it.
	Why      string      `json:"why"`
	Theme    string      `json:"theme,omitempty"`
	Marks    []game.Mark `json:"marks,omitempty"`  // for the position after the move
	Better   string      `json:"better,omitempty"` // what the best move does, if that can be said
	WhyLine  []string    `json:"whyLine,omitempty"`
	BestLine []string    `json:"bestLine,omitempty"`
	// Repeats is the ply, from 1, at which the player first made this same mistake, if that was just before.
	Repeats int `json:"repeats,omitempty"`
}

// Judgment is a move that was tried as an answer.
type Judgment struct {
	Ply
	// Solves says that it is as good as the best. If it is not, it has a reason, even with the verdict Good.
	Solves bool `json:"solves"`
	// Reply is the best answer to it, unless it ends the game.
	Reply string `json:"-"`
}

const (
	shownPlies = 8
	// lostAtOnce is the Mate of a move that the reply wins against.
	lostAtOnce = -2
)

// AsGood reports whether a move is about as good as the best one. Where little hope is left, no move can lose many
// points, so it goes by proof, and by the odds.
func AsGood(played, best game.Line) bool {
	// The odds fall by this factor when even chances fall by leastLoss.
	const leastFactor = (0.5 - leastLoss) / (0.5 + leastLoss)
	odds := func(l game.Line) float64 { return l.Chances / (1 - l.Chances) }
	switch {
	case best.Chances == 0:
		// Without a length for both losses, nothing shows that another move holds out as long.
		return played.Chances > 0 || best.Mate < 0 && played.Mate <= best.Mate
	case best.Mate > 0:
		return played.Chances == 1
	case best.Chances < 0.5:
		return odds(played) > leastFactor*odds(best)
	}
	return best.Chances-played.Chances < leastLoss
}

// Judge judges the last move of a state, as a review would but with the effort of a hint.
func (a Analyzer) Judge(ctx context.Context, after game.State) (Judgment, error) {
	wanted, err := a.search(ctx, after.Previous(), hintEfforts)
	if err != nil {
		return Judgment{}, err
	}
	return a.JudgeAgainst(ctx, after, wanted.Moves[0], false)
}

// JudgeAgainst is Judge where the best move is known. If that is the only good one, another must be a proven win.
func (a Analyzer) JudgeAgainst(ctx context.Context, after game.State, choice string, isOnly bool) (Judgment, error) {
	reply, err := a.search(ctx, after, hintEfforts)
	if err != nil {
		return Judgment{}, err
	}
	c, err := a.compare(ctx, after, choice, reply, hintEfforts)
	if err != nil {
		return Judgment{}, err
	}
	// A win that this search proves outweighs what an earlier one has found.
	isWon := c.played.Chances == 1
	solves := choice == after.Last().Move || isWon || !isOnly && AsGood(c.played, c.best)
	judged := Judgment{Ply: c.ply(), Solves: solves}
	if len(reply.Moves) > 0 {
		judged.Reply = reply.Moves[0]
	}
	if judged.Verdict != Good || !judged.Solves {
		err = a.explain(ctx, c, &judged.Ply)
	}
	return judged, err
}

// Weigh finds the line that starts with the last move of a state, as its player sees it.
func (a Analyzer) Weigh(ctx context.Context, after game.State, efforts float64) (game.Line, error) {
	reply, err := a.search(ctx, after, efforts)
	return through(after, reply), err
}

// comparison is a move beside the engine's choice. Both are measured alike, by a search of the position after them,
// since searches of different plies differ even where no move is at fault.
type comparison struct {
	before       game.State
	played, best game.Line
}

func (a Analyzer) compare(
	ctx context.Context, after game.State, choice string, reply game.Line, efforts float64,
) (comparison, error) {
	c := comparison{before: after.Previous(), played: through(after, reply)}
	if choice == after.Last().Move {
		c.best = c.played
		return c, nil
	}
	instead, err := c.before.Play(choice)
	if err != nil {
		return c, err
	}
	c.best, err = a.Weigh(ctx, instead, efforts)
	return c, err
}

func (c comparison) ply() Ply {
	move := c.played.Moves[0]
	ply := Ply{
		Move: move, Color: c.before.Turn(), Seat: game.SeatToMove(c.before),
		Best: move, Chances: rounded(c.played.Chances), Verdict: Good,
	}
	if loss := rounded(c.best.Chances - c.played.Chances); loss > 0 {
		ply.Best = c.best.Moves[0]
		ply.Loss = loss
		ply.Verdict = verdictOf(loss, c.played, c.best)
	}
	return ply
}

// explain has the coach fill in a ply's reason.
func (a Analyzer) explain(ctx context.Context, c comparison, ply *Ply) error {
	ply.BestLine = c.best.Moves[:min(len(c.best.Moves), shownPlies)]
	// The coach may search too, so it enters by the pool.
	return a.Pool.Do(ctx, func() error {
		coach := c.before.Rules().Game().Coach()
		reason := coach.Explain(c.before, c.played, c.best)
		ply.Why = reason.Text
		ply.Theme = reason.Theme
		ply.Marks = reason.Marks
		ply.WhyLine = reason.Moves
		ply.Better = coach.Purpose(c.before, c.best).Text
		return nil
	})
}

// through puts a state's last move in front of the line that follows it, and restates the line for that move's player.
func through(after game.State, reply game.Line) game.Line {
	line := game.Line{
		Moves:   append([]string{after.Last().Move}, reply.Moves...),
		Chances: chancesOf(game.SeatToMove(after.Previous()), after, reply),
	}
	switch {
	case line.Chances == 1 && after.Outcome().Over():
		line.Mate = 1
	case line.Chances == 0 && after.Outcome().Over():
		line.Mate = -1
	case reply.Mate < 0:
		line.Mate = 1 - reply.Mate
	case reply.Mate > 0:
		line.Mate = -1 - reply.Mate
	}
	return line
}

// chancesOf gives a seat's chances, from the best line of a state. It goes by seats, since a swap moves the colors.
func chancesOf(seat game.Seat, s game.State, line game.Line) float64 {
	if game.SeatToMove(s) == seat {
		return line.Chances
	}
	return 1 - line.Chances
}

func rounded(share float64) float64 { return math.Round(1000*share) / 1000 }
