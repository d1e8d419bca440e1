package match

import (
	"fmt"
	"io"
	"strings"
	"time"

	"quarrel/internal/text/spelling"
)

// MoveTimeReport says what counted as an overrun in a match with a move time.
type MoveTimeReport struct {
	LimitMS  float64 `json:"limit_ms"`
	MarginMS float64 `json:"margin_ms"`
	// Games is the number of games in which overruns were counted. Release 1 counted none.
	Games int `json:"games"`
}

func (t *Tally) moveTimeReport() *MoveTimeReport {
	limit, margin := t.match.Limits.MoveTime, t.match.TimeMargin
	if limit == 0 {
		return nil
	}
	millis := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	return &MoveTimeReport{LimitMS: millis(limit), MarginMS: millis(margin), Games: t.timedGames}
}

func (r Report) writeOverruns(w io.Writer) {
	if r.MoveTime == nil {
		return
	}
	var counts []string
	for _, b := range r.Bots {
		if b.Overruns > 0 {
			counts = append(counts, fmt.Sprintf("%s by %s", spelling.Counted(b.Overruns, "move"), b.Name))
		}
	}
	if counts == nil {
		counts = []string{"none"}
	}
	fmt.Fprintf(w, "\nOverruns of the move time (%g ms, with a margin of %g ms): %s.\n",
		r.MoveTime.LimitMS, r.MoveTime.MarginMS, strings.Join(counts, "; "))
	if uncounted := r.Games - r.MoveTime.Games; uncounted > 0 {
		fmt.Fprintf(w, "That leaves out %s that an older Quarrel played.\n", spelling.Counted(uncounted, "game"))
	}
}
