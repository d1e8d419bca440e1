package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

// describe gives a game its players, its outcome and its other tags. bySeat is as in a Reader.
func (p *rawGame) describe(g *Game, moves movetext, bySeat bool) *Fault {
	// colorOf gives the color of the player whom the record calls White or Black.
	colorOf := func(called game.Color) game.Color {
		if bySeat && game.ColorOf(g.Final, game.First) == game.Black {
			return called.Other()
		}
		return called
	}
	for _, called := range game.Colors {
		if name := p.tag(called.String()); name != "?" {
			g.Players[g.Final.Seat(colorOf(called))] = name
		}
	}
	claims, failure := p.claims(g.Final, moves, colorOf)
	if failure == nil {
		failure = p.settle(g, claims, bySeat)
	}
	if failure != nil {
		return failure
	}
	g.Tags = p.otherTags()
	if len(g.Tags) > MaxTags {
		return &Fault{Line: p.firstLine(), Reason: errTooManyTags}
	}
	// Writing adds move numbers, tags and escapes, but cannot make a game 32 times as large.
	if p.size > MaxSize/32 {
		if err := g.checkSize(); err != nil {
			return &Fault{Line: p.firstLine(), Reason: err}
		}
	}
	return nil
}

func (p *rawGame) otherTags() (tags []Tag) {
	for _, tag := range p.tags {
		i := leadingIndex(tag.Name)
		if i >= 0 {
			tag.Name = leadingTags[i].Name
		}
		if !isDerived(tag.Name) && (i < 0 || tag.Value != leadingTags[i].Value) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// claim is one place in which a record says how its game ended.
type claim struct {
	game.Outcome
	line   int
	saying string // such as "the Result tag says 1-0"
}

// claims lists what the Result tag and the end of the moves say, where they say that the game is over.
func (p *rawGame) claims(final game.State, moves movetext, colorOf func(game.Color) game.Color) ([]claim, *Fault) {
	var claims []claim
	add := func(result game.Result, line int, saying string) {
		outcome := game.Outcome{Result: result}
		if winner, won := outcome.Winner(); won {
			outcome = game.Win(colorOf(winner), "")
		}
		if outcome.Over() {
			claims = append(claims, claim{outcome, line, saying + results[result]})
		}
	}
	if text := strings.Trim(p.tag("Result"), "?"); text != "" {
		result, known := parseResult(text)
		if known {
			add(result, p.lines[tagIndex(p.tags, "Result")], "the Result tag says ")
		} else if !final.Outcome().Over() {
			return nil, p.tagFault("Result", fmt.Errorf("write 1-0, 0-1, 1/2-1/2 or *, not %s", spelling.Quote(text)))
		}
	}
	if result, known := parseResult(moves.result.text); known {
		add(result, moves.result.line, "the moves end with ")
	}
	if ending := moves.ending; ending.kind == endingToken {
		outcome := outcomeOf(ending, final)
		// A bare "resigns" is taken for the side to move only if nothing else says who won.
		contradicted := final.Outcome().Over() || len(claims) > 0 && claims[0].Result != outcome.Result
		yields := ending.value == "" && contradicted
		if outcome.Over() && !yields {
			claims = append(claims, claim{outcome, ending.line, "the moves end with " + spelling.Quote(ending.source)})
		}
	}
	return claims, nil
}

// settle gives a game its outcome. The board overrules the claims, and otherwise they must agree.
func (p *rawGame) settle(g *Game, claims []claim, bySeat bool) *Fault {
	g.Outcome = g.Final.Outcome()
	if g.Outcome.Over() {
		if i := slices.IndexFunc(claims, func(c claim) bool { return c.Result != g.Outcome.Result }); i >= 0 {
			g.Warnings = append(g.Warnings, &Fault{Line: claims[i].line, Reason: overruled(claims[i], *g, bySeat)})
		}
		return nil
	}
	for _, c := range claims {
		if c.Result != claims[0].Result {
			return &Fault{Line: claims[0].line, Reason: fmt.Errorf("%s, but %s", claims[0].saying, c.saying)}
		}
		g.Outcome = game.Outcome{Result: c.Result, Reason: cmp.Or(p.tag("Termination"), c.Reason)}
	}
	return nil
}

// ErrBySeat is in the warning about a result that would be right if the record gave results by seat.
var ErrBySeat = errors.New(
	"if White is whoever moved first, as cutegames writes it, the names are reversed too: read it by seat (--by-seat)")

func overruled(c claim, g Game, bySeat bool) error {
	winner, won := g.Outcome.Winner()
	if !won {
		return fmt.Errorf("%s, but the moves draw the game, and that result is used", c.saying)
	}
	err := fmt.Errorf("%s, but %s wins on the board, so the result is %s", c.saying, winner, results[g.Outcome.Result])
	if _, claimsWin := c.Winner(); claimsWin && !bySeat && game.ColorOf(g.Final, game.First) == game.Black {
		return fmt.Errorf("%w; %w", err, ErrBySeat)
	}
	return err
}
