package explain

import (
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/links"
	"quarrel/internal/games/quax/rules"
)

// longestPoint is the most plies after which a line's point must be plain.
const longestPoint = 5

// Purpose says what the first move of a good line does.
func Purpose(p rules.Position, best []rules.Move) game.Reason {
	l := newLine(&board{Position: p}, best)
	r := l.purpose()
	if r.Moves == nil {
		r.Moves = l.names(1)
	}
	// A line that goes on to a proven win is plain only there.
	if plies := l.pliesToSureWin(); plies > len(r.Moves) {
		r.Moves = l.names(plies)
	}
	return r
}

func (l line) pliesToSureWin() int {
	for i := 0; i < min(len(l), longestPoint) && l[0].move != rules.Swap; i += 2 {
		if chain, _ := l[i].after.chain(l[i].us); chain.Safe || l[i].after.isOver() {
			return i + 1
		}
	}
	return 0
}

func (l line) purpose() game.Reason {
	s := l[0]
	return firstOf(
		s.swaps, s.opens, s.wins, s.attacksTwice, l.runsLadder, s.saves, s.cuts, s.bridges, s.lands, s.stopsThreat,
		l.forces, s.blocks, s.extends, s.takesCenter,
	)
}

// firstOf returns the first reason that holds, or else one without a text.
func firstOf(reasons ...func() game.Reason) game.Reason {
	for _, reason := range reasons {
		if r := reason(); r.Text != "" {
			return r
		}
	}
	return game.Reason{Theme: game.NoTheme}
}

// because words a reason. Its marks and moves are added by the caller.
func because(theme string, marks []game.Mark, format string, values ...any) game.Reason {
	return game.Reason{Text: fmt.Sprintf(format, values...), Theme: theme, Marks: marks}
}

func marks(all ...game.Mark) []game.Mark { return all }

// none is what a reason returns if it does not hold.
var none game.Reason

func (s step) swaps() game.Reason {
	if s.move != rules.Swap {
		return none
	}
	first := zoneMark(rules.Cells{Octagons: s.before.Stones(game.Black), Rhombi: s.before.Tiles(game.Black)})
	first.Kind = game.Subject
	return because(opening, marks(first), "takes over Black's first move")
}

func (s step) opens() game.Reason {
	if !s.after.CanSwap() {
		return none
	}
	return because(opening, marks(zoneMark(rules.Cells{}.With(s.move))), "is about even, so that a swap gains little")
}

func (s step) wins() game.Reason {
	if s.after.isOver() {
		return because(finishing, marks(stonesMark(s.after.Chain()...)), "joins %s", goalName(s.us))
	}
	chain, _ := s.after.chain(s.us)
	if !chain.Safe || s.after.CanSwap() {
		return none
	}
	shown := chainMarks(s.after, s.us, chain.Carrier)
	return because(finishing, shown, "makes a chain from %s that cannot be cut", goalName(s.us))
}

func (s step) attacksTwice() game.Reason {
	found := s.attacked()
	if len(found) < 2 {
		return none
	}
	a, b := found[0].In(&s.after.Position), found[1].In(&s.after.Position)
	return because(forcing, marks(linkMark(a), linkMark(b)), "attacks both %s and %s", linkName(a), linkName(b))
}

func (l line) runsLadder() game.Reason {
	found, ok := ladderIn(l)
	if !ok || !l[0].isStone() {
		return none
	}
	return found.reason("runs", game.Plan, l.names(found.plies))
}

func (s step) saves() game.Reason {
	l, ok := s.saved()
	if !ok {
		return none
	}
	if other, ok := s.cut(); ok {
		return because(saving, marks(linkMark(l), linkMark(other)), "saves %s, and cuts %s",
			linkName(l), linkName(other))
	}
	return because(saving, marks(linkMark(l)), "saves %s", linkName(l))
}

func (s step) cuts() game.Reason {
	l, ok := s.cut()
	if !ok {
		return none
	}
	return because(cutting, marks(linkMark(l)), "cuts %s", linkName(l))
}

func (a anchor) mark() game.Mark {
	if a.link == nil {
		return stonesMark(a.stone)
	}
	return linkMark(*a.link)
}

func (s step) bridges() game.Reason {
	a, b, ok := s.bridged()
	if !ok {
		return none
	}
	return because(safeLinks, marks(a.mark(), b.mark()), "links %s with %s", a.stone, b.stone)
}

func (s step) lands() game.Reason {
	a, side, ok := s.landed()
	if !ok {
		return none
	}
	shown := marks(a.mark())
	for _, l := range links.Of(&s.after.Position, s.us, s.move.Point(), rules.Set{}) {
		shown = append(shown, linkMark(l))
	}
	return because(edges, shown, "links %s to %s", a.stone, edgeName(s.us, side))
}

func (s step) stopsThreat() game.Reason {
	threat, threatened := s.before.threat()
	if !threatened || !threat.Carrier.Has(s.move) {
		return none
	}
	shown := chainMarks(s.before, s.them, threat.Carrier)
	return because(mustPlay, shown, "breaks into the chain with which %s threatens to win", s.them)
}

// forces is an attack on a link that the opponent answers, so that the mover goes on.
func (l line) forces() game.Reason {
	found := l[0].attacked()
	if len(found) == 0 || len(l) < 3 || found[0].In(&l[1].after.Position).Strength != links.Safe {
		return none
	}
	r := because(forcing, marks(linkMark(found[0])), "attacks %s, and so gains a stone before playing %s",
		linkName(found[0]), l[2].name)
	r.Moves = l.names(3)
	return r
}

// wayMark leads from a runner toward its edge.
func (b block) wayMark(s step, kind game.MarkKind) game.Mark {
	const length = 3
	end := min(max(links.Line(s.them, b.runner)+(2*b.side-1)*length, 0), s.before.Size-1)
	if s.them == game.Black {
		return arrow(kind, b.runner, rules.PointAt(b.runner.File(), end))
	}
	return arrow(kind, b.runner, rules.PointAt(end, b.runner.Rank()))
}

func (s step) blocks() game.Reason {
	b, ok := s.blocked()
	if !ok {
		return none
	}
	r := because(blocking, marks(b.wayMark(s, game.Threat)), "stands in the way from %s to %s",
		b.runner, edgeName(s.them, b.side))
	if also := s.extends(); also.Text != "" {
		r.Text += ", and " + also.Text
		r.Marks = append(r.Marks, also.Marks...)
	}
	return r
}

// manner says by which shape a stone is tied to its anchor.
func (a anchor) manner() string {
	if a.link == nil {
		return "by one step"
	}
	return "by a safe " + a.link.Shape.String()
}

func (s step) extends() game.Reason {
	a, ok := s.advanced()
	if !ok {
		return none
	}
	return because(extending, marks(a.mark()), "extends from %s toward %s %s",
		a.stone, edgeName(s.us, a.side), a.manner())
}

// isOpening holds while the stones are too few to fight.
func (b *board) isOpening() bool {
	return b.Stones(game.Black).Or(b.Stones(game.White)).Count() <= b.Size/2+1
}

// offCenter is twice the distance from the middle of the board, so that it is whole on every size.
func (s step) offCenter() int {
	files, ranks := 2*s.move.Point().File()-s.before.Size+1, 2*s.move.Point().Rank()-s.before.Size+1
	return max(files, -files, ranks, -ranks)
}

func (s step) takesCenter() game.Reason {
	if !s.isStone() || !s.before.isOpening() || s.offCenter() > s.before.Size/2 {
		return none
	}
	return because(opening, marks(stonesMark(s.move.Point())),
		"takes the middle, from where a stone can help on every side")
}
