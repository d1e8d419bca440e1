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
	NotOver            Ending = iota
	RoyalDestroyed            // a loss for the side whose royal piece is gone
	Claimed                   // a win for the side to move, whose piece has held an objective for a turn
	OnlyRoyals                // a draw, because only the two royal pieces are left
	BareRoyal                 // a loss for the side that has only its royal piece, if the rules say so
	Unarmed                   // a loss for the side of which only the royal piece can attack, if the rules say so
	BothUnarmed               // a draw, because that holds for both
	Repetition                // a draw, because a position has occurred too often
	RepetitionTiebreak        // the same, but the rules give it to the side with more material
	QuietLimit                // a draw, because no piece has left the board for too long
	QuietTiebreak             // the same, but the rules give it to the side with more material
	NoMove                    // a loss for the side to move
)

// Drawn reports whether the ending is a draw.
func (e Ending) Drawn() bool {
	return e == OnlyRoyals || e == BothUnarmed || e == Repetition || e == QuietLimit
}

// ByTiebreak reports whether the ending would have been a draw, but for the material.
func (e Ending) ByTiebreak() bool { return e == RepetitionTiebreak || e == QuietTiebreak }

// Verdict decides whether the game is won, drawn or not over. It leaves out NoMove, which a search finds by itself.
// seen is the number of times that the position has occurred, this time included. For a draw, loser means nothing.
func (p *Position) Verdict(seen int) (ending Ending, loser game.Color) {
	blackBare, whiteBare := !p.Army(game.Black).Several(), !p.Army(game.White).Several()
	switch r := p.rules; {
	case p.royal[game.Black] == NoTile:
		return RoyalDestroyed, game.Black
	case p.royal[game.White] == NoTile:
		return RoyalDestroyed, game.White
	case r.claimers != nil && p.Claiming(p.turn).Any():
		return Claimed, p.turn.Other()
	case blackBare && whiteBare:
		return OnlyRoyals, 0
	case r.BareCommanderLoses && blackBare:
		return BareRoyal, game.Black
	case r.BareCommanderLoses && whiteBare:
		return BareRoyal, game.White
	case r.UnarmedLoses && (!p.Armed(game.Black).Any() || !p.Armed(game.White).Any()):
		return p.unarmedVerdict()
	case r.Repetitions > 0 && seen >= r.Repetitions:
		return p.breakTie(Repetition, RepetitionTiebreak)
	case r.QuietPlies > 0 && p.quiet >= r.QuietPlies:
		return p.breakTie(QuietLimit, QuietTiebreak)
	}
	return NotOver, 0
}

func (p *Position) unarmedVerdict() (ending Ending, loser game.Color) {
	for _, c := range game.Colors {
		if p.Armed(c.Other()).Any() {
			return Unarmed, c
		}
	}
	return BothUnarmed, 0
}

func (p *Position) breakTie(drawn, broken Ending) (ending Ending, loser game.Color) {
	if leader, leads := p.TiebreakLeader(); leads {
		return broken, leader.Other()
	}
	return drawn, 0
}

// TiebreakLeader returns the side that would win if repetition or the quiet limit ended the game now.
func (p *Position) TiebreakLeader() (leader game.Color, leads bool) {
	if !p.rules.MaterialTiebreak {
		return 0, false
	}
	lead := p.Material(game.Black) - p.Material(game.White)
	if lead < 0 {
		return game.White, true
	}
	return game.Black, lead > 0
}

// Outcome is Verdict with NoMove added, and with the reason put in words.
func (p *Position) Outcome(seen int) game.Outcome {
	ending, loser := p.Verdict(seen)
	if ending == NotOver && !p.hasMove() {
		ending, loser = NoMove, p.turn
	}
	if ending == NotOver {
		return game.Unfinished
	}
	// A study counts its games by these reasons, so they name no tile and no score.
	repeated := fmt.Sprintf("the same position stood %d times", seen)
	quiet := fmt.Sprintf("no piece left the board in %d plies", p.rules.QuietPlies)
	const tiebreak = "%s, and %s has more material"
	switch ending {
	case Claimed:
		return game.Win(loser.Other(), fmt.Sprintf("%s has claimed an objective", loser.Other()))
	case Unarmed:
		const reason = "%s has no piece left that can attack, but for the %s"
		return game.Win(loser.Other(), fmt.Sprintf(reason, loser, p.rules.RoyalKind(loser).Title()))
	case BothUnarmed:
		const reason = "neither side has a piece left that can attack, but for its %s"
		return game.Draw(fmt.Sprintf(reason, p.rules.RoyalKind(game.Black).Title()))
	case RepetitionTiebreak:
		return game.Win(loser.Other(), fmt.Sprintf(tiebreak, repeated, loser.Other()))
	case QuietTiebreak:
		return game.Win(loser.Other(), fmt.Sprintf(tiebreak, quiet, loser.Other()))
	case RoyalDestroyed:
		return game.Win(loser.Other(), fmt.Sprintf("%s's %s is destroyed", loser, p.rules.RoyalKind(loser).Title()))
	case BareRoyal:
		return game.Win(loser.Other(), fmt.Sprintf("%s has only the %s left", loser, p.rules.RoyalKind(loser).Title()))
	case NoMove:
		return game.Win(loser.Other(), fmt.Sprintf("%s has no legal move", loser))
	case OnlyRoyals:
		return game.Draw(fmt.Sprintf("each side has only its %s left", p.rules.RoyalKind(game.Black).Title()))
	case Repetition:
		return game.Draw(repeated)
	default:
		return game.Draw(quiet)
	}
}

// RoyalKind is the royal piece with which a color starts.
func (r *RuleSet) RoyalKind(c game.Color) *Kind { return r.start.KindAt(r.start.Royal(c)) }
