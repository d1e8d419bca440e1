package study_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/pgn"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/report"
	"quarrel/internal/lab/study"
)

var games = game.Catalog{war.Game{}, quax.Game{}}

func quaxDesign(changes string) study.Design {
	return study.Design{Game: "quax", Rules: "game = 'quax'\n" + changes, Bot: "engine:nodes=3", Seed: 1}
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

// page lays reports out without a style or a script.
var page = report.Page{Assets: fstest.MapFS{"empty": {}}, Style: "empty", Script: "empty"}

// runWith runs a study on two cores, unless the runner has an executor.
func runWith(ctx context.Context, runner study.Runner, design study.Design, to study.Extent) (study.Summary, error) {
	s, err := study.New(games, design, to)
	if err != nil {
		return study.Summary{}, err
	}
	runner.Report = page
	if runner.Executor == nil {
		runner.Executor = match.Local(2)
	}
	err = runner.Run(ctx, s)
	return s.Summary(), err
}

func mustRun(t *testing.T, runner study.Runner, design study.Design, to study.Extent) study.Summary {
	t.Helper()
	summary, err := runWith(t.Context(), runner, design, to)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func runInMemory(t *testing.T, design study.Design, games int) study.Summary {
	t.Helper()
	return mustRun(t, study.Runner{}, design, study.Extent{Games: games})
}

func runInFolder(t *testing.T, design study.Design, games int) (study.Summary, string) {
	t.Helper()
	folder := t.TempDir()
	return mustRun(t, study.Runner{Folder: folder}, design, study.Extent{Games: games}), folder
}

func hasWarning(s study.Summary, phrase string) bool {
	return strings.Contains(strings.Join(s.Warnings, "\n"), phrase)
}

func figure(t *testing.T, s study.Summary, title, label string) metrics.Figure {
	t.Helper()
	for _, chart := range s.Charts {
		i := slices.IndexFunc(chart.Figures, func(f metrics.Figure) bool { return f.Label == label })
		if chart.Title == title && i >= 0 {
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
	got := runInMemory(t, design, 40)
	if got.BlackScore.High >= 0.5 || !strings.HasPrefix(got.Findings[0], "White has an advantage") {
		t.Errorf("got %v: %s", got.BlackScore, got.Findings[0])
	}
}

func TestAPieceWithLongerReachMeasuresAsWorthMore(t *testing.T) {
	gametest.Slow(t)
	const title = "What each piece is worth"
	usual := runInMemory(t, duel(evenArmies), 150)
	longer := runInMemory(t, duel(evenArmies+`[pieces.sniper]
move = { lines = "any", range = [1, 5] }
attack = { lines = "any", range = [1, 5], kind = "charge" }`), 150)
	before, after := figure(t, usual, title, "Sniper"), figure(t, longer, title, "Sniper")
	if after.Low <= before.Value || after.Low <= *after.Nominal {
		t.Errorf("the Sniper went from %s to %s", before, after)
	}
	unit, short := figure(t, longer, title, "Infantry"), figure(t, longer, "Starting a piece short", "Sniper")
	if unit.Value != 1 || short.High >= 0.5 {
		t.Errorf("Infantry is %s, and a side without its Sniper scores %s", unit, short)
	}
}

func TestQuaxWithoutThePieRuleFavorsBlack(t *testing.T) {
	design := quaxDesign("size = 5\npie_rule = false")
	design.Against = "game = 'quax'\nsize = 5"
	got := runInMemory(t, design, 180)
	pieRuleHelps := got.Against.FirstSeatScore.High < got.FirstSeatScore.Low
	if got.BlackScore.Low <= 0.5 || got.FirstSeatScore != got.BlackScore || !pieRuleHelps {
		t.Errorf("got %+v against %+v", got.Balance, got.Against)
	}
	const title = "Which first stone to swap"
	middle, corner := figure(t, got, title, "c3"), figure(t, got, title, "a1")
	if middle.Value <= corner.Value || corner.Interval != figure(t, got, title, "e5").Interval {
		t.Errorf("c3 scores %s, and a1 %s", middle, corner)
	}
	if !strings.Contains(got.Findings[0], "clearly differ") {
		t.Error(got.Findings[0])
	}
}

// On the smallest boards, the engine is too near to perfect for more nodes to help.
func TestSkillPaysOnALargerBoardOfQuax(t *testing.T) {
	gametest.Slow(t)
	got := runInMemory(t, quaxDesign("size = 8"), 300)
	if skill := figure(t, got, "Whether skill pays", "4 times the effort"); skill.Value <= 0.5 {
		t.Error("more nodes score", skill)
	}
}

func TestARuleSetAgainstItselfDiffersOnlyByChance(t *testing.T) {
	design := quaxDesign("size = 4")
	design.Against, design.Bot = design.Rules, "random"
	design.Plain = true
	const runs = 60
	differing, identical := 0, 0
	for seed := range uint64(runs) {
		design.Seed = seed
		got := runInMemory(t, design, 60)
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

func TestAStudyInMemoryFindsTheSameAndWritesNothing(t *testing.T) {
	design := quaxDesign("size = 4")
	design.Bot = "level:2"
	want, _ := runInFolder(t, design, 30)
	t.Chdir(t.TempDir())
	got := runInMemory(t, design, 30)
	if !reflect.DeepEqual(got, want) || len(got.Replays) != 2 {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	if files, err := os.ReadDir("."); err != nil || len(files) > 0 {
		t.Error("it wrote", files, err)
	}
}

func TestTheSameSeedGivesTheSameFilesHoweverItIsRun(t *testing.T) {
	design := duel(evenArmies)
	_, whole := runInFolder(t, design, 30)
	broken := t.TempDir()
	for i, stopAt := range []int{1, 10, 20} {
		ctx, cancel := context.WithCancel(t.Context())
		counted := 0
		runner := study.Runner{Folder: broken, Executor: match.Local(1), OnGame: func() {
			counted++
			if counted == stopAt {
				cancel()
			}
		}}
		got, err := runWith(ctx, runner, design, study.Extent{Games: 24 + 2*i})
		cancel()
		if !errors.Is(err, context.Canceled) || got.Finished {
			t.Fatalf("the run was not stopped at game %d: %v", stopAt, err)
		}
	}
	mustRun(t, study.Runner{Folder: broken, Executor: match.Local(4)}, design, study.Extent{Games: 30})
	for _, name := range study.Files {
		if !bytes.Equal(read(t, whole, name), read(t, broken, name)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestTheFilesAgreeAndKeepNamesAsText(t *testing.T) {
	const name = `=1+1;@x</script><img src=x>`
	design := duel(fmt.Sprintf("name = %q\n", name) + evenArmies)
	got, folder := runInFolder(t, design, 40)
	rows, err := csv.NewReader(bytes.NewReader(read(t, folder, "games.csv"))).ReadAll()
	const nameAsText = "'=1+1,@x</script><img src=x>"
	if err != nil || len(rows) != got.Games+1 || got.DistinctGames != 40 || rows[1][1] != nameAsText {
		t.Fatalf("got %d rows, %v: %q", len(rows), err, rows[1])
	}
	var points, lost float64
	for g, err := range (pgn.Reader{Games: games}).Read(bytes.NewReader(read(t, folder, "games.pgn"))) {
		row := rows[1]
		rows = rows[1:]
		if err != nil || row[3] != string(g.Outcome.Result) || row[6] != strconv.Itoa(len(g.Moves)) {
			t.Fatalf("the row %q is not the game %v, %v", row, g.Outcome, err)
		}
		score, _ := strconv.ParseFloat(row[4], 64)
		points += score
		lost += float64(16 - len(g.Final.View().(war.View).Pieces))
	}
	counted := figure(t, got, "Shells, interceptions and digs", "Pieces lost")
	if points/40 != got.BlackScore.Value || lost/40 != counted.Value {
		t.Errorf("the files give %g and %g, and the summary %v and %s", points/40, lost/40, got.BlackScore, counted)
	}
	html := string(read(t, folder, "report.html"))
	score := figure(t, got, "Balance", "Black's score").String()
	if strings.Contains(html, "<img src=x") || strings.Contains(html, "ZgotmplZ") || !strings.Contains(html, score) {
		t.Error("the report holds markup of the name, a value that the template refused, or another score")
	}
}

func TestRepeatedGamesNarrowNoInterval(t *testing.T) {
	design := quaxDesign("size = 3\npie_rule = false")
	design.Bot, design.Plain = "engine:nodes=500", true
	got := mustRun(t, study.Runner{}, design, study.Extent{Games: 100_000, Precision: 0.01})
	if got.DistinctGames > 60 || got.BlackScore.Low > 0.95 || got.Games > 5000 || !hasWarning(got, "Repeated") {
		t.Errorf("got %+v, %q", got.Balance, got.Warnings)
	}
}

func TestAStudyStopsAtItsPrecision(t *testing.T) {
	design := quaxDesign("size = 5")
	design.Bot, design.Plain = "random", true
	got := mustRun(t, study.Runner{}, design, study.Extent{Games: 5000, Precision: 0.05})
	if got.Games != 400 || !got.Finished {
		t.Errorf("got %+v", got.Balance)
	}
}

func TestASweepFindsWhatASettingDoes(t *testing.T) {
	design := quaxDesign("")
	design.Sweep, design.Bot = "size=4, 6", "random"
	got := runInMemory(t, design, 40)
	namesLength := strings.HasPrefix(got.Findings[0], "Length in plies, with “Board size” at 6")
	if len(got.Sweep) != 2 || got.Sweep[0].Plies.High >= got.Sweep[1].Plies.Low || !namesLength {
		t.Errorf("got %+v: %q", got.Sweep, got.Findings)
	}
	table := got.Charts[len(got.Charts)-1]
	lengthAt6 := table.Figures[len(table.Columns)+slices.Index(table.Columns, "Length in plies")]
	if !slices.Equal(table.Rows, []string{"4", "6"}) || lengthAt6.Interval != got.Sweep[1].Plies {
		t.Errorf("the table is %+v", table)
	}
	for sweep, phrase := range map[string]string{
		"sise=4,5":               `did you mean "size"`,
		"size=4,16":              "from 3 to 15",
		"size":                   "as in size=5,7,9",
		"size=4":                 "from 2 to 20 values, with commas",
		"tiles=anywhere,nowhere": "nowhere",
		"a.b=1,2":                "unknown table",
	} {
		design.Sweep = sweep
		_, err := study.New(games, design, study.Extent{Games: 1})
		wantRefusal(t, err, phrase)
	}
}

func TestASweepIsReportedInTheEditorsWords(t *testing.T) {
	const leap = `pieces.tank.move={lines="any", range=[2,2]}, {lines="knight", range=[1,1]}`
	for sweep, want := range map[string][]string{
		"pieces.tank.move.range=[1,1],[1,3]": {"Tank: Moves: Range", "1", "1–3"},
		"pieces.tank.flies=false,true":       {"Tank: Flies", "Off", "On"},
		"end.tiebreak=none,material":         {"In place of those two draws", "Keep the draw", "More material wins"},
		leap:                                 {"Tank: Moves", "Any way, 2", "Knight's leap, 1"},
		"name=A,B":                           {"name", "A", "B"},
	} {
		design := duel(evenArmies)
		design.Sweep, design.Bot = sweep, "random"
		got := runInMemory(t, design, 1)
		_, setting, _ := strings.Cut(got.Title, ", by ")
		figures := got.Charts[0].Figures
		words := []string{strings.Trim(setting, "“”"), figures[0].Label, figures[1].Label}
		if !slices.Equal(words, want) {
			t.Errorf("%s is worded as %q", sweep, words)
		}
	}
}

func wantRefusal(t *testing.T, err error, phrases ...string) {
	t.Helper()
	gametest.WantError(t, err, phrases...)
	if kind := fault.KindOf(err); kind != fault.Invalid {
		t.Errorf("%v is of the kind %s", err, kind)
	}
}

func TestABadDesignIsRefusedAsInvalid(t *testing.T) {
	for phrase, change := range map[string]func(*study.Design, *study.Extent){
		"unknown game":    func(d *study.Design, _ *study.Extent) { d.Game = "go" },
		"from 3 to 15":    func(d *study.Design, _ *study.Extent) { d.Rules += "size = 99" },
		"unknown key":     func(d *study.Design, _ *study.Extent) { d.Against = d.Rules + "sise = 5" },
		"either compares": func(d *study.Design, _ *study.Extent) { d.Against, d.Sweep = d.Rules, "size=4,5" },
		"unknown bot":     func(d *study.Design, _ *study.Extent) { d.Bot = "oracle" },
		"number of games": func(_ *study.Design, e *study.Extent) { e.Games = 0 },
		"the precision":   func(_ *study.Design, e *study.Extent) { e.Precision = math.NaN() },
	} {
		design, extent := quaxDesign(""), study.Extent{Games: 1}
		change(&design, &extent)
		_, err := study.New(games, design, extent)
		wantRefusal(t, err, phrase)
	}
}

func TestAFolderWithOtherWorkIsLeftAlone(t *testing.T) {
	design := quaxDesign("size = 3")
	_, taken := runInFolder(t, design, 1)
	notes := t.TempDir()
	if err := os.WriteFile(filepath.Join(notes, "report.html"), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	design.Seed++
	for _, folder := range []string{taken, notes} {
		before := read(t, folder, "report.html")
		_, err := runWith(t.Context(), study.Runner{Folder: folder}, design, study.Extent{Games: 1})
		wantRefusal(t, err, "other work", "left alone")
		if !bytes.Equal(before, read(t, folder, "report.html")) {
			t.Error("the report has changed")
		}
	}
}

func TestARunThatAsksForLessLosesNothing(t *testing.T) {
	design := quaxDesign("size = 4")
	_, folder := runInFolder(t, design, 30)
	before := read(t, folder, "games.pgn")
	got := mustRun(t, study.Runner{Folder: folder}, design, study.Extent{Games: 5, Precision: 0.01})
	if got.Games != 30 || !hasWarning(got, "before it reached") {
		t.Errorf("got %d games, %q", got.Games, got.Warnings)
	}
	damaged := bytes.Replace(read(t, folder, "checkpoint.jsonl"), []byte(`"index":9,`), []byte("?"), 1)
	if err := os.WriteFile(filepath.Join(folder, "checkpoint.jsonl"), damaged, 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := runWith(t.Context(), study.Runner{Folder: folder}, design, study.Extent{Games: 30})
	wantRefusal(t, err, "line 11 is damaged")
	if !bytes.Equal(before, read(t, folder, "games.pgn")) {
		t.Error("the games have changed")
	}
}

func TestWarAgainstItselfAndAPieceThatIsNeverLost(t *testing.T) {
	gametest.Slow(t)
	design := duel(evenArmies)
	design.Against = design.Rules
	if got := runInMemory(t, design, 60); !strings.Contains(got.Findings[0], "no clear difference") {
		t.Errorf("got %q", got.Findings)
	}
	// The rocks stand where no charge can reach them.
	design = duel(`setup = "R..S.C\n...ITT\n....II\nii....\ntti...\nc.s..r"
pieces.rock = { letter = 'R', value = 3 }`)
	design.Rules = strings.NewReplacer(`"000000`, `"400000`, `000000"`, `000004"`).Replace(design.Rules)
	design.Plain = true
	got := runInMemory(t, design, 100)
	text := strings.Join(got.Findings, " ")
	if strings.Contains(text, "Rock is worth") || !strings.Contains(text, "to value them: Rock") {
		t.Errorf("got %s", text)
	}
}

// Everything here is worked out from the records, by other code than the study's.
func TestQuaxsFiguresAgreeWithItsGames(t *testing.T) {
	design := quaxDesign("size = 5")
	design.Bot, design.Plain = "classic:swap=0.5", true
	got, folder := runInFolder(t, design, 60)
	var count, plies, legalMoves, tiles, swaps, firstSeatWins float64
	for g, err := range (pgn.Reader{Games: games}).Read(bytes.NewReader(read(t, folder, "games.pgn"))) {
		if err != nil {
			t.Fatal(err)
		}
		count++
		firstSeatColor := game.Black
		for _, s := range game.States(g.Final)[1:] {
			plies++
			legalMoves += float64(len(s.Previous().Moves()))
			if strings.Contains(s.Last().Text, "a tile") {
				tiles++
			} else if s.Last().Move == "swap" {
				swaps++
				firstSeatColor = game.White
			}
		}
		if winner, _ := g.Outcome.Winner(); winner == firstSeatColor {
			firstSeatWins++
		}
	}
	if got.DistinctGames != int(count) || tiles == 0 || swaps == 0 || swaps == count {
		t.Fatalf("%g games have %g tiles and %g swaps, and %d are distinct", count, tiles, swaps, got.DistinctGames)
	}
	for _, c := range []struct {
		chart, label string
		want         float64
	}{
		{"Balance", "The first player's score", firstSeatWins / count},
		{"The course of a game", "Length in plies", plies / count},
		{"The course of a game", "Legal moves", legalMoves / plies},
		{"Tiles and swaps", "Moves that are tiles", tiles / (plies - swaps)},
		{"Tiles and swaps", "Games with a swap", swaps / count},
	} {
		if f := figure(t, got, c.chart, c.label); math.Abs(f.Value-c.want) > 1e-9 {
			t.Errorf("%s is %g, and the games give %g", c.label, f.Value, c.want)
		}
	}
}
