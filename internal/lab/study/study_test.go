package study_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/pgn"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
)

var games = game.Catalog{war.Game{}, quax.Game{}}

func quaxDesign(changes string) study.Design {
	return study.Design{Game: "quax", Rules: "game = 'quax'\n" + changes, Bot: "engine:nodes=40", Seed: 1}
}

// duel is a small War, so that hundreds of games are quick.
func duel(changes string) study.Design {
	return study.Design{Game: "war", Bot: "engine:nodes=60", Seed: 1, Rules: `game = "war"
base = "standard"
terrain.heights = "000000\n000000\n000000\n000000\n000000\n000000"
end = { bare_commander_loses = true, quiet_plies = 40 }
` + changes}
}

const evenArmies = `setup = "...SBC\n...ITT\n....II\nii....\ntti...\ncbs..."` + "\n"

func runIn(ctx context.Context, folder string, jobs int, design study.Design, extent study.Extent, onGame func()) (study.Summary, error) {
	s, err := study.New(games, design, extent)
	if err != nil {
		return study.Summary{}, err
	}
	err = study.Runner{Folder: folder, Executor: match.Local(jobs), OnGame: onGame}.Run(ctx, s)
	return s.Summary(), err
}

func run(t *testing.T, design study.Design, games int) (study.Summary, string) {
	t.Helper()
	folder := t.TempDir()
	summary, err := runIn(t.Context(), folder, 2, design, study.Extent{Games: games}, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return summary, folder
}

func figure(t *testing.T, s study.Summary, title, label string) metrics.Figure {
	t.Helper()
	for _, chart := range s.Charts {
		if i := slices.IndexFunc(chart.Figures, func(f metrics.Figure) bool { return f.Label == label }); chart.Title == title && i >= 0 {
			return chart.Figures[i]
		}
	}
	t.Fatalf("no chart %q has %q. The findings are %q", title, label, s.Findings)
	return metrics.Figure{}
}

func read(t *testing.T, folder, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestASideWithoutItsBombersScoresUnderHalf(t *testing.T) {
	design := duel(`setup = "...BBC\n...ITT\n....II\nii....\ntti...\nc....."`)
	design.Plain = true
	if got, _ := run(t, design, 40); got.BlackScore.High >= 0.5 || !strings.HasPrefix(got.Findings[0], "White has an advantage") {
		t.Errorf("got %v: %s", got.BlackScore, got.Findings[0])
	}
}

func TestAPieceWithLongerReachMeasuresAsWorthMore(t *testing.T) {
	const title = "What each piece is worth"
	usual, _ := run(t, duel(evenArmies), 150)
	longer, _ := run(t, duel(evenArmies+`[pieces.sniper]
move = { lines = "any", range = [1, 5] }
attack = { lines = "any", range = [1, 5], kind = "charge" }`), 150)
	if before, after := figure(t, usual, title, "Sniper"), figure(t, longer, title, "Sniper"); after.Low <= before.Value || after.Low <= *after.Nominal {
		t.Errorf("the Sniper went from %s to %s", before, after)
	}
	if unit, short := figure(t, longer, title, "Infantry"), figure(t, longer, "Starting a piece short", "Sniper"); unit.Value != 1 || short.High >= 0.5 {
		t.Errorf("Infantry is %s, and a side without its Sniper scores %s", unit, short)
	}
}

func TestQuaxWithoutThePieRuleFavorsBlack(t *testing.T) {
	design := quaxDesign("size = 5\npie_rule = false")
	design.Against = "game = 'quax'\nsize = 5"
	got, _ := run(t, design, 180)
	if got.BlackScore.Low <= 0.5 || got.FirstSeatScore != got.BlackScore || got.Against.FirstSeatScore.High >= got.FirstSeatScore.Low {
		t.Errorf("got %+v against %+v", got.Balance, got.Against)
	}
	const title = "Which first stone to swap"
	if middle, corner := figure(t, got, title, "c3"), figure(t, got, title, "a1"); middle.Value <= corner.Value || corner.Interval != figure(t, got, title, "e5").Interval {
		t.Errorf("c3 scores %s, and a1 %s", middle, corner)
	}
	if skill := figure(t, got, "Whether skill pays", "4 times the effort"); skill.Value <= 0.5 || !strings.Contains(got.Findings[0], "clearly differ") {
		t.Errorf("more nodes score %s. %s", skill, got.Findings[0])
	}
}

func TestARuleSetAgainstItselfDiffersOnlyByChance(t *testing.T) {
	design := quaxDesign("size = 4")
	design.Against, design.Bot = design.Rules, "random"
	design.Plain = true
	const runs = 60
	differing, identical := 0, 0
	for design.Seed = range runs {
		got, _ := run(t, design, 60)
		if slices.ContainsFunc(got.Differences, func(d study.Difference) bool { return d.Clear }) {
			differing++
		} else if !strings.Contains(got.Findings[0], "no clear difference") {
			t.Error(got.Findings[0])
		}
		if got.Plies == got.Against.Plies {
			identical++
		}
	}
	// At 5%, more than 7 of 60 happens once in a hundred times.
	if differing > 7 || identical > 0 {
		t.Errorf("of %d studies, %d found a difference and %d played the same games twice", runs, differing, identical)
	}
}

func TestTheSameSeedGivesTheSameFilesHoweverItIsRun(t *testing.T) {
	design := duel(evenArmies)
	_, whole := run(t, design, 30)
	broken := t.TempDir()
	for jobs, stopAt := range []int{1, 17, 40, -1} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := runIn(ctx, broken, jobs+1, design, study.Extent{Games: 24 + 2*jobs}, func() {
			if stopAt--; stopAt == 0 {
				cancel()
			}
		})
		if cancel(); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	for _, name := range study.Files {
		if !bytes.Equal(read(t, whole, name), read(t, broken, name)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestTheFilesAgreeAndKeepNamesAsText(t *testing.T) {
	const name = `=1+1;@x</script><img src=x>`
	design := duel(fmt.Sprintf("name = %q\n", name) + evenArmies)
	got, folder := run(t, design, 40)
	rows, err := csv.NewReader(bytes.NewReader(read(t, folder, "games.csv"))).ReadAll()
	if err != nil || len(rows) != got.Games+1 || got.DistinctGames != 40 || rows[1][1] != "'=1+1,@x</script><img src=x>" {
		t.Fatalf("got %d rows, %v: %q", len(rows), err, rows[1])
	}
	var points, lost float64
	for g, err := range (pgn.Reader{Games: games}).Read(bytes.NewReader(read(t, folder, "games.pgn"))) {
		row := rows[1]
		if rows = rows[1:]; err != nil || row[3] != string(g.Outcome.Result) || row[6] != strconv.Itoa(len(g.Moves)) {
			t.Fatalf("the row %q is not the game %v, %v", row, g.Outcome, err)
		}
		score, _ := strconv.ParseFloat(row[4], 64)
		points, lost = points+score, lost+float64(16-len(g.Final.View().(war.View).Pieces))
	}
	if counted := figure(t, got, "Shells, interceptions and digs", "Pieces lost"); points/40 != got.BlackScore.Value || lost/40 != counted.Value {
		t.Errorf("the files give %g and %g, and the summary %v and %s", points/40, lost/40, got.BlackScore, counted)
	}
	report := string(read(t, folder, "report.html"))
	if strings.Contains(report, "<img src=x") || strings.Contains(report, "ZgotmplZ") || !strings.Contains(report, figure(t, got, "Balance", "Black's score").String()) {
		t.Error("the report holds markup of the name, a value that the template refused, or another score")
	}
}

func TestRepeatedGamesNarrowNoInterval(t *testing.T) {
	design := quaxDesign("size = 3\npie_rule = false")
	design.Bot, design.Plain = "engine:nodes=500", true
	got, err := runIn(t.Context(), t.TempDir(), 2, design, study.Extent{Games: 100_000, Precision: 0.01}, func() {})
	if err != nil || got.DistinctGames > 60 || got.BlackScore.Low > 0.95 || got.Games > 5000 || !strings.Contains(got.Warnings[0], "Repeated") {
		t.Errorf("got %+v, %q, %v", got.Balance, got.Warnings, err)
	}
}

func TestAStudyStopsAtItsPrecision(t *testing.T) {
	design := quaxDesign("size = 5")
	design.Bot, design.Plain = "random", true
	got, err := runIn(t.Context(), t.TempDir(), 2, design, study.Extent{Games: 5000, Precision: 0.05}, func() {})
	if err != nil || got.Games != 400 || !got.Finished {
		t.Errorf("got %+v, %v", got.Balance, err)
	}
}

func TestASweepFindsWhatASettingDoes(t *testing.T) {
	design := quaxDesign("")
	design.Sweep, design.Bot = "size=4, 6", "random"
	got, _ := run(t, design, 40)
	if len(got.Sweep) != 2 || got.Sweep[0].Plies.High >= got.Sweep[1].Plies.Low || !strings.HasPrefix(got.Findings[0], "Length in plies, with size at 6") {
		t.Errorf("got %+v: %q", got.Sweep, got.Findings)
	}
	for sweep, phrase := range map[string]string{"sise=4,5": `did you mean "size"`, "size=4,16": "from 3 to 15", "size=4": "from 2 to 20", "tiles=anywhere,nowhere": "nowhere", "a.b=1,2": "unknown table"} {
		design.Sweep = sweep
		_, err := study.New(games, design, study.Extent{Games: 1})
		gametest.WantError(t, err, phrase)
	}
}

func TestAFolderWithOtherWorkIsLeftAlone(t *testing.T) {
	design := quaxDesign("size = 3")
	_, taken := run(t, design, 1)
	notes := t.TempDir()
	if err := os.WriteFile(filepath.Join(notes, "report.html"), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	design.Seed++
	for _, folder := range []string{taken, notes} {
		before := read(t, folder, "report.html")
		_, err := runIn(t.Context(), folder, 1, design, study.Extent{Games: 1}, func() {})
		if gametest.WantError(t, err, "other work", "left alone"); !bytes.Equal(before, read(t, folder, "report.html")) {
			t.Error("the report has changed")
		}
	}
}

func TestARunThatAsksForLessLosesNothing(t *testing.T) {
	design := quaxDesign("size = 4")
	_, folder := run(t, design, 30)
	before := read(t, folder, "games.pgn")
	got, err := runIn(t.Context(), folder, 1, design, study.Extent{Games: 5, Precision: 0.01}, func() {})
	if err != nil || got.Games != 30 || !slices.ContainsFunc(got.Warnings, func(w string) bool { return strings.Contains(w, "before it reached") }) {
		t.Errorf("got %d games, %q, %v", got.Games, got.Warnings, err)
	}
	damaged := bytes.Replace(read(t, folder, "checkpoint.jsonl"), []byte(`"index":9,`), []byte("?"), 1)
	if err := os.WriteFile(filepath.Join(folder, "checkpoint.jsonl"), damaged, 0o600); err != nil {
		t.Fatal(err)
	}
	_, err = runIn(t.Context(), folder, 1, design, study.Extent{Games: 30}, func() {})
	if gametest.WantError(t, err, "line 11 is damaged"); !bytes.Equal(before, read(t, folder, "games.pgn")) {
		t.Error("the games have changed")
	}
}

func TestWarAgainstItselfAndAPieceThatIsNeverLost(t *testing.T) {
	design := duel(evenArmies)
	design.Against = design.Rules
	if got, _ := run(t, design, 60); !strings.Contains(got.Findings[0], "no clear difference") {
		t.Errorf("got %q", got.Findings)
	}
	// The rocks stand where no charge can reach them.
	design = duel(`setup = "R..S.C\n...ITT\n....II\nii....\ntti...\nc.s..r"` + "\npieces.rock = { letter = 'R', value = 3 }")
	design.Rules, design.Plain = strings.NewReplacer(`"000000`, `"400000`, `000000"`, `000004"`).Replace(design.Rules), true
	got, _ := run(t, design, 100)
	if text := strings.Join(got.Findings, " "); strings.Contains(text, "Rock is worth") || !strings.Contains(text, "to value them: Rock") {
		t.Errorf("got %s", text)
	}
}
