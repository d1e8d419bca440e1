// Package report lays out the lab's pages as HTML: a study, a search for better rules, and a rule sheet.
// It words no finding: packages study and suggest do.
package report

import (
	"embed"
	"html/template"
	"io"
	"io/fs"

	"quarrel/internal/lab/study"
)

//go:embed *.html
var sources embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"axis":       axisOf,
	"cells":      cellsOf,
	"figure":     study.Difference.Figure,
	"at":         func(index, offset, step float64) float64 { return offset + step*index },
	"float":      func(n int) float64 { return float64(n) },
	"sub":        func(a, b float64) float64 { return a - b },
	"div":        func(a, b float64) float64 { return a / b },
	"comparison": comparisonOf,
	"clauses":    clauses,
}).ParseFS(sources, "*.html"))

// Page writes reports that need no other file. Its style and its script, which replays games, are copied into each.
type Page struct {
	Assets        fs.FS
	Style, Script string // paths in Assets
}

// Write writes a whole report.
func (p Page) Write(out io.Writer, summary study.Summary) error {
	return p.write(out, "page", summary.Title, summary)
}

func (p Page) write(out io.Writer, page, title string, summary any) error {
	style, err := fs.ReadFile(p.Assets, p.Style)
	if err != nil {
		return err
	}
	script, err := fs.ReadFile(p.Assets, p.Script)
	if err != nil {
		return err
	}
	return templates.ExecuteTemplate(out, page, struct {
		Title   string
		Summary any
		Style   template.CSS
		Script  template.JS
	}{title, summary, template.CSS(style), template.JS(script)})
}

// WriteFindings writes only the findings and the charts, for a page that has the style already.
func WriteFindings(out io.Writer, summary study.Summary) error {
	return templates.ExecuteTemplate(out, "findings", summary)
}
