package grid

import (
	"fmt"
	"slices"
	"strings"
)

// Outline lists how far each occupied cell is from its two nearest edges, for a position whose first field is ranks.
// No reflection or turn of the board changes that, and no exchange of colors.
func Outline(position string) string {
	ranks, _, _ := strings.Cut(position, " ")
	rows, _ := ParseRanks(ranks) // A state has written them.
	var cells []string
	for rank, row := range rows {
		for file, cell := range row {
			if cell != Empty {
				across, along := min(file, len(row)-1-file), min(rank, len(rows)-1-rank)
				cells = append(cells, fmt.Sprint(min(across, along), max(across, along)))
			}
		}
	}
	slices.Sort(cells)
	return fmt.Sprint(len(rows)*len(rows[0]), ":", strings.Join(cells, ","))
}
