package rules

import (
	"fmt"

	"quarrel/internal/game"
)

// This file decides when the rules end a game of War in a win or a draw. The limits come from EndRules in form.go.
// A game between people can also end by resignation, agreement or the clock, which internal/play/live decides.

// Ending is the rule by which a game has ended.
type Ending uint8

// The endings, in the order in which they apply.
const (
	NotOver        Ending = iota
	RoyalDestroyed        // a loss for the side whose royal piece is gone
	OnlyRoyals            // a draw, because only the two royal pieces are left
	BareRoyal             // a loss for the side that has only its royal piece, if the rules say so
	Repetition            // a draw, because a position has occurred too often
	QuietLimit            // a draw, because no piece has left the board for too long
	NoMove                // a loss for the side to move
)

// Drawn reports whether the ending is a draw.
func (e Ending) Drawn() bool { return e == OnlyRoyals || e == Repetition || e == QuietLimit }

// Verdict decides whether the game is won, drawn or not over. It leaves out NoMove, which a search finds by itself.
// seen is the number of times that the position has occurred, this time included. For a draw, loser means nothing.
func (p *Position) Verdict(seen int) (ending Ending, loser game.Color) {
	blackBare, whiteBare := !p.Army(game.Black).Several(), !p.Army(game.White).Several()
	switch r := p.rules; {
	case p.royal[game.Black] == NoTile:
		return RoyalDestroyed, game.Black
	case p.royal[game.White] == NoTile:
		return RoyalDestroyed, game.White
	case blackBare && whiteBare:
		return OnlyRoyals, 0
	case r.BareCommanderLoses && blackBare:
		return BareRoyal, game.Black
	case r.BareCommanderLoses && whiteBare:
		return BareRoyal, game.White
	case r.Repetitions > 0 && seen >= r.Repetitions:
		return Repetition, 0
	case r.QuietPlies > 0 && p.quiet >= r.QuietPlies:
		return QuietLimit, 0
	}
	return NotOver, 0
}

// Outcome is Verdict with NoMove added, and with the reason put in words.
func (p *Position) Outcome(seen int) game.Outcome {
	ending, loser := p.Verdict(seen)
	if ending == NotOver && !p.hasMove() {
		ending, loser = NoMove, p.turn
	}
	switch ending {
	case RoyalDestroyed:
		return game.Win(loser.Other(), fmt.Sprintf("%s's %s is destroyed", loser, p.rules.RoyalKind(loser).Title()))
	case BareRoyal:
		return game.Win(loser.Other(), fmt.Sprintf("%s has only the %s left", loser, p.rules.RoyalKind(loser).Title()))
	case NoMove:
		return game.Win(loser.Other(), fmt.Sprintf("%s has no legal move", loser))
	case OnlyRoyals:
		return game.Draw(fmt.Sprintf("each side has only its %s left", p.rules.RoyalKind(game.Black).Title()))
	case Repetition:
		return game.Draw(fmt.Sprintf("the same position stood %d times", seen))
	case QuietLimit:
		return game.Draw(fmt.Sprintf("no piece left the board in %d plies", p.rules.QuietPlies))
	default:
		return game.Unfinished
	}
}

// RoyalKind is the royal piece with which a color starts.
func (r *RuleSet) RoyalKind(c game.Color) *Kind { return r.start.KindAt(r.start.Royal(c)) }
