// Package report lays a study's summary out as HTML. It words no finding: package study does, in findings.go.
package report

import (
	_ "embed"
	"html/template"
	"io"
	"io/fs"

	"quarrel/internal/lab/study"
)

//go:embed report.html
var source string

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"axis":   axisOf,
	"cells":  cellsOf,
	"figure": study.Difference.Figure,
	"at":     func(index, offset, step float64) float64 { return offset + step*index },
	"float":  func(n int) float64 { return float64(n) },
	"sub":    func(a, b float64) float64 { return a - b },
	"div":    func(a, b float64) float64 { return a / b },
}).Parse(source))

// Page writes reports that need no other file. Its style and its script, which replays games, are copied into each.
type Page struct {
	Assets        fs.FS
	Style, Script string // paths in Assets
}

// Write writes a whole report.
func (p Page) Write(out io.Writer, summary study.Summary) error {
	style, err := fs.ReadFile(p.Assets, p.Style)
	if err != nil {
		return err
	}
	script, err := fs.ReadFile(p.Assets, p.Script)
	if err != nil {
		return err
	}
	return templates.ExecuteTemplate(out, "page", struct {
		study.Summary
		Style  template.CSS
		Script template.JS
	}{summary, template.CSS(style), template.JS(script)})
}

// WriteFindings writes only the findings and the charts, for a page that has the style already.
func WriteFindings(out io.Writer, summary study.Summary) error {
	return templates.ExecuteTemplate(out, "findings", summary)
}
