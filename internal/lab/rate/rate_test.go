package rate_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/rate"
	"quarrel/internal/stats"
)

func newRating(t *testing.T, g game.Game, specText string, games int) *match.Match {
	t.Helper()
	m := &match.Match{Games: games, Seed: 1}
	spec, err := bot.Parse(g, specText)
	if err == nil {
		err = rate.Prepare(m, g, spec)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// try returns the report without its times. checkpoint may be empty.
func try(t *testing.T, m *match.Match, jobs int, checkpoint string, out match.Output) (_ rate.Report, err error) {
	runner := match.Runner{Executor: match.Local(jobs)}
	if checkpoint != "" {
		runner.Checkpoint, err = m.OpenCheckpoint(checkpoint, match.Defaults{}, "")
		if err != nil {
			return rate.Report{}, err
		}
		defer runner.Checkpoint.Close()
	}
	tally, err := m.Run(t.Context(), runner, out)
	report := rate.NewReport(m, tally)
	report.MeanMoveMS = 0
	return report, err
}

func run(t *testing.T, m *match.Match, jobs int, checkpoint string) rate.Report {
	t.Helper()
	report, err := try(t, m, jobs, checkpoint, match.Output{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestALevelComesOutAtItsOwnRating(t *testing.T) {
	t.Run("quax", func(t *testing.T) { wantOwnRating(t, quax.Game{}, 2) })
	t.Run("slow", func(t *testing.T) {
		gametest.Slow(t)
		wantOwnRating(t, quax.Game{}, 4)
		wantOwnRating(t, war.Game{}, 2)
	})
}

func wantOwnRating(t *testing.T, g game.Game, level int) {
	t.Helper()
	m := newRating(t, g, fmt.Sprint("level:", level), 200)
	got := run(t, m, 2, "")
	// One seed in twenty falls outside its 95% interval, and any change of an engine draws again.
	width := *got.Rating.High - *got.Rating.Low
	miss := math.Abs(got.Rating.Value - float64(m.Ladder[level-1]))
	if got.Level != level || miss > 0.75*width || width > 120 {
		t.Errorf("%s, level %d: %s", g.ID(), level, got.Standing())
	}
	near := 0
	for _, opponent := range got.Opponents {
		if level-1 <= opponent.Level && opponent.Level <= level+1 {
			near += opponent.Games()
		}
	}
	if got.Games != 200 || near < 170 {
		t.Errorf("%s, level %d played %+v", g.ID(), level, got.Opponents)
	}
}

func TestARatingResumesFromAnyGameAndDoesNotDependOnTheJobs(t *testing.T) {
	const games = 30
	path := filepath.Join(t.TempDir(), "checkpoint")
	rating := func(games int) *match.Match { return newRating(t, quax.Game{}, "level:3", games) }
	want := run(t, rating(games), 1, path)
	whole, _ := os.ReadFile(path)
	lines := bytes.SplitAfter(whole, []byte("\n"))
	for kept := 1; kept <= games; kept++ {
		// The next line is cut short, as by a kill.
		_ = os.WriteFile(path, append(bytes.Join(lines[:kept], nil), lines[kept][:20]...), 0o600)
		if got := run(t, rating(games), 3, path); !reflect.DeepEqual(got, want) {
			t.Fatalf("from %d games: got %+v, want %+v", kept-1, got, want)
		}
	}
	_, err := try(t, rating(games-9), 1, path, match.Output{})
	gametest.WantError(t, err, "holds more than 21 games")

	shorter := filepath.Join(t.TempDir(), "checkpoint")
	run(t, rating(17), 2, shorter)
	later := rating(games)
	later.Ladder = match.Ladder{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	if got := run(t, later, 2, shorter); !reflect.DeepEqual(got, want) {
		t.Errorf("extended under another scale: got %+v, want %+v", got, want)
	}
}

func TestLimitsBindOnlyTheRatedBot(t *testing.T) {
	m := newRating(t, war.Game{}, "engine", 2)
	m.Limits.Nodes = 2
	var most [2]int64 // of the rated bot, and of its opponent
	onGame := func(g match.Game, _ *match.Tally) {
		for _, search := range g.Searches {
			side := min(g.Bots[search.Seat], 1)
			most[side] = max(most[side], search.Nodes)
		}
	}
	_, err := try(t, m, 1, "", match.Output{Files: match.Files{Comments: true}, OnGame: onGame})
	if err != nil || most[0] > 2 || most[1] <= 2 {
		t.Error(most, err)
	}
}

func TestTheLastLineSaysWhatTheBotPlaysLike(t *testing.T) {
	estimate := func(low, value, high float64) *stats.Estimate {
		return &stats.Estimate{Value: value, Low: &low, High: &high}
	}
	for want, r := range map[string]rate.Report{
		"Rating: 1010 ± 50 (960 to 1060). It plays like level 4 (1000).": {
			Rating: estimate(960, 1010, 1060), Level: 4, LevelRating: 1000,
		},
		"It plays most like level 4 (1000), but better.": {
			Rating: estimate(1010, 1060, 1110), Level: 4, LevelRating: 1000,
		},
		"It plays most like level 4 (1000), but worse.": {
			Rating: estimate(890, 940, 990), Level: 4, LevelRating: 1000,
		},
		"Rating: no higher than 150, with no lower bound yet. It is weaker than level 1 (400).": {
			Rating: &stats.Estimate{High: new(150.0)}, Level: 1, LevelRating: 400,
		},
		"with no upper bound yet. It is stronger than level 10 (2700).": {
			Rating: &stats.Estimate{Value: 3400, Low: new(3000.0)}, Level: 10, LevelRating: 2700,
		},
		"It takes more games to tell which level it plays like.": {
			Rating: &stats.Estimate{Value: 900, High: new(1310.0)}, Level: 3, LevelRating: 822,
		},
		"There is no rating yet, since that takes a pair of games.": {},
	} {
		var text strings.Builder
		if err := r.Write(&text); err != nil || !strings.HasSuffix(text.String(), want+"\n") {
			t.Errorf("got %s, want %s", text.String(), want)
		}
	}
}
