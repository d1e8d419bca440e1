package study_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/study"
	"quarrel/internal/stats"
)

func TestRepeatedGamesCountInTheFigures(t *testing.T) {
	design := quaxDesign("size = 4")
	design.Bot, design.Plain = "engine:nodes=100", true
	got, folder := runInFolder(t, design, 200)
	rows, err := csv.NewReader(bytes.NewReader(read(t, folder, "games.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var wins, plies, repeats float64
	for _, row := range rows[1:] {
		length, _ := strconv.ParseFloat(row[6], 64)
		plies += length
		if row[3] == "black" {
			wins++
		}
		if row[8] == "true" {
			repeats++
		}
	}
	want := stats.Wilson(wins/200, 200-repeats)
	if repeats < 20 || got.BlackScore != want || got.Plies.Value != plies/200 {
		t.Errorf("got %+v. The games give %+v, %g plies and %g repeats", got.Balance, want, plies/200, repeats)
	}
	for _, chart := range got.Charts {
		total := 0.0
		for _, f := range chart.Figures {
			total += f.Value
		}
		if strings.HasPrefix(chart.Title, "How ") && math.Abs(total-1) > 1e-9 {
			t.Errorf("the shares of %q add up to %g", chart.Title, total)
		}
	}
}

// boldIn lists the figures that a chart shows in bold.
func boldIn(s study.Summary, title string) (bold []metrics.Figure) {
	for _, chart := range s.Charts {
		for _, f := range chart.Figures {
			if f.Clear && (title == "" || chart.Title == title) {
				bold = append(bold, f)
			}
		}
	}
	return bold
}

// wantSaid checks that as many findings have a phrase as there are figures in bold, and that they quote those.
func wantSaid(t *testing.T, s study.Summary, phrase string, bold []metrics.Figure) {
	t.Helper()
	said := slices.DeleteFunc(slices.Clone(s.Findings), func(f string) bool { return !strings.Contains(f, phrase) })
	if len(bold) == 0 || len(said) != len(bold) {
		t.Fatalf("%v are bold, and the findings with %q are %q", bold, phrase, said)
	}
	for _, f := range bold {
		if !strings.Contains(strings.Join(said, " "), f.String()) {
			t.Errorf("%s is bold, and the findings are %q", f, said)
		}
	}
}

func TestTheFindingsNameWhatTheChartsShowInBold(t *testing.T) {
	gametest.Slow(t)
	got := runInMemory(t, quaxDesign("size = 5\npie_rule = false"), 180)
	wantSaid(t, got, "has an advantage", boldIn(got, "Balance"))
	favors := map[bool]int{}
	for _, f := range boldIn(got, "Which first stone to swap") {
		favors[f.Value > 0.5]++
	}
	want := fmt.Sprintf("Of the 25 first stones, %d clearly favor Black and %d clearly favor White.",
		favors[true], favors[false])
	if len(favors) == 0 || !slices.Contains(got.Findings, want) {
		t.Errorf("the map says %q, and the findings %q", want, got.Findings)
	}

	got = runInMemory(t, duel(evenArmies+"pieces.tank.value = 40"), 100)
	wantSaid(t, got, "and not its nominal", boldIn(got, "What each piece is worth"))

	design := quaxDesign("pie_rule = false")
	design.Sweep, design.Bot = "size=5,7", "random"
	got = runInMemory(t, design, 60)
	wantSaid(t, got, "with “Board size” at 7", boldIn(got, ""))
}

func TestOnlyASummaryOfRelease1IsOutdated(t *testing.T) {
	var released study.Summary
	err := json.Unmarshal([]byte(`{"format": 1, "games": 6}`), &released)
	if err != nil || !released.Outdated() || runInMemory(t, quaxDesign("size = 3"), 1).Outdated() {
		t.Error("got", released.Outdated(), err)
	}
}

func TestAStudyRepeatsTheEditorsWarnings(t *testing.T) {
	const idle = "The Tank claims, but there is no objective."
	for sweep, want := range map[string]string{
		"":                              idle,
		"end.repetitions=2,3":           idle,
		"pieces.tank.claims=false,true": "With “Tank: Claims: wins by holding an objective” at “On”: " + idle,
	} {
		design := duel(evenArmies + "pieces.tank.claims = true")
		design.Sweep, design.Bot, design.Plain = sweep, "random", true
		warnings := runInMemory(t, design, 1).Warnings
		if !slices.Contains(warnings, want) || strings.Count(strings.Join(warnings, " "), idle) != 1 {
			t.Errorf("the sweep %q warns of %q", sweep, warnings)
		}
	}
}
