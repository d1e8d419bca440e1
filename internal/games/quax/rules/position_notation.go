package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"quarrel/internal/game"
	"quarrel/internal/games/grid"
	"quarrel/internal/text/spelling"
)

// String writes the position: stones, tiles, side to move, and the state of the pie rule.
func (p *Position) String() string {
	stones := p.formatLayer(p.Size, Stone)
	tiles := p.formatLayer(p.Size-1, Tile)
	return strings.Join([]string{stones, tiles, p.turn.Letter(), pieNames[p.pie]}, " ")
}

func (p *Position) formatLayer(size int, cellAt func(Point) Move) string {
	return grid.FormatRanks(size, size, func(file, rank int) byte { return p.letter(cellAt(PointAt(file, rank))) })
}

func (p *Position) letter(cell Move) byte {
	if owner, taken := p.Owner(cell); taken {
		return owner.Letter()[0]
	}
	return grid.Empty
}

// ParsePosition reads what Position.String writes. The position sets the board's size.
func (r *RuleSet) ParsePosition(text string) (Position, error) {
	fields, err := grid.Fields(text, "stones", "tiles", "side to move", "pie rule")
	if err != nil {
		return Position{}, err
	}
	p := Position{rules: r}
	size := strings.Count(fields[0], "/") + 1
	if size < MinSize || size > MaxSize {
		return p, fmt.Errorf("stones: there are %d ranks, and a board has from %d to %d", size, MinSize, MaxSize)
	}
	p.Geometry = &geometries[size]
	p.stones, err = parseLayer(fields[0], size)
	if err != nil {
		return p, fmt.Errorf("stones: %w", err)
	}
	p.tiles, err = parseLayer(fields[1], size-1)
	if err != nil {
		return p, fmt.Errorf("tiles: %w", err)
	}
	p.turn, err = grid.ParseTurn(fields[2])
	if err != nil {
		return p, err
	}
	pie := slices.Index(pieNames, strings.ToLower(fields[3]))
	if pie < 0 {
		return p, spelling.Unknown("state of the pie rule", fields[3], pieNames)
	}
	p.pie = Pie(pie)
	if p.pie != PieClosed && !r.PieRule {
		return p, fmt.Errorf(`pie rule: these rules have none, so its state must be "-", not %q`, pieNames[pie])
	}
	for _, c := range game.Colors {
		if !p.connected(c) {
			continue
		}
		if p.over {
			return p, errors.New("both colors are connected")
		}
		p.over, p.winner = true, c
	}
	return p, nil
}

func parseLayer(field string, size int) (sets [2]Set, err error) {
	rows, err := grid.ParseRanks(field)
	if err != nil {
		return sets, err
	}
	if len(rows) != size || len(rows[0]) != size {
		return sets, fmt.Errorf("they must be %d×%d, not %d×%d", size, size, len(rows[0]), len(rows))
	}
	for rank, row := range rows {
		for file, letter := range row {
			if c := strings.IndexRune("bw", unicode.ToLower(letter)); c >= 0 {
				sets[c] = sets[c].Or(Only(PointAt(file, rank)))
			} else if letter != grid.Empty {
				return sets, fmt.Errorf("rank %d: %q is neither b nor w", rank+1, letter)
			}
		}
	}
	return sets, nil
}

// Diagram draws the stones as capitals, with the tiles as small letters between them.
func (p *Position) Diagram() string {
	var out strings.Builder
	for rank := p.Size - 1; rank >= 0; rank-- {
		stones, tiles := fmt.Sprintf("%2d", rank+1), "    "
		for file := range p.Size {
			stones += "   " + strings.ToUpper(string(p.letter(Stone(PointAt(file, rank)))))
			if rank > 0 {
				tile := string(p.letter(Tile(PointAt(file, rank-1))))
				tiles += "   " + strings.ReplaceAll(tile, ".", " ")
			}
		}
		fmt.Fprintf(&out, "%s\n%s\n", stones, strings.TrimRight(tiles, " "))
	}
	return out.String() + "     " + grid.FileLabels(p.Size, 4) + "\n"
}
