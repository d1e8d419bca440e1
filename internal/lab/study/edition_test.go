package study_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/quax"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
)

// The hashes of edition 1 are those of the games that release 1 plays.
func TestAnEditionsScheduleNeverChanges(t *testing.T) {
	for _, c := range []struct {
		edition              int
		game, rules, against string
		want                 string
	}{
		{1, "war", "skirmish", "mesa", "f735f276cffcb896"},
		{1, "war", "standard", "", "a308d4f47f4ed713"},
		{1, "quax", "standard", "taylor", "7192d54053ab3723"},
		{2, "war", "standard", "tabletop", "ff97b4cae1211560"},
	} {
		based := func(base string) string { return fmt.Sprintf("game = %q\nbase = %q", c.game, base) }
		design := study.Design{Game: c.game, Rules: based(c.rules), Bot: "engine:nodes=2", Seed: 1, Edition: c.edition}
		if c.against != "" {
			design.Against = based(c.against)
		}
		s, err := study.New(games, design, study.Extent{Games: 80})
		if err != nil {
			t.Fatal(err)
		}
		if got := s.HashSchedule(); got != c.want {
			t.Errorf("%+v: got %s, so its checkpoints no longer resume. Add an edition for this change.", c, got)
		}
	}
}

// laterQuax is Quax in a release with another default bot, and with a trial from some edition on.
type laterQuax struct {
	quax.Game
	edition   int
	newEngine bool
}

func (g laterQuax) ParseRules(text string) (game.Rules, error) {
	rules, err := g.Game.ParseRules(text)
	return laterRules{rules, g}, err
}

func (g laterQuax) Bots() []game.BotKind {
	return game.Map(g.Game.Bots(), func(kind game.BotKind) game.BotKind {
		if g.newEngine {
			kind.Version++
		}
		return kind
	})
}

func (g laterQuax) Metrics(rules game.Rules) metrics.Metrics {
	return laterMetrics{g.Game.Metrics(rules.(laterRules).Rules), g.edition}
}

type laterRules struct {
	game.Rules
	game laterQuax
}

func (r laterRules) Game() game.Game { return r.game }

type laterMetrics struct {
	metrics.Metrics
	edition int
}

func (laterMetrics) Nodes() int64 { return 12 }

func (m laterMetrics) Trials() []metrics.Trial {
	trials := m.Metrics.Trials()
	return append(trials, metrics.Trial{Name: "later", Share: 1, Starts: trials[0].Starts, Since: m.edition})
}

func (m laterMetrics) Findings(ordinary *metrics.Sample, trials []*metrics.Sample) ([]string, []metrics.Chart) {
	return m.Metrics.Findings(ordinary, trials[:max(len(trials)-1, 0)])
}

// balance does as the command does, without a bot or a seed.
func balance(t *testing.T, g game.Game, folder string, games int) (study.Summary, error) {
	t.Helper()
	design := study.Design{Game: "quax", Rules: "game = 'quax'\nsize = 3", Seed: uint64(games)}
	s, err := study.New(game.Catalog{g}, design.AsBegun(g, folder, true), study.Extent{Games: games})
	if err != nil {
		t.Fatal(err)
	}
	err = study.Runner{Executor: match.Local(2), Folder: folder, Report: page}.Run(t.Context(), s)
	return s.Summary(), err
}

func mustBalance(t *testing.T, g game.Game, folder string, games int) study.Summary {
	t.Helper()
	summary, err := balance(t, g, folder, games)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func TestALaterReleaseResumesWithTheScheduleAndTheBotOfTheFirstRun(t *testing.T) {
	unchanged, upgraded, fresh := t.TempDir(), t.TempDir(), t.TempDir()
	mustBalance(t, quax.Game{}, upgraded, 10)
	mustBalance(t, quax.Game{}, unchanged, 10)
	mustBalance(t, quax.Game{}, unchanged, 20)

	t.Run("later", func(t *testing.T) {
		later := laterQuax{edition: study.AddEdition(t)}
		mustBalance(t, later, upgraded, 20)
		for _, name := range []string{"summary.json", "games.csv", "extra-games.csv"} {
			if !bytes.Equal(read(t, upgraded, name), read(t, unchanged, name)) {
				t.Errorf("%s differs", name)
			}
		}
		got := mustBalance(t, later, fresh, 10)
		extras := string(read(t, fresh, "extra-games.csv"))
		hasNewSeries := strings.Count(extras, ",later,") == 10 && strings.Count(extras, "3 times") == 5
		if got.Bot != "engine:nodes=12" || !hasNewSeries {
			t.Errorf("a new study of %s has\n%s", got.Bot, extras)
		}
	})
	_, err := balance(t, quax.Game{}, fresh, 20)
	wantRefusal(t, err, "needs a newer Quarrel")
}

func TestAStudySaysWhenOtherEnginesPlayed(t *testing.T) {
	folder := t.TempDir()
	first := mustBalance(t, quax.Game{}, folder, 4)
	got := mustBalance(t, laterQuax{edition: 99, newEngine: true}, folder, 5)
	version := gametest.Kind(t, quax.Game{}, "engine").Version
	want := fmt.Sprintf("8 games by version %d, and 1 game by version %d.", version, version+1)
	versions := game.Map(got.Engines, func(e match.EngineReport) int { return e.Version })
	if hasWarning(first, "version") || !hasWarning(got, want) || !slices.Equal(versions, []int{version, version + 1}) {
		t.Errorf("got %q, and then %q and %+v", first.Warnings, got.Warnings, got.Engines)
	}
	for _, name := range []string{study.SummaryFile, study.ReportFile} {
		if !bytes.Contains(read(t, folder, name), []byte(want)) {
			t.Errorf("%s does not say so", name)
		}
	}
}

func TestAProgramIsNeverTakenFromACheckpoint(t *testing.T) {
	folder := t.TempDir()
	mustBalance(t, quax.Game{}, folder, 1)
	header, _, _ := strings.Cut(string(read(t, folder, "checkpoint.jsonl")), "\n")
	header = strings.ReplaceAll(header, `"engine:`, `"exec:./absent `) + "\n"
	if err := os.WriteFile(filepath.Join(folder, "checkpoint.jsonl"), []byte(header), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := balance(t, quax.Game{}, folder, 1)
	wantRefusal(t, err, "other rules, bot or seed")
}
