package network

import (
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// Mirror is one of the ways to reflect a board that leave each color its edges.
type Mirror uint8

// A mirror may reverse the columns, the rows, both or neither.
const (
	reverseColumns Mirror = 1 << iota
	reverseRows
	// Mirrors is the number of mirrors.
	Mirrors = 4
)

// View places a board on the network's grid, so that the side to move joins the first row and the last.
type View struct {
	size   int
	turned bool // White is to move, so files are rows
	mirror Mirror
}

// ViewOf returns the view of a position in a mirror.
func ViewOf(p *rules.Position, mirror Mirror) View {
	return View{size: p.Size, turned: p.Turn() == game.White, mirror: mirror}
}

// Place is the cell of a stone or tile. A tile shares the cell of its corner with the lowest column and row.
func (v View) Place(m rules.Move) (x, y int) {
	x, y = m.Point().File(), m.Point().Rank()
	if v.turned {
		x, y = y, x
	}
	last := v.size - 1
	if m.IsTile() {
		last--
	}
	if v.mirror&reverseColumns != 0 {
		x = last - x
	}
	if v.mirror&reverseRows != 0 {
		y = last - y
	}
	return x, y
}
