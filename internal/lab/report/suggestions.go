package report

import (
	"io"
	"strings"

	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/suggest"
)

// WriteSuggestions writes the whole report of a search for better rules.
func (p Page) WriteSuggestions(out io.Writer, summary suggest.Summary) error {
	return p.write(out, "suggestions page", summary.Title, summary)
}

// WriteAnswers writes only its body, for a page that has the style already.
func WriteAnswers(out io.Writer, summary suggest.Summary) error {
	return templates.ExecuteTemplate(out, "suggestions", summary)
}

// comparison is the table of an answer's figures.
type comparison struct {
	Name    string
	Columns []column
	Rows    []row
}

type column struct {
	Title string
	suggest.Measured
}

type row struct {
	Key, Label string
	Goals      []judgedGoal
}

type judgedGoal struct {
	Bound   string
	Verdict suggest.Verdict
}

func comparisonOf(s suggest.Summary, a suggest.Answer) comparison {
	c := comparison{Name: a.Name, Columns: []column{{"Now", a.Measured}}}
	if len(a.Changes) > 0 {
		c.Columns = []column{{"Before", s.Original.Measured}, {"After", a.Measured}}
	}
	if a.Stronger.Games > 0 {
		c.Columns = append(c.Columns, column{"Stronger bot", a.Stronger})
	}
	for _, key := range s.Keys {
		r := row{Key: key, Label: a.Figures[key].Label}
		for i, goal := range s.Goals {
			if goal.Key == key {
				r.Goals = append(r.Goals, judgedGoal{goal.Bound, a.Verdicts[i]})
			}
		}
		c.Rows = append(c.Rows, r)
	}
	return c
}

func clauses(changes []string) string { return metrics.Capitalized(strings.Join(changes, "; ")) }
