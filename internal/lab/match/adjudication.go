package match

import (
	"fmt"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
)

// ResignRule has a bot resign once its own score has been low for some moves in a row. It is off while Moves is 0.
type ResignRule struct {
	Moves int `json:"moves"`
	Score int `json:"score"` // by which the bot must be behind
	// TwoSided asks the opponent's scores to agree, over as many moves.
	TwoSided bool `json:"twoSided,omitempty"`
}

// DrawRule draws a game once both bots' scores have been near 0 for some moves each, in which no piece was lost.
// It is off while Moves is 0.
type DrawRule struct {
	Moves int `json:"moves"`
	Score int `json:"score"` // the furthest from 0
	After int `json:"after"` // the moves that each side must have made, with the opening
}

func (t Terms) checkAdjudication() error {
	if min(t.Resign.Moves, t.Resign.Score, t.Draw.Moves, t.Draw.Score, t.Draw.After) < 0 {
		return fault.Invalid.Errorf("the settings of --resign and --draw cannot be negative")
	}
	return nil
}

// adjudicator ends a game by its bots' scores. It counts runs of moves up to the latest.
type adjudicator struct {
	resign ResignRule
	draw   DrawRule

	behind, ahead [2]int // by seat
	level         int    // in plies
}

// judge takes the search for a move, and the state after that move, which is a game's ply. It returns game.Unfinished
// to play on.
func (a *adjudicator) judge(found selfplay.Search, after game.State, ply int) game.Outcome {
	a.count(found, after)
	seat := found.Seat
	agreed := !a.resign.TwoSided || a.ahead[seat.Other()] >= a.resign.Moves
	switch {
	case a.resign.Moves > 0 && a.behind[seat] >= a.resign.Moves && agreed:
		return resigned(game.ColorOf(after, seat))
	case a.draw.Moves > 0 && a.level/2 >= a.draw.Moves && ply/2 >= a.draw.After:
		return drawnByScores
	}
	return game.Unfinished
}

func (a *adjudicator) count(found selfplay.Search, after game.State) {
	if counter, ok := after.(game.QuietCounter); ok && counter.QuietPlies() == 0 {
		a.level = 0
	}
	scored := !found.Unscored
	// A score of 0 is no reason to resign, even where the rule's is 0.
	margin := max(a.resign.Score, 1)
	extend(&a.behind[found.Seat], scored && (found.Mate < 0 || found.Mate == 0 && found.Score <= -margin))
	extend(&a.ahead[found.Seat], scored && (found.Mate > 0 || found.Mate == 0 && found.Score >= margin))
	extend(&a.level, scored && found.Mate == 0 && -a.draw.Score <= found.Score && found.Score <= a.draw.Score)
}

// extend lengthens a run, or breaks it.
func extend(run *int, holds bool) {
	if holds {
		*run++
	} else {
		*run = 0
	}
}

func resigned(c game.Color) game.Outcome {
	return game.Win(c.Other(), fmt.Sprintf("%s resigned by adjudication", c))
}

var drawnByScores = game.Draw("the game was drawn by adjudication")

// mayAdjudicate reports whether the terms can end a game with an outcome, after its bots have made some moves.
func (t Terms) mayAdjudicate(outcome game.Outcome, final game.State, moves int) bool {
	if outcome == drawnByScores {
		return t.Draw.Moves > 0 && moves/2 >= t.Draw.Moves
	}
	// Only the bot that has just moved resigns.
	mover := game.ColorOf(final, game.SeatToMove(final).Other())
	return t.Resign.Moves > 0 && (moves+1)/2 >= t.Resign.Moves && outcome == resigned(mover)
}
