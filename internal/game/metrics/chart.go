package metrics

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"quarrel/internal/stats"
)

// Form is how a chart draws its figures.
type Form string

// The forms.
const (
	Intervals Form = "intervals" // a row for each
	Histogram Form = "histogram"
	Curve     Form = "curve"
	Table     Form = "table"     // row by row
	Matrix    Form = "matrix"    // a table, shaded by its values
	HeatMap   Form = "heat_map"  // the cells of a board, from the top left
	ScoreMap  Form = "score_map" // the same, with each cell's score written on it
)

// Figure is one estimate.
type Figure struct {
	Label string `json:"label"`
	stats.Interval
	Share   bool     `json:"share,omitempty"`   // it is from 0 to 1, and is shown as a percentage
	Nominal *float64 `json:"nominal,omitempty"` // what it is supposed to be
	Ground  float64  `json:"ground,omitempty"`  // a cell's height, from 0 to 1
}

// Chart is some figures that belong together.
type Chart struct {
	Title   string   `json:"title"`
	Note    string   `json:"note,omitempty"`
	Form    Form     `json:"form"`
	Figures []Figure `json:"figures"`
	// The headings of a table or a map.
	Rows    []string `json:"rows,omitempty"`
	Columns []string `json:"columns,omitempty"`
	// Compared makes its figures a part of a comparison of two rule sets.
	Compared bool `json:"-"`
	// Suffix completes their labels there.
	Suffix string `json:"-"`
}

// Share labels an estimate that runs from 0 to 1.
func Share(label string, estimate stats.Interval) Figure {
	estimate.High = min(estimate.High, 1)
	return Figure{Label: label, Interval: estimate, Share: true}
}

// Number labels any other estimate.
func Number(label string, estimate stats.Interval) Figure {
	return Figure{Label: label, Interval: estimate}
}

// Write writes a value as precisely as the figure's interval warrants.
func (f Figure) Write(value float64) string {
	scale, unit := 1.0, ""
	if f.Share {
		scale, unit = 100, "%"
	}
	decimals := 0
	if width := scale * (f.High - f.Low); width > 0 {
		decimals = min(max(1-int(math.Floor(math.Log10(width))), 0), 2)
	}
	text := strconv.FormatFloat(math.Abs(scale*value), 'f', decimals, 64)
	if value < 0 && strings.Trim(text, "0.") != "" {
		text = "−" + text
	}
	return text + unit
}

// Bounds writes the interval.
func (f Figure) Bounds() string {
	return strings.TrimSuffix(f.Write(f.Low), "%") + " to " + f.Write(f.High)
}

func (f Figure) String() string { return fmt.Sprintf("%s (%s)", f.Write(f.Value), f.Bounds()) }

// PValue is the chance of an estimate this far from a value, if that value were the true one.
func (f Figure) PValue(value float64) float64 {
	_, p := stats.Difference(f.Interval, stats.Interval{Value: value, Low: value, High: value})
	return p
}
