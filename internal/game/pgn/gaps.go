package pgn

import "errors"

// A bare list needs neither numbers nor a result, so nothing may show whether it goes on after a gap, or another game
// begins. It is read as going on, with a warning. If the gap has both words and a blank line, it is refused.

// gap is what stands between two moves of the main line.
type gap struct {
	blankLine bool
	words     bool // outside all brackets
	aside     bool // words in parentheses
}

// gaps finds the gaps of one game that no later move number vouches for.
type gaps struct {
	latest           gap
	warning, failure *Fault
}

var (
	errNarrowGap = errors.New(
		"the moves go on after a gap, and are read as one game: if a new game starts here, put * before it")
	errWideGap = errors.New("this may be a new game, or more of the one above: " +
		"put * before a new game, or put the remark above in braces")
)

// note takes each token of a game from its first move on. depth is the number of open variations.
func (g *gaps) note(t token, depth int) {
	switch {
	case depth > 0:
		g.latest.aside = g.latest.aside || t.kind == wordToken
	case t.kind == blankToken:
		g.latest.blankLine = true
	case t.kind == proseToken, t.kind == remarkToken:
		g.latest.words = true
	case t.isMoveNumber():
		*g = gaps{}
	case t.kind == moveToken:
		g.closeGap(t.line)
	}
}

func (g *gaps) closeGap(line int) {
	closed := g.latest
	g.latest = gap{}
	if g.failure == nil && closed.blankLine && (closed.words || closed.aside) {
		g.failure = &Fault{Line: line, Reason: errWideGap}
	}
	if g.warning == nil && (closed.blankLine || closed.words) {
		g.warning = &Fault{Line: line, Reason: errNarrowGap}
	}
}
