// Package links finds the small shapes by which people see Quax's stones as joined, and tells which of them are safe.
package links

import (
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// Shape is how the two ends of a link lie.
type Shape uint8

// The shapes, from the shortest.
const (
	Diagonal Shape = iota
	Jump           // two cells along a line
	Knight         // two cells one way, and one to the side
	Edge           // from the second or third line to an edge of the stone's own color
)

func (s Shape) String() string {
	return [...]string{"diagonal", "jump", "knight's move", "edge link"}[s]
}

// Strength is the result of the fight over a link, within the cells beside it.
type Strength uint8

// The strengths.
const (
	Cut  Strength = iota
	Weak          // it is joined if its owner moves first, and cut if not
	Safe          // it is joined whoever moves first
)

// Link is two stones of one color that stand close, or a stone and the nearest octagon on its edge.
type Link struct {
	Color    game.Color
	Shape    Shape
	From, To rules.Point
	Strength Strength
	// Carrier is the empty cells that its owner needs.
	Carrier rules.Cells
}

// Steps is the distance between two octagons, in files and in ranks.
func Steps(a, b rules.Point) (files, ranks int) {
	files, ranks = a.File()-b.File(), a.Rank()-b.Rank()
	return max(files, -files), max(ranks, -ranks)
}

// Distance is the larger of the two numbers of steps.
func Distance(a, b rules.Point) int { return max(Steps(a, b)) }

// ShapeOf names the shape that two stones make, if they make one.
func ShapeOf(a, b rules.Point) (_ Shape, ok bool) {
	files, ranks := Steps(a, b)
	switch [2]int{max(files, ranks), min(files, ranks)} {
	case [2]int{1, 1}:
		return Diagonal, true
	case [2]int{2, 0}:
		return Jump, true
	case [2]int{2, 1}:
		return Knight, true
	}
	return 0, false
}

// Side is the edge of an edge link, as an index of Geometry.Edges.
func (l Link) Side() int {
	if Line(l.Color, l.To) == 0 {
		return 0
	}
	return 1
}

// Line counts an octagon's place from a color's first edge to its second.
func Line(c game.Color, p rules.Point) int {
	if c == game.Black {
		return p.Rank()
	}
	return p.File()
}

// box is the cells in which a link is fought over: those between its ends and, if it is straight, beside them.
func (l Link) box(g *rules.Geometry) rules.Cells {
	left, right := min(l.From.File(), l.To.File()), max(l.From.File(), l.To.File())
	bottom, top := min(l.From.Rank(), l.To.Rank()), max(l.From.Rank(), l.To.Rank())
	margin := 1
	if l.isLongEdge() {
		margin = 2
	}
	if left == right {
		left, right = left-margin, right+margin
	} else if bottom == top {
		bottom, top = bottom-margin, top+margin
	}
	var octagons rules.Set
	for file := max(left, 0); file <= min(right, g.Size-1); file++ {
		for rank := max(bottom, 0); rank <= min(top, g.Size-1); rank++ {
			octagons = octagons.Or(rules.Only(rules.PointAt(file, rank)))
		}
	}
	return rules.Cells{Octagons: octagons, Rhombi: rules.Risings(octagons)}
}

func (l Link) isLongEdge() bool { return l.Shape == Edge && Distance(l.From, l.To) == 2 }

// In judges the same two ends in a position. Ends that are joined there are safe, and need no cell.
func (l Link) In(p *rules.Position) Link {
	f := fight{
		own:  rules.Cells{Octagons: p.Stones(l.Color), Rhombi: p.Tiles(l.Color)},
		free: p.Empty().And(l.box(p.Geometry)),
		from: rules.Only(l.From),
		goal: rules.Only(l.To),
	}
	if l.Shape == Edge {
		f.goal = p.Edges[l.Color][l.Side()]
	}
	switch {
	case f.joined(f.own):
		l.Strength, l.Carrier = Safe, rules.Cells{}
	case l.isLongEdge():
		// Its box is too large to play out, so it may be stronger than it is found to be.
		l.Strength, l.Carrier = f.strength(longestFight - 2)
	default:
		l.Strength, l.Carrier = f.strength(longestFight)
	}
	return l
}

// Of lists the links of a stone, to the stones among some others and to its edges, the shortest shapes first.
// It leaves out those that are joined or cut, and an edge link from the third line unless it is safe.
func Of(p *rules.Position, c game.Color, stone rules.Point, others rules.Set) (found []Link) {
	group := p.Group(c, rules.Only(stone))
	add := func(shape Shape, to rules.Point) {
		l := Link{Color: c, Shape: shape, From: stone, To: to}.In(p)
		if l.Strength == Safe || l.Strength == Weak && !l.isLongEdge() {
			found = append(found, l)
		}
	}
	for wanted := range Edge {
		for other := range others.Without(group).All() {
			if shape, ok := ShapeOf(stone, other); ok && shape == wanted {
				add(shape, other)
			}
		}
	}
	for side, edge := range p.Edges[c] {
		foot := rules.PointAt(stone.File(), side*(p.Size-1))
		if c == game.White {
			foot = rules.PointAt(side*(p.Size-1), stone.Rank())
		}
		if Distance(stone, foot) <= 2 && !group.Meets(edge) {
			add(Edge, foot)
		}
	}
	return found
}
