package metrics

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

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
	Surface string   `json:"surface,omitempty"` // a cell that is not plain: "water", "mud" or "objective"
	// Clear marks a figure that differs from what its chart compares it with, by more than chance explains. The chart
	// shows it in bold, and the findings go by it too, so that the two cannot disagree.
	Clear bool `json:"clear,omitempty"`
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

// Capitalized turns words from within a sentence into a label.
func Capitalized(words string) string {
	_, size := utf8.DecodeRuneInString(words)
	return strings.ToUpper(words[:size]) + words[size:]
}

// decimals is how many of them the figure's interval supports.
func (f Figure) decimals() int {
	if f.Share {
		return stats.Interval{Low: 100 * f.Low, High: 100 * f.High}.Decimals()
	}
	return f.Decimals()
}

// Write writes a number on the figure's scale, with no more decimals than its interval supports.
func (f Figure) Write(value float64) string { return f.write(value, f.decimals()) }

func (f Figure) write(value float64, decimals int) string {
	scale, unit := 1.0, ""
	if f.Share {
		scale, unit = 100, "%"
	}
	return strings.Replace(stats.Fixed(scale*value, decimals), "-", "−", 1) + unit
}

// WriteValue writes the estimate. It does not round a share to "never" or "always" if the games show otherwise.
func (f Figure) WriteValue() string {
	text := f.Write(f.Value)
	// The share of a difference between two rule sets may be negative, and its 0% does not mean "never".
	if !f.Share || f.Low < 0 {
		return text
	}
	lastDigit := math.Pow10(-f.decimals()) / 100
	switch {
	case f.Value > 0 && text == f.Write(0):
		return "<" + f.Write(lastDigit)
	case f.Value < 1 && text == f.Write(1):
		return ">" + f.Write(1-lastDigit)
	}
	return text
}

// Bounds writes the interval. It is empty for a figure that does not vary, such as the unit of the others.
func (f Figure) Bounds() string {
	if f.Exact() {
		return ""
	}
	return strings.TrimSuffix(f.writeBound(f.Low), "%") + " to " + f.writeBound(f.High)
}

// writeBound adds decimals if a figure clearly differs from its nominal value, and the bound would round to that.
func (f Figure) writeBound(bound float64) string {
	decimals := f.decimals()
	if f.Clear && f.Nominal != nil && f.Excludes(*f.Nominal) {
		for f.write(bound, decimals) == f.write(*f.Nominal, decimals) && decimals < f.decimals()+maxAddedDecimals {
			decimals++
		}
	}
	return f.write(bound, decimals)
}

const maxAddedDecimals = 3

func (f Figure) String() string {
	if f.Exact() {
		return f.WriteValue()
	}
	return fmt.Sprintf("%s (%s)", f.WriteValue(), f.Bounds())
}

// AgainstEven marks a score as one that would be 50% in a fair game.
func AgainstEven(score Figure) Figure {
	score.Nominal = new(0.5)
	return score
}

// ManyComparisons completes the note of a chart whose figures MarkClear has tested.
const ManyComparisons = "The test allows for how many figures there are (by Holm's method)."

// MarkClear tests figures against their nominal values, allowing for how many they are.
func MarkClear(figures []Figure) {
	pValues := make([]float64, len(figures))
	for i, f := range figures {
		nominal := stats.Interval{Value: *f.Nominal, Low: *f.Nominal, High: *f.Nominal}
		_, pValues[i] = stats.Difference(f.Interval, nominal)
	}
	for i, significant := range stats.Holm(pValues) {
		figures[i].Clear = significant && !figures[i].Exact()
	}
}
