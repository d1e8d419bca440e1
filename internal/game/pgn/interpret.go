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

func (p *rawGame) tag(name string) string { return strings.TrimSpace(findTag(p.tags, name)) }

func (p *rawGame) tagFault(name string, reason error) *Fault {
	i := slices.IndexFunc(p.tags, func(t Tag) bool { return strings.EqualFold(t.Name, name) })
	return &Fault{Line: p.lines[i], Reason: fmt.Errorf("the %s tag: %w", name, reason)}
}

func (p *rawGame) firstLine() int {
	if len(p.lines) > 0 {
		return p.lines[0]
	}
	return p.tokens[0].line
}

// interpret plays a passage as each game that it could be of. Just one must fit.
func (r Reader) interpret(p *rawGame) (Game, *Fault) {
	if p.failure != nil {
		return Game{}, p.failure
	}
	if format, err := strconv.Atoi(cmp.Or(p.tag("QuarrelFormat"), "1")); err != nil || format > Format {
		return Game{}, p.tagFault("QuarrelFormat", fmt.Errorf("format %s needs a newer Quarrel", spelling.Quote(p.tag("QuarrelFormat"))))
	}
	candidates := r.Games
	if variant := p.tag("Variant"); variant != "" {
		g, err := r.Games.Find(variant)
		if err != nil {
			return Game{}, p.tagFault("Variant", err)
		}
		candidates = game.Catalog{g}
	} else if r.Default != nil {
		candidates = game.Catalog{r.Default.Rules().Game()}
	}
	var fits []Game
	var nearest *Fault
	furthest := -1
	for _, g := range candidates {
		read, progress, failure := r.interpretAs(g, p)
		if failure == nil {
			fits = append(fits, read)
		} else if progress > furthest {
			nearest, furthest = failure, progress
			if len(candidates) > 1 && progress > 0 && p.tag("Rules") == "" {
				failure.Reason = fmt.Errorf("%w (read as standard %s)", failure.Reason, g.Title())
			}
		}
	}
	switch len(fits) {
	case 0:
		return Game{}, nearest
	case 1:
		return fits[0], nil
	}
	titles := game.Map(fits, func(g Game) string { return g.Final.Rules().Game().Title() })
	return Game{}, &Fault{Line: p.firstLine(), Reason: fmt.Errorf(
		"this could be %s: choose the game, or add a tag such as [Variant %q]", strings.Join(titles, " or "), titles[0])}
}

// interpretAs also says how far a failure got, so that the likeliest game gives the reason.
func (r Reader) interpretAs(g game.Game, p *rawGame) (read Game, progress int, failure *Fault) {
	start, failure := r.startOf(g, p)
	if failure != nil {
		return Game{}, 0, failure
	}
	moves := movetext{tokens: p.tokens, result: game.Ongoing}
	main, failure := moves.mainLine(start)
	if failure != nil {
		progress = 2 * (1 + len(p.tokens) - len(moves.tokens))
		if g.IsMove(moves.refused) {
			progress++
		}
		return Game{}, progress, failure
	}
	read.Final, read.Moves, read.Intro = main.state, main.moves, main.preface
	if failure = p.describe(&read, moves.result); failure != nil {
		return Game{}, 4 + 2*len(p.tokens), failure
	}
	return read, 0, nil
}

func (r Reader) startOf(g game.Game, p *rawGame) (game.State, *Fault) {
	var rules game.Rules
	var err error
	// In Quarrel's own records, no Rules tag means the standard ones.
	byDefault := r.Default != nil && r.Default.Rules().Game() == g && p.tag("QuarrelFormat") == ""
	switch text := p.tag("Rules"); {
	case strings.Contains(text, "="):
		rules, err = game.CachedRules(g, text)
	case text == "" && byDefault && p.tag("FEN") == "":
		return r.Default, nil
	case text == "" && byDefault:
		rules = r.Default.Rules()
	default:
		rules, err = game.BuiltInRules(g, cmp.Or(text, game.Standard))
	}
	if err != nil {
		return nil, p.tagFault("Rules", err)
	}
	start := rules.Start()
	if position := p.tag("FEN"); position != "" && position != start.Position() {
		if start, err = rules.SetUp(position); err != nil {
			return nil, p.tagFault("FEN", err)
		}
	}
	return start, nil
}

// describe gives a game its players, its outcome and its other tags.
func (p *rawGame) describe(g *Game, result game.Result) *Fault {
	tagged, known := resultSpellings[plainSigns.Replace(cmp.Or(strings.Trim(p.tag("Result"), "?"), "*"))]
	switch {
	case g.Final.Outcome().Over():
	case !known:
		return p.tagFault("Result", fmt.Errorf("write 1-0, 0-1, 1/2-1/2 or *, not %s", spelling.Quote(p.tag("Result"))))
	case result == game.Ongoing:
		result = tagged
	case tagged != game.Ongoing && tagged != result:
		return p.tagFault("Result", fmt.Errorf("it says %s, but the moves end with %s", results[tagged], results[result]))
	}
	g.Outcome = finalOutcome(g.Final, game.Outcome{Result: result, Reason: p.tag("Termination")})
	for _, c := range game.Colors {
		if name := p.tag(c.String()); name != "?" {
			g.Players[g.Final.Seat(c)] = name
		}
	}
	for _, tag := range p.tags {
		i := leadingIndex(tag.Name)
		if i >= 0 {
			tag.Name = leadingTags[i].Name
		}
		if !isDerived(tag.Name) && (i < 0 || tag.Value != leadingTags[i].Value) {
			g.Tags = append(g.Tags, tag)
		}
	}
	// No smaller game can outgrow the limit by being written in full.
	if p.size > MaxSize/8 || len(g.Tags) > MaxTags {
		if err := g.checkSize(); err != nil {
			return &Fault{Line: p.firstLine(), Reason: err}
		}
	}
	return nil
}
