package match_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
	"quarrel/internal/stats"
)

func newMatch(t *testing.T, rules game.Rules, games int, specs ...string) *match.Match {
	t.Helper()
	terms := match.Terms{MaxPlies: 300, TimeMargin: 50 * time.Millisecond}
	m := &match.Match{Rules: rules, Games: games, Seed: 1, OpeningPlies: -1, Terms: terms}
	for _, text := range specs {
		spec, err := bot.Parse(rules.Game(), text)
		if err != nil {
			t.Fatal(err)
		}
		m.Bots = append(m.Bots, spec)
	}
	return m
}

// play returns the games and the report, without the times that differ from run to run.
func play(t *testing.T, runner match.Runner, m *match.Match) (results []match.Result, report match.Report) {
	t.Helper()
	keep := func(g match.Game, _ *match.Tally) {
		g.Thinking = [2]time.Duration{}
		results = append(results, g.Result)
	}
	tally, err := m.Run(t.Context(), runner, match.Output{OnGame: keep})
	if err != nil {
		t.Fatal(err)
	}
	report = tally.Report()
	for i := range report.Bots {
		report.Bots[i].MeanMoveMS = 0
	}
	return results, report
}

func TestTheGamesDoNotDependOnTheJobs(t *testing.T) {
	skirmish, _ := game.BuiltInRules(war.Game{}, "skirmish")
	for _, rules := range []game.Rules{skirmish, quaxtest.Rules(t, "size = 7")} {
		m := newMatch(t, rules, 4, "engine:nodes=200", "level:2", "classic")
		one, oneReport := play(t, match.Runner{Executor: match.Local(1)}, m)
		many, manyReport := play(t, match.Runner{Executor: match.Local(5)}, m)
		if len(one) != 12 || !reflect.DeepEqual(one, many) || !reflect.DeepEqual(oneReport, manyReport) {
			t.Errorf("%s: one job gave\n%+v\nand five\n%+v", rules.Game().ID(), oneReport, manyReport)
		}
		for i := 0; i < len(one); i += 2 {
			a, b := one[i], one[i+1]
			if !reflect.DeepEqual(a.Opening, b.Opening) || a.Bots != [2]int{b.Bots[1], b.Bots[0]} {
				t.Errorf("games %d and %d are no pair", i, i+1)
			}
		}
	}
}

func TestRepeatedGamesAreShownAndNarrowNothing(t *testing.T) {
	const predictable = "classic:depth=1,noise=0,walk=0"
	m := newMatch(t, gametest.Standard(t, war.Game{}), 40, predictable, predictable+",lead=0")
	m.OpeningPlies, m.MaxPlies = 0, 30
	_, report := play(t, match.Runner{Executor: match.Local(2)}, m)
	p := report.Pairings[0]
	if report.Games != 40 || report.DistinctGames != 2 || p.Pairs.Count() != 20 || p.RepeatedPairs != 19 {
		t.Errorf("got %+v", report)
	}
	m.Games, m.SPRT = 1_000_000, &stats.SPRT{Elo1: 5, Alpha: 0.05, Beta: 0.05}
	_, report = play(t, match.Runner{Executor: match.Local(2)}, m)
	if report.Games != 202 || report.SPRT.Decision != stats.Undecided {
		t.Errorf("an SPRT on repeats gave %+v after %d games", report.SPRT, report.Games)
	}
}

func TestAnSPRTEndsTheMatch(t *testing.T) {
	m := newMatch(t, quaxtest.Rules(t, "size = 7"), 10_000, "classic", "random")
	m.SPRT = &stats.SPRT{Elo1: 50, Alpha: 0.05, Beta: 0.05}
	_, report := play(t, match.Runner{Executor: match.Local(2)}, m)
	if report.SPRT.Decision != stats.AcceptH1 || report.Games > 100 {
		t.Errorf("got %+v after %d games", report.SPRT, report.Games)
	}
}

func TestASwapSeparatesSeatsFromColors(t *testing.T) {
	m := newMatch(t, gametest.Standard(t, quax.Game{}), 9, "classic:swap=1", "classic:swap=1")
	m.OpeningPlies = 1
	_, report := play(t, match.Runner{Executor: match.Local(2)}, m)
	alwaysSwapped := report.FirstSeat == report.White && report.SecondSeat == report.Black
	if report.Games != 9 || !alwaysSwapped || report.Black == report.White {
		t.Errorf("got %+v", report.Sides)
	}
}

func TestResumingFromAnyCutGivesTheSameMatch(t *testing.T) {
	path := filepath.Join(t.TempDir(), "checkpoint")
	resume := func(m *match.Match) ([]match.Result, match.Report) {
		checkpoint, err := m.OpenCheckpoint(path, match.Defaults{Seed: true}, "")
		if err != nil {
			t.Fatal(err)
		}
		defer checkpoint.Close()
		return play(t, match.Runner{Executor: match.Local(2), Checkpoint: checkpoint}, m)
	}
	m := newMatch(t, quaxtest.Rules(t, "size = 5"), 8, "classic", "random")
	wantGames, wantReport := resume(m)
	whole, _ := os.ReadFile(path)
	for cut := strings.Index(string(whole), "\n") + 1; cut <= len(whole); cut += 97 {
		if err := os.WriteFile(path, whole[:cut], 0o600); err != nil {
			t.Fatal(err)
		}
		m.Seed = 99 // as a second run without --seed would have it
		for range 2 {
			games, report := resume(m)
			if !reflect.DeepEqual(games, wantGames) || !reflect.DeepEqual(report, wantReport) {
				t.Fatalf("cut at %d: got %+v, want %+v", cut, report, wantReport)
			}
		}
	}
	m.Games += 3
	extended, _ := resume(m)
	fresh, _ := play(t, match.Runner{Executor: match.Local(2)}, m)
	if len(extended) != 11 || !reflect.DeepEqual(extended, fresh) {
		t.Errorf("extended to %+v, want %+v", extended, fresh)
	}
	m.MaxPlies++
	_, err := m.OpenCheckpoint(path, match.Defaults{Seed: true}, "")
	gametest.WantError(t, err, "other limits")
}

func TestAnEditedCheckpointIsReadRightlyOrRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "checkpoint")
	resume := func(text string) (games int, err error) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		m := newMatch(t, quaxtest.Rules(t, "size = 3"), 2, "classic", "random")
		checkpoint, err := m.OpenCheckpoint(path, match.Defaults{Seed: true}, "")
		if err != nil {
			t.Fatal(err)
		}
		defer checkpoint.Close()
		runner := match.Runner{Executor: match.Local(1), Checkpoint: checkpoint}
		tally, err := m.Run(t.Context(), runner, match.Output{})
		return tally.Report().Games, err
	}
	_, _ = resume("")
	whole, _ := os.ReadFile(path)
	if games, err := resume(strings.ReplaceAll(string(whole), "\n", "\n \n")); games != 2 || err != nil {
		t.Errorf("with blank lines: %d games, %v", games, err)
	}
	_, err := resume(strings.Replace(string(whole), `"result":"`, `"result":"x`, 1))
	gametest.WantError(t, err, "line 2 is damaged", "not the result")
	lines := strings.SplitAfter(string(whole), "\n")
	for cause, text := range map[string]string{
		"not in this match's": lines[0] + lines[2],
		"more than 2 games":   string(whole) + lines[2],
		"game 1: move ":       strings.Replace(string(whole), `"moves":["`, `"moves":["z`, 1),
	} {
		_, err := resume(text)
		gametest.WantError(t, err, cause)
		if fault.KindOf(err) == fault.Internal {
			t.Errorf("%v has no kind", err)
		}
	}
}
