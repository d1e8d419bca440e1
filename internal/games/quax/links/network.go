package links

import (
	"cmp"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// Network is one color's stones, as its safe links gather them into chains.
// Each link is safe by itself. One move may still attack two that share a cell.
type Network struct {
	// Safe holds just enough safe links to make the chains.
	Safe []Link
	// Weak holds the weak links between different chains.
	Weak []Link

	color game.Color
	// parent is a union-find forest over the octagons, and then the two edges.
	parent [rules.Points + 2]int
	stones rules.Set
}

// NetworkOf judges all links of a color.
func NetworkOf(p *rules.Position, c game.Color) *Network {
	n := &Network{color: c, stones: p.Stones(c)}
	for i := range n.parent {
		n.parent[i] = i
	}
	var all []Link
	later := n.stones
	for stone := range n.stones.All() {
		later = later.Without(rules.Only(stone))
		all = append(all, Of(p, c, stone, later)...)
		n.unite(int(stone), int(p.Group(c, rules.Only(stone)).First()))
		for side, edge := range p.Edges[c] {
			if edge.Has(stone) {
				n.unite(int(stone), rules.Points+side)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Link) int {
		return cmp.Or(cmp.Compare(b.Strength, a.Strength), a.Carrier.Count()-b.Carrier.Count(),
			cmp.Compare(a.Shape, b.Shape))
	})
	for _, l := range all {
		switch {
		case n.Spans(l):
		case l.Strength == Safe:
			n.Safe = append(n.Safe, l)
			n.unite(int(l.From), l.end())
		default:
			n.Weak = append(n.Weak, l)
		}
	}
	return n
}

// end is the place of a link's far end in the forest.
func (l Link) end() int {
	if l.Shape == Edge {
		return rules.Points + l.Side()
	}
	return int(l.To)
}

func (n *Network) root(i int) int {
	for n.parent[i] != i {
		i = n.parent[i]
	}
	return i
}

func (n *Network) unite(a, b int) { n.parent[n.root(a)] = n.root(b) }

// Spans reports whether both ends of a link belong to one chain.
func (n *Network) Spans(l Link) bool { return n.root(int(l.From)) == n.root(l.end()) }

// Together reports whether two stones belong to one chain.
func (n *Network) Together(a, b rules.Point) bool { return n.root(int(a)) == n.root(int(b)) }

// Reaches reports whether a stone's chain is linked to an edge.
func (n *Network) Reaches(stone rules.Point, side int) bool {
	return n.root(int(stone)) == n.root(rules.Points+side)
}

// Parallel reports whether two links lie between the same two chains.
func (n *Network) Parallel(a, b Link) bool {
	from, to := n.root(int(a.From)), n.root(a.end())
	otherFrom, otherTo := n.root(int(b.From)), n.root(b.end())
	return from == otherFrom && to == otherTo || from == otherTo && to == otherFrom
}

// Lead is how far a stone has come toward an edge. It is only for comparing stones.
func Lead(c game.Color, stone rules.Point, side int) int { return Line(c, stone) * (2*side - 1) }

// Front is the stone of a stone's chain that is nearest to an edge. That is the stone itself, if none is nearer.
func (n *Network) Front(stone rules.Point, side int) rules.Point {
	front := stone
	for other := range n.stones.All() {
		if n.Together(stone, other) && Lead(n.color, other, side) > Lead(n.color, front, side) {
			front = other
		}
	}
	return front
}

// Leads reports whether a stone is the front of its chain toward an edge, which the chain has not reached.
func (n *Network) Leads(stone rules.Point, side int) bool {
	return n.Front(stone, side) == stone && !n.Reaches(stone, side)
}
