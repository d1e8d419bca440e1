package rules

import (
	"errors"
	"fmt"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/games/grid"
)

const swapWord = "swap"

var errNotAMove = errors.New(
	"not a move: write an octagon such as f6, two octagons diagonally across a rhombus such as f5g6, or swap",
)

// Spell writes a move of the side to move. A tile is named by its rising diagonal,
// unless the mover has both ends of only the falling one.
func (p *Position) Spell(m Move) string {
	if m == Swap {
		return swapWord
	}
	own := p.stones[p.turn]
	if m.IsTile() && Fallings(own).Has(m.Point()) && !Risings(own).Has(m.Point()) {
		left, right := m.Point().Falling()
		return left.String() + right.String()
	}
	return CellName(m)
}

// CellName names the cell of a stone or tile, whatever stands around it.
func CellName(cell Move) string { return cellNames[cell] }

// cellNames are made once, since a list of moves needs hundreds.
var cellNames = func() (names [MoveSlots]string) {
	for cell := range names {
		names[cell] = spellCell(Move(cell))
	}
	return names
}()

func spellCell(cell Move) string {
	if cell.IsTile() {
		left, right := cell.Point().Rising()
		return left.String() + right.String()
	}
	return cell.Point().String()
}

// ParseMove reads a move in any spelling, and gives the reason against one that is not legal.
func (p *Position) ParseMove(text string) (Move, error) {
	if p.over {
		return 0, game.ErrOver
	}
	text = strings.ToLower(grid.Plain(text))
	if text == swapWord {
		return Swap, p.reasonAgainstSwap()
	}
	m, err := p.parseCell(text)
	if err != nil {
		return 0, err
	}
	owner, taken := p.Owner(m)
	switch {
	case taken && m.IsTile():
		return 0, fmt.Errorf("that rhombus already holds %s's tile", owner)
	case taken:
		return 0, fmt.Errorf("%s already holds %s's stone", m.Point(), owner)
	case m.IsTile() && !p.OpenRhombi(p.turn).Has(m.Point()):
		return 0, errors.New("under these rules a tile needs two of your stones diagonally across it")
	}
	return m, nil
}

// IsMove reports whether a word is written like a move.
func IsMove(word string) bool {
	word = strings.ToLower(word)
	_, _, rest, ok := grid.CutName(strings.TrimPrefix(word, "r-"))
	if rest != "" {
		_, _, rest, ok = grid.CutName(strings.TrimPrefix(rest, "-"))
	}
	return ok && rest == "" || word == swapWord
}

func (p *Position) reasonAgainstSwap() error {
	switch {
	case p.CanSwap():
		return nil
	case p.pie == PieSwapped:
		return errors.New("the players have already swapped")
	case !p.rules.PieRule:
		return errors.New("these rules have no pie rule")
	default:
		return errors.New("only White may swap, and only on its first turn")
	}
}

// parseCell reads an octagon such as f6, or a rhombus. That is named by a diagonal across it, such as f6g5, or by the
// octagon at its upper left, as in r-f6.
func (p *Position) parseCell(text string) (Move, error) {
	text, byCorner := strings.CutPrefix(text, "r-")
	first, rest, err := p.cutPoint(text)
	switch {
	case err != nil:
		return 0, err
	case byCorner && rest != "":
		return 0, errNotAMove
	case byCorner && (first.Rank() == 0 || first.File() == p.Size-1):
		return 0, fmt.Errorf("there is no rhombus to the lower right of %s", first)
	case byCorner:
		return Tile(first - Stride), nil
	case rest == "":
		return Stone(first), nil
	}
	second, rest, err := p.cutPoint(strings.TrimPrefix(rest, "-"))
	if err != nil {
		return 0, err
	}
	if rest != "" {
		return 0, errNotAMove
	}
	files, ranks := first.File()-second.File(), first.Rank()-second.Rank()
	if files*files != 1 || ranks*ranks != 1 {
		return 0, fmt.Errorf("%s and %s are not diagonal neighbors, so no rhombus lies between them", first, second)
	}
	return Tile(PointAt(min(first.File(), second.File()), min(first.Rank(), second.Rank()))), nil
}

func (p *Position) cutPoint(text string) (point Point, rest string, err error) {
	file, rank, rest, ok := grid.CutName(text)
	switch last := p.Size - 1; {
	case !ok:
		return 0, "", errNotAMove
	case max(file, rank) > last:
		return 0, "", fmt.Errorf("%s is off the board, which ends at %s", grid.Name(file, rank), PointAt(last, last))
	}
	return PointAt(file, rank), rest, nil
}
