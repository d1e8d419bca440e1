package explain

import (
	"slices"

	"quarrel/internal/games/quax/links"
	"quarrel/internal/games/quax/rules"
)

// This file finds what one move does on the board. The reasons put that into words.

// saved is a weak link of the mover's that the move makes safe.
func (s step) saved() (_ links.Link, ok bool) {
	return s.changed(s.before.network(s.us).Weak, links.Safe)
}

// cut is a weak link of the opponent's that the move cuts.
func (s step) cut() (_ links.Link, ok bool) {
	l, ok := s.changed(s.before.network(s.them).Weak, links.Cut)
	// Two groups can have a second weak link between them.
	hasOther := func(other links.Link) bool { return s.before.network(s.them).Parallel(l, other) }
	return l, ok && !slices.ContainsFunc(s.after.network(s.them).Weak, hasOther)
}

func (s step) changed(among []links.Link, to links.Strength) (_ links.Link, ok bool) {
	for _, l := range among {
		if s.move != rules.Swap && l.In(&s.after.Position).Strength == to {
			return l, true
		}
	}
	return links.Link{}, false
}

// attacked lists the opponent's safe links that need an answer after the move.
func (s step) attacked() (found []links.Link) {
	for _, l := range s.before.network(s.them).Safe {
		if s.move == rules.Swap || !l.Carrier.Has(s.move) {
			continue
		}
		if l.In(&s.after.Position).Strength == links.Weak && !s.after.network(s.them).Spans(l) {
			found = append(found, l)
		}
	}
	return found
}

// anchor is a stone that a new stone touches, or has a safe link to.
type anchor struct {
	stone rules.Point
	link  *links.Link // nil if they touch
}

// anchors lists one for each chain that the new stone adds to, and says to which edge it is tied, if any.
func (s step) anchors() (found []anchor, side int, reachesEdge bool) {
	if !s.isStone() {
		return nil, 0, false
	}
	at, own := s.move.Point(), s.before.Stones(s.us)
	add := func(a anchor) {
		isKnown := func(b anchor) bool { return s.before.network(s.us).Together(a.stone, b.stone) }
		if !slices.ContainsFunc(found, isKnown) {
			found = append(found, a)
		}
	}
	for stone := range rules.Spread(rules.Only(at), s.before.Tiles(s.us)).And(own).All() {
		add(anchor{stone: stone})
	}
	for _, l := range links.Of(&s.after.Position, s.us, at, own) {
		if l.Strength == links.Safe && l.Shape == links.Edge {
			side, reachesEdge = l.Side(), true
		} else if l.Strength == links.Safe {
			add(anchor{stone: l.To, link: &l})
		}
	}
	for i, edge := range s.before.Edges[s.us] {
		if edge.Has(at) {
			side, reachesEdge = i, true
		}
	}
	return found, side, reachesEdge
}

// bridged is two stones of different chains, to both of which the new stone is safely tied.
func (s step) bridged() (a, b anchor, ok bool) {
	found, _, _ := s.anchors()
	if len(found) < 2 {
		return a, b, false
	}
	return found[0], found[1], true
}

// landed is a stone that the new stone ties to an edge which its chain had not reached.
func (s step) landed() (a anchor, side int, ok bool) {
	found, side, reachesEdge := s.anchors()
	if !reachesEdge || len(found) == 0 || s.before.network(s.us).Reaches(found[0].stone, side) {
		return a, 0, false
	}
	return found[0], side, true
}

// advance is a chain's growth toward an edge that it has not reached.
type advance struct {
	anchor
	side, lines int
}

// advanced is the new stone's advance, if it now leads a chain.
func (s step) advanced() (_ advance, ok bool) {
	found, _, _ := s.anchors()
	network := s.before.network(s.us)
	for _, a := range found {
		for side := range 2 {
			lines := links.Lead(s.us, s.move.Point(), side) - links.Lead(s.us, network.Front(a.stone, side), side)
			if lines > 0 && !network.Reaches(a.stone, side) {
				return advance{a, side, lines}, true
			}
		}
	}
	return advance{}, false
}

// block is a stone's place in the way of an enemy stone that leads its chain toward an edge.
type block struct {
	runner rules.Point
	side   int
}

// farthestBlock is the most lines by which a block stands ahead.
const farthestBlock = 4

// isHeldBy reports whether a move lies ahead of the runner, and not much further to its side than ahead.
func (b block) isHeldBy(s step) bool {
	ahead := links.Lead(s.them, s.move.Point(), b.side) - links.Lead(s.them, b.runner, b.side)
	return s.isStone() && ahead >= 1 && ahead <= farthestBlock && b.aside(s) <= min(ahead, 2)
}

// aside is the number of lines by which a move lies beside the runner's straight way.
func (b block) aside(s step) int {
	lines := links.Line(s.us, s.move.Point()) - links.Line(s.us, b.runner)
	return max(lines, -lines)
}

// blocked is the nearest runner in whose way the new stone stands.
func (s step) blocked() (nearest block, ok bool) {
	if !s.isStone() {
		return nearest, false
	}
	network, at := s.before.network(s.them), s.move.Point()
	for runner := range s.before.Stones(s.them).All() {
		for side := range 2 {
			b := block{runner, side}
			isNearer := !ok || links.Distance(runner, at) < links.Distance(nearest.runner, at)
			if isNearer && b.isHeldBy(s) && network.Leads(runner, side) {
				nearest, ok = b, true
			}
		}
	}
	return nearest, ok
}

// isDead reports whether the move's cell could never have been a part of the mover's chain between the edges.
func (s step) isDead() bool {
	if !s.isStone() {
		return false
	}
	var paths rules.Paths
	paths.Measure(&s.before.Position, s.us)
	return !paths.Usable.Has(s.move.Point()) || s.addsNoWay()
}

// addsNoWay reports whether all that the stone touches, and the mover could use, is next to one group anyway.
func (s step) addsNoWay() bool {
	at, p := rules.Only(s.move.Point()), &s.before.Position
	around := rules.Spread(at, p.Rhombi.Without(p.Tiles(s.them))).And(p.Octagons).Without(p.Stones(s.them))
	for stone := range around.And(p.Stones(s.us)).All() {
		group := p.Group(s.us, rules.Only(stone))
		opensEdge := func(edge rules.Set) bool { return edge.Meets(at) && !edge.Meets(group) }
		served := rules.Spread(group, p.Tiles(s.us)).Or(group)
		if !around.Without(served).Any() && !slices.ContainsFunc(p.Edges[s.us][:], opensEdge) {
			return true
		}
	}
	return false
}
