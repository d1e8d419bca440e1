package report

import (
	"math"

	"quarrel/internal/game/metrics"
)

// cellSide is the width and the height of a cell in a map's drawing.
const cellSide = 100

// cell is a figure at its place in a table or on a map.
type cell struct {
	metrics.Figure
	X, Y int
	// heat is the square root of its share of the chart's largest value, so that a circle's area shows that share.
	heat float64
}

func cellsOf(chart metrics.Chart) [][]cell {
	largest := 1e-9
	for _, f := range chart.Figures {
		largest = max(largest, f.Value)
	}
	rows := make([][]cell, len(chart.Rows))
	for i, f := range chart.Figures {
		row, column := i/len(chart.Columns), i%len(chart.Columns)
		c := cell{Figure: f, X: cellSide * column, Y: cellSide * row, heat: math.Sqrt(f.Value / largest)}
		rows[row] = append(rows[row], c)
	}
	return rows
}

// Shade is the cell's color in a table, from 0 to 5.
func (c cell) Shade() int { return int(math.Round(5 * c.heat)) }

// Radius is that of the cell's circle on a heat map.
func (c cell) Radius() int { return int(math.Round(46 * c.heat)) }

// Band is the cell's height, from 0 to 4.
func (c cell) Band() int { return int(math.Round(4 * c.Ground)) }

// Percent is a score as a whole number.
func (c cell) Percent() int { return int(math.Round(100 * c.Value)) }

// Tenth is the part of the scale in which a score lies, from 0 to 9.
func (c cell) Tenth() int { return min(int(10*c.Value), 9) }
