package explain

import (
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// Hint marks a square of octagons around a move. The move's place in the square varies, so as not to give it away.
func Hint(p *rules.Position, m rules.Move) game.Hint {
	if m == rules.Swap {
		return game.Hint{Text: "Think about the pie rule", Cells: []string{}}
	}
	side, spread := min(3, p.Size-1), 1
	if m.IsTile() {
		spread = 2
	}
	corner := func(at int, hash uint64) int {
		offset := int(hash % uint64(side+1-spread))
		return min(max(at-offset, 0), p.Size-side)
	}
	left, bottom := corner(m.Point().File(), p.Key()>>8), corner(m.Point().Rank(), p.Key()>>24)
	var cells []string
	for i := range side * side {
		cells = append(cells, rules.PointAt(left+i%side, bottom+i/side).String())
	}
	return game.Hint{Text: fmt.Sprintf("Look between %s and %s", cells[0], cells[len(cells)-1]), Cells: cells}
}
