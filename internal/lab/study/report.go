package study

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strconv"

	"quarrel/internal/game/metrics"
	"quarrel/web"
)

//go:embed report.html
var reportSource string

var reportTemplate = template.Must(template.New("").Funcs(template.FuncMap{
	"axis": axisOf, "figure": Difference.figure, "cells": cellsOf,
	"at":  func(index, offset, step float64) float64 { return offset + step*index },
	"f":   func(n int) float64 { return float64(n) },
	"sub": func(a, b float64) float64 { return a - b },
	"div": func(a, b float64) float64 { return a / b },
}).Parse(reportSource))

// WriteReport writes a page that needs no other file.
func (s Summary) WriteReport(out io.Writer) error {
	style, _ := web.Bundle.ReadFile("dist/report.css") // Both are compiled in.
	script, _ := web.Bundle.ReadFile("dist/report.js")
	return reportTemplate.ExecuteTemplate(out, "page", struct {
		Summary
		Style  template.CSS
		Script template.JS
	}{s, template.CSS(style), template.JS(script)})
}

// WriteFindings writes the report's findings and charts, for a page that has the styles.
func (s Summary) WriteFindings(out io.Writer) error {
	return reportTemplate.ExecuteTemplate(out, "findings", s)
}

// axis spans a chart's figures in round steps.
type axis struct {
	low, high float64
	Ticks     []tick
}

type tick struct {
	Value float64
	Label string
}

func axisOf(chart metrics.Chart) axis {
	a := axis{}
	for _, f := range chart.Figures {
		nominal := *cmp.Or(f.Nominal, &f.Value)
		a.low, a.high = min(a.low, f.Low, nominal), max(a.high, f.High, nominal)
		if f.Share && f.Nominal != nil {
			a.high = 1
		}
	}
	rough := max(a.high-a.low, 1e-3) / 5
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 2.5, 5, 10} {
		if factor*step >= rough && (factor != 2 || a.high != 1) {
			step *= factor
			break
		}
	}
	first, last := math.Floor(a.low/step), max(math.Ceil(a.high/step-1e-9), 1)
	a.low, a.high = first*step, last*step
	for i := first; i <= last; i++ {
		label := strconv.FormatFloat(i*step, 'f', -1, 32)
		if chart.Figures[0].Share {
			label = strconv.FormatFloat(100*i*step, 'f', -1, 32) + "%"
		}
		a.Ticks = append(a.Ticks, tick{i * step, label})
	}
	return a
}

// X is a value's place across a row.
func (a axis) X(value float64) string { return fmt.Sprintf("%.2f%%", 100*(value-a.low)/(a.high-a.low)) }

// Y is a value's place down a plot of 200 units.
func (a axis) Y(value float64) float64 { return math.Round(2000*(a.high-value)/(a.high-a.low)) / 10 }

// cell is a figure at its place in a table or on a map.
type cell struct {
	metrics.Figure
	X, Y  int
	Heat  float64 // from 0 to 1, beside the chart's largest
	Shade int     // the same, from 0 to 5
}

func cellsOf(chart metrics.Chart) [][]cell {
	largest, rows := 1e-9, make([][]cell, len(chart.Rows))
	for _, f := range chart.Figures {
		largest = max(largest, f.Value)
	}
	for i, f := range chart.Figures {
		row, heat := i/len(chart.Columns), math.Sqrt(f.Value/largest)
		rows[row] = append(rows[row], cell{Figure: f, X: 100 * (i % len(chart.Columns)), Y: 100 * row, Heat: heat, Shade: int(math.Round(5 * heat))})
	}
	return rows
}

// Radius gives a circle an area in proportion to the value.
func (c cell) Radius() int { return int(math.Round(46 * c.Heat)) }

// Band is the cell's height, from 0 to 4.
func (c cell) Band() int { return int(math.Round(4 * c.Ground)) }

// Percent is a score as a whole number, and Tenth its tenth of the scale.
func (c cell) Percent() int { return int(math.Round(100 * c.Value)) }
func (c cell) Tenth() int   { return min(int(10*c.Value), 9) }
