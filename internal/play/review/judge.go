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

// verdictOf grades a move by the chances that it lost. However few were left, walking into a forced loss is marked.
func verdictOf(loss float64, played, best game.Line) Verdict {
	switch {
	case loss >= 0.25, played.Mate == lostAtOnce && best.Mate >= 0:
		return Blunder
	case loss >= 0.15:
		return Mistake
	case loss >= 0.08, played.Mate < 0:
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
	// These are empty for a good move. Both lines begin in the position before it.
	Why      string   `json:"why"`
	WhyLine  []string `json:"whyLine,omitempty"`
	BestLine []string `json:"bestLine,omitempty"`
}

const (
	shownPlies = 8
	// lostAtOnce is the Mate of a move that the reply wins against.
	lostAtOnce = -2
)

// Judge judges the last move of a state, as a review would but with the effort of a hint.
func (a Analyzer) Judge(ctx context.Context, after game.State) (Ply, error) {
	wanted, err := a.search(ctx, after.Previous(), hintEfforts)
	if err != nil {
		return Ply{}, err
	}
	reply, err := a.search(ctx, after, hintEfforts)
	if err != nil {
		return Ply{}, err
	}
	return a.compare(ctx, after, wanted.Moves[0], reply, hintEfforts)
}

// compare weighs the last move against the engine's choice. Both are measured alike, by a search of the position
// after them, since searches of different plies differ even where no move is at fault.
func (a Analyzer) compare(
	ctx context.Context, after game.State, choice string, reply game.Line, efforts int64,
) (Ply, error) {
	before := after.Previous()
	move := after.Last().Move
	played := through(after, reply)
	ply := Ply{
		Move: move, Color: before.Turn(), Seat: game.SeatToMove(before),
		Best: move, Chances: rounded(played.Chances), Verdict: Good,
	}
	if choice == move {
		return ply, nil
	}
	instead, err := before.Play(choice)
	if err != nil {
		return ply, err
	}
	otherReply, err := a.search(ctx, instead, efforts)
	if err != nil {
		return ply, err
	}
	best := through(instead, otherReply)
	loss := rounded(best.Chances - played.Chances)
	if loss <= 0 {
		return ply, nil
	}
	ply.Best = choice
	ply.Loss = loss
	ply.Verdict = verdictOf(loss, played, best)
	if ply.Verdict == Good {
		return ply, nil
	}
	ply.BestLine = best.Moves[:min(len(best.Moves), shownPlies)]
	// The coach may search too, so it enters by the pool.
	err = a.Pool.Do(ctx, func() error {
		reason := before.Rules().Game().Coach().Explain(before, played, best)
		ply.Why = reason.Text
		ply.WhyLine = reason.Moves
		return nil
	})
	return ply, err
}

// through puts a state's last move in front of the line that follows it, and restates the line for that move's player.
func through(after game.State, reply game.Line) game.Line {
	line := game.Line{
		Moves:   append([]string{after.Last().Move}, reply.Moves...),
		Chances: chancesOf(game.SeatToMove(after.Previous()), after, reply),
	}
	if reply.Mate < 0 {
		line.Mate = 1 - reply.Mate
	} else if reply.Mate > 0 {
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
