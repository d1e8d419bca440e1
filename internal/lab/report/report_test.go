package report

import (
	"strings"
	"testing"
	"testing/fstest"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/study"
	"quarrel/internal/stats"
)

func TestAReportHoldsItsAssetsAndEscapesItsFindings(t *testing.T) {
	assets := fstest.MapFS{"a.css": {Data: []byte("a > b {}")}, "a.js": {Data: []byte("1 < 2")}}
	var got strings.Builder
	err := Page{Assets: assets, Style: "a.css", Script: "a.js"}.Write(&got, study.Summary{Findings: []string{"<b>"}})
	for _, want := range []string{"<style>a > b {}</style>", "<script>1 < 2</script>", "<li>&lt;b&gt;</li>"} {
		if err != nil || !strings.Contains(got.String(), want) {
			t.Errorf("the report lacks %s: %v", want, err)
		}
	}
	if (Page{Assets: assets, Style: "a.css", Script: "gone.js"}).Write(&got, study.Summary{}) == nil {
		t.Error("a report is written without its script")
	}
}

func TestOnlyTheFiguresThatTheFindingsCallClearAreBold(t *testing.T) {
	// Both intervals leave out 50%.
	score := metrics.AgainstEven(metrics.Share("", stats.Wilson(0.7, 40)))
	figures := []metrics.Figure{score, score}
	figures[1].Clear = true
	for _, form := range []metrics.Form{metrics.Intervals, metrics.Curve, metrics.ScoreMap} {
		chart := metrics.Chart{Form: form, Figures: figures, Rows: []string{"1"}, Columns: []string{"a", "b"}}
		var got strings.Builder
		err := WriteFindings(&got, study.Summary{Charts: []metrics.Chart{chart}})
		if bold := strings.Count(got.String(), `clear"`); err != nil || bold != 1 {
			t.Errorf("%s: %d figures are bold, %v", form, bold, err)
		}
	}
}

func TestAHeatMapDrawsEachSurfaceOnce(t *testing.T) {
	figures := []metrics.Figure{{}, {Surface: "water"}, {Surface: "mud"}, {Surface: "objective"}}
	chart := metrics.Chart{Form: metrics.HeatMap, Figures: figures, Rows: []string{"1"}}
	chart.Columns = []string{"a", "b", "c", "d"}
	var got strings.Builder
	err := WriteFindings(&got, study.Summary{Charts: []metrics.Chart{chart}})
	for _, f := range figures[1:] {
		if drawn := strings.Count(got.String(), `class="`+f.Surface+`"`); err != nil || drawn != 1 {
			t.Errorf("%s is drawn %d times, %v", f.Surface, drawn, err)
		}
	}
}

func TestAnAxisCoversItsFiguresInRoundSteps(t *testing.T) {
	for want, figure := range map[string]metrics.Figure{
		"0% 25% 50% 75% 100%": {Interval: stats.Interval{Value: 0.3, High: 0.4}, Share: true, Nominal: new(0.5)},
		"0% 2% 4% 6% 8%":      {Interval: stats.Interval{Value: 0.05, Low: 0.03, High: 0.07}, Share: true},
		"-5 0 5 10 15":        {Interval: stats.Interval{Value: 2, Low: -1, High: 6}, Nominal: new(12.0)},
	} {
		ticks := axisOf(metrics.Chart{Figures: []metrics.Figure{figure}}).Ticks
		if got := strings.Join(game.Map(ticks, func(t tick) string { return t.Label }), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASweepClaimsNoStrongerBots(t *testing.T) {
	var got strings.Builder
	err := WriteFindings(&got, study.Summary{AllGames: 8, Sweep: make([]study.Balance, 2)})
	if err != nil || !strings.Contains(got.String(), "With the other values, 8 games in all") {
		t.Errorf("got %s, %v", got.String(), err)
	}
}
