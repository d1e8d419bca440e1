package explain_test

import (
	"maps"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/games/grid"
	"quarrel/internal/games/quax"
)

// This file works claims out cell by cell, on what the page is shown. It shares no code with the coach.

type spot struct{ file, rank int }

func spotOf(name string) spot {
	file, rank, _, _ := grid.CutName(name)
	return spot{file, rank}
}

func (s spot) name() string { return grid.Name(s.file, s.rank) }

func (s spot) distance(o spot) int {
	return max(s.file-o.file, o.file-s.file, s.rank-o.rank, o.rank-s.rank)
}

func rhombusBetween(a, b spot) string {
	return grid.Name(min(a.file, b.file), min(a.rank, b.rank)) + grid.Name(max(a.file, b.file), max(a.rank, b.rank))
}

// side is a board as one color has it.
type side struct {
	size  int
	color game.Color
	taken map[string]game.Color
}

func sideOf(s game.State, c game.Color) side {
	view := s.View().(quax.View)
	return side{view.Size, c, maps.Clone(view.Taken)}
}

func (b side) owns(cell string) bool {
	owner, taken := b.taken[cell]
	return taken && owner == b.color
}

func (b side) isEmpty(cell string) bool {
	_, taken := b.taken[cell]
	return !taken
}

func (b side) has(s spot) bool { return min(s.file, s.rank) >= 0 && max(s.file, s.rank) < b.size }

// linesTo counts the lines between an octagon and a named edge.
func (b side) linesTo(s spot, edge string) int {
	last := b.size - 1
	return map[string]int{"bottom": s.rank, "left": s.file, "top": last - s.rank, "right": last - s.file}[edge]
}

func (b side) edges() []string { return [2][]string{{"bottom", "top"}, {"left", "right"}}[b.color] }

// reach lists the octagons that can be walked to from one, over cells that pass a test.
func (b side) reach(from spot, passes func(cell string) bool) []spot {
	found := []spot{from}
	for i := 0; i < len(found); i++ {
		for step := range 9 {
			at := found[i]
			next := spot{at.file + step%3 - 1, at.rank + step/3 - 1}
			isStraight := next.file == at.file || next.rank == at.rank
			if b.has(next) && !slices.Contains(found, next) && passes(next.name()) &&
				(isStraight || passes(rhombusBetween(at, next))) {
				found = append(found, next)
			}
		}
	}
	return found
}

// link is a stone and a goal, with the cells around them.
type link struct {
	from   spot
	isGoal func(spot) bool
	cells  []string
}

func (b side) box(one, other spot, margin int) (cells []string) {
	low := spot{min(one.file, other.file), min(one.rank, other.rank)}
	high := spot{max(one.file, other.file), max(one.rank, other.rank)}
	if low.file == high.file {
		low.file, high.file = low.file-margin, high.file+margin
	} else if low.rank == high.rank {
		low.rank, high.rank = low.rank-margin, high.rank+margin
	}
	for file := low.file; file <= high.file; file++ {
		for rank := low.rank; rank <= high.rank; rank++ {
			at, across := spot{file, rank}, spot{file + 1, rank + 1}
			if b.has(at) {
				cells = append(cells, at.name())
			}
			if b.has(at) && b.has(across) && file < high.file && rank < high.rank {
				cells = append(cells, rhombusBetween(at, across))
			}
		}
	}
	return cells
}

func (b side) between(from, to spot) link {
	return link{from, func(s spot) bool { return s == to }, b.box(from, to, 1)}
}

func (b side) toEdge(from spot, edge string) link {
	foot := map[string]spot{
		"bottom": {from.file, 0}, "top": {from.file, b.size - 1}, "left": {0, from.rank},
		"right": {b.size - 1, from.rank},
	}[edge]
	return link{from, func(s spot) bool { return b.linesTo(s, edge) == 0 }, b.box(from, foot, b.linesTo(from, edge))}
}

// wins plays out every order of the link's empty cells.
func (b side) wins(l link, toMove bool, known map[string]bool) bool {
	mayOwn := func(cell string) bool { return b.owns(cell) || b.isEmpty(cell) && slices.Contains(l.cells, cell) }
	if slices.ContainsFunc(b.reach(l.from, b.owns), l.isGoal) {
		return true
	}
	var key strings.Builder
	for _, cell := range l.cells {
		key.WriteString(map[bool]string{true: "."}[b.isEmpty(cell)] + map[bool]string{true: "o"}[b.owns(cell)] + ",")
	}
	if result, ok := known[key.String()]; ok {
		return result
	}
	mover := map[bool]game.Color{true: b.color, false: b.color.Other()}[toMove]
	// The mover looks for one move that goes its way.
	result := slices.ContainsFunc(b.reach(l.from, mayOwn), l.isGoal) && toMove == slices.ContainsFunc(l.cells,
		func(cell string) bool {
			if !b.isEmpty(cell) {
				return false
			}
			b.taken[cell] = mover
			defer delete(b.taken, cell)
			return b.wins(l, !toMove, known) == toMove
		})
	known[key.String()] = result
	return result
}

// strength is "safe", "weak" or "cut". A link from the third line has too many cells, so it is "unknown".
func (b side) strength(l link) string {
	switch {
	case len(l.cells) > 13:
		return "unknown"
	case b.wins(l, false, map[string]bool{}):
		return "safe"
	case b.wins(l, true, map[string]bool{}):
		return "weak"
	}
	return "cut"
}

// isTied reports whether two stones touch, or have a safe link.
func (b side) isTied(from, to spot) bool {
	return b.owns(from.name()) && b.owns(to.name()) && from.distance(to) <= 2 &&
		b.strength(b.between(from, to)) == "safe"
}
