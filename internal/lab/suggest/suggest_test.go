package suggest_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/report"
	"quarrel/internal/lab/study"
	"quarrel/internal/lab/suggest"
)

var games = game.Catalog{war.Game{}, quax.Game{}}

const evenArmies = `setup = "..BSBC\n...ITT\n....II\nii....\ntti...\ncbsb.."`

// duel is a small War, so that thousands of games are quick.
func duel(setup, quietPlies string) study.Design {
	return study.Design{Game: "war", Bot: "engine:nodes=60", Seed: 1, Rules: `game = "war"
name = "Duel"
base = "standard"
terrain.heights = "000000\n000000\n000000\n000000\n000000\n000000"
end = { bare_commander_loses = true, quiet_plies = ` + quietPlies + " }\n" + setup}
}

func smallQuax(changes string) study.Design {
	return study.Design{Game: "quax", Rules: "game = 'quax'\n" + changes, Bot: "engine:nodes=1", Seed: 1}
}

func ignore(float64, string) {}

func try(
	ctx context.Context, folder string, design study.Design, wishes study.Wishes, onProgress func(float64, string),
) (suggest.Summary, error) {
	search, err := suggest.New(games, design, wishes)
	if err != nil {
		return suggest.Summary{}, err
	}
	search.Report = report.Page{Assets: fstest.MapFS{"empty": {}}, Style: "empty", Script: "empty"}
	return search.Run(ctx, match.Local(2), folder, onProgress)
}

func run(t testing.TB, design study.Design, wishes study.Wishes) (summary suggest.Summary, folder string) {
	t.Helper()
	folder = t.TempDir()
	summary, err := try(t.Context(), folder, design, wishes, ignore)
	if err != nil {
		t.Fatal(err)
	}
	if wishes.Games > 0 && summary.AllGames > wishes.Games {
		t.Errorf("it played %d games", summary.AllGames)
	}
	return summary, folder
}

func read(t testing.TB, folder, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// changedKeys reads the rule file that a search has left.
func changedKeys(t *testing.T, s suggest.Summary, folder string) []string {
	t.Helper()
	changes := rulefile.Changes(s.Original.RuleText, string(read(t, folder, suggest.RulesFile)))
	return game.Map(changes, func(c rulefile.Change) string { return c.Key })
}

func TestItMendsAQuietLimitOfTen(t *testing.T) {
	design := duel(`setup = "...SBC\n....TI\n......\n......\nit....\ncbs..."`, "10")
	got, folder := run(t, design, study.Wishes{Goals: "decisive", Keep: "end.tiebreak", Games: 1500})
	if !got.Met || !slices.Contains(changedKeys(t, got, folder), "end.quiet_plies") {
		t.Errorf("%s %q", got.Findings, got.Best().Changes)
	}
	if before := got.Original.Figures["draw_rate"]; before.Low < 0.3 || got.Original.Verdict != suggest.Missed {
		t.Error("the broken rules drew", before)
	}
}

func TestItGivesASideItsBombersBack(t *testing.T) {
	gametest.Slow(t)
	// On so small a board, the first move is worth five points.
	design := duel(`setup = "...TBC\n....IB\n.....I\ni.....\n.i....\nc.t..."`, "40")
	got, folder := run(t, design, study.Wishes{Goals: "black_score>0.45, black_score<0.65", Games: 3000})
	mended := gametest.Rules(t, war.Game{}, string(read(t, folder, suggest.RulesFile)))
	pieces, _, _ := strings.Cut(mended.Start().Position(), " ")
	if !got.Met || strings.Count(pieces, "b") != 2 || len(changedKeys(t, got, folder)) != 1 {
		t.Errorf("%s %q", got.Findings, got.Best().Changes)
	}
}

func TestItGivesQuaxItsPieRuleBack(t *testing.T) {
	gametest.Slow(t)
	design := smallQuax("size = 7\npie_rule = false")
	got, folder := run(t, design, study.Wishes{Goals: "first_seat_score<0.6", Games: 900})
	if !got.Met || !slices.Equal(changedKeys(t, got, folder), []string{"pie_rule"}) {
		t.Errorf("%s %q", got.Findings, got.Best().Changes)
	}
}

func TestItLeavesRulesAloneThatMeetTheGoals(t *testing.T) {
	got, folder := run(t, duel(evenArmies, "40"), study.Wishes{Goals: "draw_rate<60%, plies<300", Games: 200})
	if !got.Met || len(got.Answers)+len(got.Ranking) > 0 || len(changedKeys(t, got, folder)) > 0 {
		t.Errorf("%s %q", got.Findings, got.Best().Changes)
	}
}

func TestItSaysSoIfNothingMeetsTheGoals(t *testing.T) {
	design := smallQuax("size = 5")
	design.Bot = "random"
	got, _ := run(t, design, study.Wishes{Goals: "plies<3", Games: 1000})
	saysSo := strings.HasPrefix(got.Findings[0], "Nothing that was tried meets the goals.")
	if got.Met || !saysSo || got.Best().Verdict != suggest.Missed || !strings.Contains(got.Warnings[0], "no stronger") {
		t.Errorf("%s %s", got.Findings, got.Warnings)
	}
}

func TestItMendsAForcedWinThatNoFigureShows(t *testing.T) {
	design := duel(`setup = "...ITC\n.....I\n......\n.....a\ni.....\ncti..."
pieces.artillery.attack = { lines = "straight", range = [2, 3], kind = "shell" }`, "40")
	design.Bot = "random"
	const key = "pieces.artillery.attack.range"
	got, folder := run(t, design, study.Wishes{Goals: "plies<1000", Change: key, Games: 600})
	mended := slices.Equal(changedKeys(t, got, folder), []string{key})
	if !mended || !strings.Contains(got.Original.Finding, "forced win") || len(got.Ranking) != 1 {
		t.Errorf("%s %s %v", got.Findings, got.Original.Finding, got.Ranking)
	}
}

func randomDuel() (study.Design, study.Wishes) {
	design := duel(evenArmies, "40")
	design.Bot = "random"
	return design, study.Wishes{Goals: "shorter,even", Games: 1500}
}

func TestOnlyWhatMayChangeDoes(t *testing.T) {
	design, wishes := randomDuel()
	wishes.Change, wishes.Keep, wishes.MostChanges = "pieces.tank, endings", "pieces.tank.move", 2
	got, _ := run(t, design, wishes)
	for _, a := range got.Answers {
		changes := rulefile.Changes(got.Original.RuleText, a.RuleText)
		changes = slices.DeleteFunc(changes, func(c rulefile.Change) bool { return c.Key == "format" })
		for _, c := range changes {
			mayChange := strings.HasPrefix(c.Key, "pieces.tank.") || strings.HasPrefix(c.Key, "end.")
			if !mayChange || strings.HasPrefix(c.Key, "pieces.tank.move") || len(changes) > 2 {
				t.Errorf("it changed %v", changes)
			}
		}
	}
	if len(got.Answers) == 0 {
		t.Error(got.Findings)
	}
}

// The checkpoint is read here without the package's own code.
func TestAnAnswersFiguresAreOfItsOwnFreshGames(t *testing.T) {
	design, wishes := randomDuel()
	wishes.Goals, wishes.Change = "draw_rate<0.01", "end.tiebreak"
	got, folder := run(t, design, wishes)
	if len(got.Answers) != 1 {
		t.Fatal(got.Findings, len(got.Answers))
	}
	answer := got.Answers[0]
	lines := bytes.Split(bytes.TrimSpace(read(t, folder, "search.jsonl")), []byte("\n"))
	var plies, draws float64
	for _, line := range lines[len(lines)-answer.Games:] {
		var g struct {
			Opening, Moves []string
			Outcome        struct{ Result string }
		}
		if err := json.Unmarshal(line, &g); err != nil {
			t.Fatal(err)
		}
		plies += float64(len(g.Opening)+len(g.Moves)) / float64(answer.Games)
		if g.Outcome.Result == string(game.Drawn) {
			draws += 1 / float64(answer.Games)
		}
	}
	if math.Abs(answer.Figures["plies"].Value-plies)+math.Abs(answer.Figures["draw_rate"].Value-draws) > 1e-6 {
		t.Errorf("it says %v, and the games have %g plies and %g draws", answer.Figures, plies, draws)
	}
}

// stopAt interrupts a search once it has spent a share of its budget.
func stopAt(t *testing.T, share float64, folder string, design study.Design, wishes study.Wishes) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	got, err := try(ctx, folder, design, wishes, func(spent float64, _ string) {
		if spent >= share {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || got.Finished || got.Met && len(got.Answers) == 0 {
		t.Fatalf("at %g: %v, %s", share, err, got.Findings)
	}
}

func TestABudgetOfGamesRepeatsExactlyHoweverOftenItIsStopped(t *testing.T) {
	gametest.Slow(t)
	design, wishes := randomDuel()
	_, straight := run(t, design, wishes)
	folder := t.TempDir()
	for _, share := range []float64{0.001, 0.45, 0.7} {
		stopAt(t, share, folder, design, wishes)
	}
	if _, err := try(t.Context(), folder, design, wishes, ignore); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{study.SummaryFile, study.ReportFile, suggest.RulesFile} {
		if !bytes.Equal(read(t, straight, name), read(t, folder, name)) {
			t.Errorf("%s differs", name)
		}
	}
	wishes.Goals = "fair"
	_, err := try(t.Context(), folder, design, wishes, ignore)
	if err == nil || !strings.Contains(err.Error(), "other work") {
		t.Error(err)
	}
}

func TestABudgetOfTimeResumesOnTheCourseThatItTook(t *testing.T) {
	design, wishes := randomDuel()
	wishes.Games, wishes.Seconds = 0, 1
	folder := t.TempDir()
	stopAt(t, 0, folder, design, wishes)
	var summaries [2][]byte
	for i := range summaries {
		if _, err := try(t.Context(), folder, design, wishes, ignore); err != nil {
			t.Fatal(err)
		}
		summaries[i] = read(t, folder, study.SummaryFile)
	}
	if !bytes.Equal(summaries[0], summaries[1]) {
		t.Error("a finished search played on")
	}
}

func TestBadWishesAreRefusedWithTheCause(t *testing.T) {
	for want, wishes := range map[string]study.Wishes{
		`did you mean "decisive"`:              {Goals: "decisve"},
		`did you mean "draw_rate"`:             {Goals: "fair,draw_rat<0.3"},
		"needs a bound, in quotes":             {Goals: "draw_rate"},
		`such as 0.3 or 30%, and not "30"`:     {Goals: "draw_rate<30"},
		`and not "NaN"`:                        {Goals: "plies<NaN"},
		`and not "0"`:                          {Goals: "draw_rate<0,3"},
		"no rules can meet both":               {Goals: "plies<100,plies>200"},
		"name from 1 to 10 goals":              {Goals: " , "},
		`the nearest is "endings"`:             {Goals: "fair", Change: "ending"},
		`the nearest is "pieces.tank.move"`:    {Goals: "fair", Keep: "pieces.tnak.move"},
		"there is no change to try":            {Goals: "fair", Change: "army", Keep: "setup"},
		"give only one of them":                {Goals: "fair", Games: 500, Seconds: 5},
		"the number of games must be from 200": {Goals: "fair", Games: -1},
		"from 1 to 10 changes":                 {Goals: "fair", MostChanges: 11},
	} {
		_, err := suggest.New(games, duel(evenArmies, "40"), wishes)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", wishes, err, want)
		}
	}
}

func FuzzGoals(f *testing.F) {
	for _, goals := range []string{"fair", "draw_rate <= 30 %,plies=200", "black_score>.4", "<", "plies<1e400"} {
		f.Add(goals)
	}
	f.Fuzz(func(t *testing.T, goals string) {
		_, err := suggest.New(games, smallQuax(""), study.Wishes{Goals: goals})
		if err != nil && len(err.Error()) > 1000 {
			t.Error(err)
		}
	})
}

// The sample was killed early, on a budget of time.
func TestASearchOfFormatOneGoesOn(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	before := read(t, folder, "search.jsonl")
	design := smallQuax("size = 5")
	design.Bot = "random"
	got, err := try(t.Context(), folder, design, study.Wishes{Goals: "shorter", Seconds: 1}, ignore)
	if err != nil || len(got.Ranking) == 0 || !bytes.HasPrefix(read(t, folder, "search.jsonl"), before) {
		t.Error(err, got.Findings)
	}
}
