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

// interpret plays the moves under each game that they could belong to. Exactly one must fit.
func (r Reader) interpret(p *rawGame) (Game, *Fault) {
	if p.failure != nil {
		return Game{}, p.failure
	}
	formatTag := cmp.Or(p.tag("QuarrelFormat"), "1")
	if format, err := strconv.Atoi(formatTag); err != nil || format > Format {
		reason := fmt.Errorf("format %s needs a newer Quarrel", spelling.Quote(formatTag))
		return Game{}, p.tagFault("QuarrelFormat", reason)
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
		"this could be %s: choose the game, or add a tag such as [Variant %q]",
		strings.Join(titles, " or "), titles[0])}
}

// interpretAs plays the moves as one game. If that fails, progress says how far it got. The game that gets furthest
// is most likely the right one, so its error is the one to report.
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
	if failure := p.describe(&read, moves.result); failure != nil {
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
		start, err = rules.SetUp(position)
		if err != nil {
			return nil, p.tagFault("FEN", err)
		}
	}
	return start, nil
}

// describe gives a game its players, its outcome and its other tags.
func (p *rawGame) describe(g *Game, result game.Result) *Fault {
	resultTag := cmp.Or(strings.Trim(p.tag("Result"), "?"), "*")
	tagged, known := resultSpellings[plainSigns.Replace(resultTag)]
	switch {
	case g.Final.Outcome().Over():
		// The board decides, whatever the record says.
	case !known:
		reason := fmt.Errorf("write 1-0, 0-1, 1/2-1/2 or *, not %s", spelling.Quote(p.tag("Result")))
		return p.tagFault("Result", reason)
	case result == game.Ongoing:
		result = tagged
	case tagged != game.Ongoing && tagged != result:
		reason := fmt.Errorf("it says %s, but the moves end with %s", results[tagged], results[result])
		return p.tagFault("Result", reason)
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
	// Writing adds move numbers and tags, but cannot make a game eight times as large, so small ones need no check.
	if p.size > MaxSize/8 || len(g.Tags) > MaxTags {
		if err := g.checkSize(); err != nil {
			return &Fault{Line: p.firstLine(), Reason: err}
		}
	}
	return nil
}
