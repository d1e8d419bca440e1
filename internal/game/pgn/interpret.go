package pgn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

// interpreter turns the tokens of a stream's games into games.
type interpreter struct {
	Reader
	resized map[resizing]game.State
}

func (p *rawGame) firstLine() int {
	if len(p.lines) > 0 {
		return p.lines[0]
	}
	return p.tokens[0].line
}

// isOurs reports whether Quarrel wrote the record, which then leaves nothing open.
func (p *rawGame) isOurs() bool { return p.tag("QuarrelFormat") != "" }

// interpret plays the moves under each game that they could belong to. Exactly one must fit.
func (r *interpreter) interpret(p *rawGame) (Game, *Fault) {
	formatTag := cmp.Or(p.tag("QuarrelFormat"), "1")
	if format, err := strconv.Atoi(formatTag); err != nil || format > Format {
		reason := fmt.Errorf("format %s needs a newer Quarrel", spelling.Quote(formatTag))
		return Game{}, p.tagFault("QuarrelFormat", reason)
	}
	if failure := cmp.Or(p.decodeTags(), p.gaps.failure); failure != nil {
		return Game{}, failure
	}
	candidates, failure := r.candidates(p)
	if failure != nil {
		return Game{}, failure
	}
	var fits, misfits []attempt
	for _, g := range candidates {
		if a := r.interpretAs(g, p); a.failure == nil {
			fits = append(fits, a)
		} else {
			misfits = append(misfits, a)
		}
	}
	switch len(fits) {
	case 0:
		return Game{}, r.explain(p, misfits)
	case 1:
		return r.withSizeWarning(p, fits[0]), nil
	}
	titles := game.Map(fits, func(a attempt) string { return a.game.Title() })
	return Game{}, &Fault{Line: p.firstLine(), Reason: fmt.Errorf(
		"this could be %s: choose the game, or add a tag such as [Variant %q]",
		strings.Join(titles, " or "), titles[0])}
}

func (r *interpreter) candidates(p *rawGame) (game.Catalog, *Fault) {
	if variant := p.tag("Variant"); variant != "" {
		g, err := r.Games.Find(variant)
		if err != nil {
			return nil, p.tagFault("Variant", err)
		}
		return game.Catalog{g}, nil
	}
	if r.Default != nil {
		return game.Catalog{r.Default.Rules().Game()}, nil
	}
	return r.Games, nil
}

// attempt is a record, read as one game.
type attempt struct {
	game     game.Game
	start    game.State // nil if the tags give none
	read     Game
	failure  *Fault
	progress int // how far the reading got, if it failed
}

func (r *interpreter) interpretAs(g game.Game, p *rawGame) attempt {
	a := attempt{game: g}
	a.start, a.failure = r.startOf(g, p)
	if a.failure != nil {
		return a
	}
	moves := movetext{tokens: p.tokens}
	main, failure := moves.mainLine(a.start)
	a.progress = 1 + len(p.tokens) - len(moves.tokens)
	if failure != nil {
		a.failure = failure
		return a
	}
	a.progress++
	a.read.Final, a.read.Moves, a.read.Intro = main.state, main.moves, main.preface
	a.read.Warnings, a.read.Unsized = moves.warnings, r.isUnsized(g, p)
	if p.gaps.warning != nil {
		a.read.Warnings = append(a.read.Warnings, p.gaps.warning)
	}
	a.failure = p.describe(&a.read, moves, r.BySeat && !p.isOurs())
	return a
}

// explain reports the fault of the game that the record most likely is: the one in whose notation it has the most
// moves, and of those the one that got furthest.
func (r *interpreter) explain(p *rawGame, misfits []attempt) *Fault {
	movesOf := func(a attempt) (n int) {
		for _, t := range p.tokens {
			if t.kind == moveToken && a.game.IsMove(t.text) {
				n++
			}
		}
		return n
	}
	nearest := slices.MaxFunc(misfits, func(a, b attempt) int {
		return cmp.Or(movesOf(a)-movesOf(b), a.progress-b.progress)
	})
	failure := nearest.failure
	if len(misfits) > 1 && nearest.progress > 0 && p.tag("Rules") == "" {
		failure.Reason = fmt.Errorf("%w (read as standard %s)", failure.Reason, nearest.game.Title())
	}
	if misfit := r.sizeMisfit(p, nearest); misfit != nil {
		failure.Reason = misfit
	}
	return failure
}

// position is the start that the record gives, or "" for that of its rules.
func (p *rawGame) position() string {
	if strings.EqualFold(p.tag("FEN"), "startpos") {
		return ""
	}
	return p.tag("FEN")
}

func (p *rawGame) hasRuleFile() bool { return strings.Contains(p.tag("Rules"), "=") }

func (r *interpreter) startOf(g game.Game, p *rawGame) (game.State, *Fault) {
	start, err := r.startOfRules(g, p)
	if err != nil {
		return nil, p.tagFault("Rules", err)
	}
	start, failure := r.onItsBoard(start, p)
	if failure != nil {
		return nil, failure
	}
	if position := p.position(); position != "" && position != start.Position() {
		start, err = start.Rules().SetUp(position)
		if err != nil {
			return nil, p.tagFault("FEN", err)
		}
	}
	return start, nil
}

func (r *interpreter) startOfRules(g game.Game, p *rawGame) (game.State, error) {
	var rules game.Rules
	var err error
	// In Quarrel's own records, no Rules tag means the standard ones.
	byDefault := r.Default != nil && r.Default.Rules().Game() == g && !p.isOurs()
	switch text := p.tag("Rules"); {
	case p.hasRuleFile() && strings.Contains(text, "\n"):
		rules, err = game.CachedRules(g, text)
	case p.hasRuleFile():
		rules, err = game.CachedRules(g, strings.ReplaceAll(text, ruleLineEnd, "\n"))
	case text == "" && byDefault && p.tag("FEN") == "":
		return r.Default, nil
	case text == "" && byDefault:
		rules = r.Default.Rules()
	default:
		rules, err = game.BuiltInRules(g, cmp.Or(text, game.Standard))
	}
	if err != nil {
		return nil, err
	}
	return rules.Start(), nil
}
