package rules

import (
	"errors"
	"fmt"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/games/grid"
)

var digSigns = [...]string{Raise: "+", Lower: "-"}

var errNotAMove = errors.New("not a move: write two tiles, such as e1e5, and add + or - to dig")

func (m Move) String() string { return m.From().String() + m.To().String() + digSigns[m.Action()] }

// ParseMove reads a move, and gives the reason against one that the side to move cannot make.
// It takes capitals, and a dash or an x between the tiles.
func (p *Position) ParseMove(text string) (Move, error) {
	from, rest, err := p.cutTile(strings.ToLower(grid.Plain(text)))
	if err != nil {
		return 0, err
	}
	to, rest, err := p.cutTile(strings.TrimPrefix(strings.TrimPrefix(rest, "-"), "x"))
	if err != nil {
		return 0, err
	}
	action := Go
	switch {
	case rest == digSigns[Raise]:
		action = Raise
	case rest == digSigns[Lower]:
		action = Lower
	case rest != "":
		return 0, errNotAMove
	case p.At(to) != 0:
		action = Attack
	}
	m := NewMove(from, to, action)
	if !p.Allows(m) {
		return 0, p.reasonAgainst(m)
	}
	return m, nil
}

// IsMove reports whether a word is written like a move.
func IsMove(word string) bool {
	_, _, rest, from := grid.CutName(strings.ToLower(word))
	_, _, rest, to := grid.CutName(strings.TrimPrefix(strings.TrimPrefix(rest, "-"), "x"))
	return from && to && (rest == "" || rest == digSigns[Raise] || rest == digSigns[Lower])
}

func (p *Position) cutTile(text string) (t Tile, rest string, err error) {
	file, rank, rest, ok := grid.CutName(text)
	if !ok {
		return 0, "", errNotAMove
	}
	if file >= p.files || rank >= p.ranks {
		return 0, "", fmt.Errorf("%s is off the board, which ends at %s", grid.Name(file, rank), p.tiles.Last())
	}
	return TileAt(file, rank), rest, nil
}

// String writes the position: pieces, heights, side to move, counters, and plies since a piece left the board.
func (p *Position) String() string {
	pieces := grid.FormatRanks(p.files, p.ranks, p.letterAt)
	heights := grid.FormatRanks(p.files, p.ranks, p.digitAt)
	return fmt.Sprintf("%s %s %s %s %d", pieces, heights, p.turn.Letter(), p.counters(), p.quiet)
}

func (p *Position) letterAt(file, rank int) byte { return p.rules.Letter(p.At(TileAt(file, rank))) }
func (p *Position) digitAt(file, rank int) byte  { return byte('0' + p.Height(TileAt(file, rank))) }

func (p *Position) counters() string {
	var running []string
	for t := range p.Occupied().All() {
		if p.Counter(t) > 0 {
			running = append(running, fmt.Sprintf("%s:%d", t, p.Counter(t)))
		}
	}
	if running == nil {
		return "-"
	}
	return strings.Join(running, ",")
}

// row writes one rank with a space between its cells.
func (p *Position) row(rank int, cell func(file, rank int) byte) string {
	cells := make([]string, p.files)
	for file := range cells {
		cells[file] = string(cell(file, rank))
	}
	return strings.Join(cells, " ")
}

// Diagram draws the pieces, with the heights beside them, and then any water, mud and objectives.
func (p *Position) Diagram() string {
	layers := []func(file, rank int) byte{p.letterAt, p.digitAt}
	if p.rules.HasGround() {
		layers = append(layers, func(file, rank int) byte { return p.rules.MarkAt(TileAt(file, rank)) })
	}
	var out strings.Builder
	for rank := p.ranks - 1; rank >= 0; rank-- {
		rows := game.Map(layers, func(layer func(file, rank int) byte) string { return p.row(rank, layer) })
		fmt.Fprintf(&out, "%2d  %s\n", rank+1, strings.Join(rows, "    "))
	}
	fmt.Fprintln(&out, strings.Repeat("    "+grid.FileLabels(p.files, 2), len(layers)))
	for t := range p.Occupied().All() {
		if p.Waits(t) > 0 {
			fmt.Fprintf(&out, "%s on %s is reloading: %s\n", p.KindAt(t).Title(), t, sitsOut(p.Waits(t)))
		}
	}
	return out.String()
}
