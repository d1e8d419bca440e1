package explain

import (
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/links"
	"quarrel/internal/games/quax/rules"
)

// These reasons are about where the chains are heading.

func (c comparison) failedBlock() game.Reason {
	b, blocks := c.played[0].blocked()
	reply, ok := c.reply()
	if !blocks || !ok {
		return none
	}
	a, advances := reply.advanced()
	at := c.played[0].move.Point()
	isPast := links.Lead(c.them, reply.move.Point(), b.side) >= links.Lead(c.them, at, b.side)
	if !advances || a.side != b.side || !isPast || links.Distance(reply.move.Point(), b.runner) > 2 {
		return none
	}
	fault := fmt.Sprintf("does not hold %s back", b.runner)
	if links.Distance(at, b.runner) == 1 && links.Distance(c.best[0].move.Point(), b.runner) > 1 {
		fault = fmt.Sprintf("blocks too close to %s", b.runner)
	}
	return because(blocking, marks(stonesMark(b.runner), a.mark()), "%s: %s gets past with %s, %s",
		fault, c.them, reply.name, a.manner())
}

func (c comparison) missedLink() game.Reason {
	network := c.played[0].after.network(c.us)
	if a, b, ok := c.best[0].bridged(); ok && !network.Together(a.stone, b.stone) {
		return because(safeLinks, c.best[0].bridges().Marks, "leaves %s and %s apart, though one stone could link them",
			a.stone, b.stone)
	}
	if a, side, ok := c.best[0].landed(); ok && !network.Reaches(a.stone, side) {
		return because(edges, c.best[0].lands().Marks, "leaves %s short of %s, though one stone could link it there",
			a.stone, edgeName(c.us, side))
	}
	return none
}

// allowedLink is a reply that links two things, where the best move stands in the way.
func (c comparison) allowedLink() game.Reason {
	reply, ok := c.reply()
	if !ok || links.Distance(reply.move.Point(), c.best[0].move.Point()) > 2 {
		return none
	}
	found := firstOf(reply.bridges, reply.lands, reply.saves)
	if found.Text == "" {
		return none
	}
	return because(blocking, found.Marks, "allows %s, which %s", reply.name, found.Text)
}

func (c comparison) shortStep() game.Reason {
	short, steps := c.played[0].advanced()
	long, strides := c.best[0].advanced()
	if !steps || !strides || short.side != long.side || short.lines >= long.lines || long.link == nil ||
		!c.before.network(c.us).Together(short.stone, long.stone) {
		return none
	}
	return because(extending, marks(long.mark()), "gains only one line toward %s, where a safe %s from %s gains two",
		edgeName(c.us, long.side), long.link.Shape, long.stone)
}

func (c comparison) rim() game.Reason {
	s, wanted := c.played[0], c.best[0]
	// Within the two outer lines, and at least two lines further out than the best move.
	isOut := s.offCenter() >= s.before.Size-3 && s.offCenter() >= wanted.offCenter()+4
	if !s.isStone() || !wanted.isStone() || !c.before.isOpening() || !isOut {
		return none
	}
	return because(opening, marks(stonesMark(s.move.Point())),
		"plays at the rim while the middle is open: a stone there has few ways to link, and is easy to block")
}

// leftCenter is a stone of the opening that lies at least two lines further out than the best one, in the middle.
func (c comparison) leftCenter() game.Reason {
	s, wanted := c.played[0], c.best[0]
	if !s.isStone() || wanted.takesCenter().Text == "" || s.offCenter() < wanted.offCenter()+4 {
		return none
	}
	return because(opening, marks(zoneMark(rules.Cells{}.With(wanted.move))),
		"leaves the middle to %s: the first stones do most there, where they can link in every direction", c.them)
}

// wrongEnd is a stone that adds to a chain on a side where it is linked to the edge, while its other end needs help.
func (c comparison) wrongEnd() game.Reason {
	found, _, _ := c.played[0].anchors()
	if _, advances := c.played[0].advanced(); len(found) != 1 || advances {
		return none
	}
	network, stone := c.before.network(c.us), found[0].stone
	for side := range 2 {
		front := network.Front(stone, 1-side)
		bestIsThere := links.Distance(c.best[0].move.Point(), front) <= farthestBlock-1
		at := c.played[0].move.Point()
		playedIsNot := links.Distance(at, front) > 2 && links.Lead(c.us, at, side) > links.Lead(c.us, front, side)
		if network.Reaches(stone, side) && !network.Reaches(stone, 1-side) && bestIsThere && playedIsNot {
			return because(extending, marks(stonesMark(front), found[0].mark()),
				"adds to the end that is already linked to %s, while the chain's open end is at %s",
				edgeName(c.us, side), front)
		}
	}
	return none
}

func (c comparison) missedForcing() game.Reason {
	if found := c.best[0].attacksTwice(); found.Text != "" {
		return because(forcing, found.Marks, "passes up a move that %s", found.Text)
	}
	return none
}

// openWay is an enemy stone that the best move blocks and this one does not, or that the reply extends.
func (c comparison) openWay() game.Reason {
	b, blocks := c.best[0].blocked()
	if !blocks || b.isHeldBy(c.played[0]) {
		return none
	}
	r := because(blocking, marks(b.wayMark(c.best[0], game.Threat)), "does not block the way from %s to %s",
		b.runner, edgeName(c.them, b.side))
	if reply, ok := c.reply(); ok {
		if a, ok := reply.advanced(); ok && a.side == b.side && c.before.network(c.them).Together(a.stone, b.runner) {
			r.Text += fmt.Sprintf(", and %s runs on to %s", c.them, reply.name)
		}
	}
	return r
}

// blockAside is a block that stands further to the side of a runner's way than the best one.
func (c comparison) blockAside() game.Reason {
	b, blocks := c.best[0].blocked()
	if !blocks || !b.isHeldBy(c.played[0]) || b.aside(c.best[0]) != 0 || b.aside(c.played[0]) < 2 {
		return none
	}
	return because(blocking, marks(b.wayMark(c.best[0], game.Threat)),
		"blocks beside the way from %s to %s, and not straight across it", b.runner, edgeName(c.them, b.side))
}

// contest is a reply on the very cell of the best move, where it does something for the opponent.
func (c comparison) contest() game.Reason {
	reply, ok := c.reply()
	if !ok || reply.move != c.best[0].move {
		return none
	}
	r := firstOf(reply.blocks, reply.extends)
	if r.Text == "" {
		return none
	}
	return because(blocking, r.Marks, "leaves the key cell %s to %s, whose stone there %s", reply.name, c.them, r.Text)
}

// allowedBlock is a chain that the best move extends, and that the reply blocks first.
func (c comparison) allowedBlock() game.Reason {
	reply, ok := c.reply()
	a, extends := c.best[0].advanced()
	if !ok || !extends {
		return none
	}
	b, blocks := reply.blocked()
	if !blocks || b.side != a.side || !c.played[0].after.network(c.us).Together(a.stone, b.runner) {
		return none
	}
	return because(extending, marks(b.wayMark(reply, game.Plan)), "lets %s block the way from %s to %s with %s",
		c.them, b.runner, edgeName(c.us, b.side), reply.name)
}

func (c comparison) missedExtension() game.Reason {
	a, extends := c.best[0].advanced()
	if _, too := c.played[0].advanced(); !extends || too {
		return none
	}
	return because(extending, marks(a.mark()), "takes no chain nearer to an edge, while %s could go on toward %s",
		a.stone, edgeName(c.us, a.side))
}
