package match_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/lab/match"
)

// savedMatch is a folder with a match's checkpoint and its games.
type savedMatch struct {
	t               *testing.T
	checkpoint, pgn string
}

func newSavedMatch(t *testing.T) savedMatch {
	t.Helper()
	folder := t.TempDir()
	return savedMatch{t, filepath.Join(folder, "checkpoint"), filepath.Join(folder, "games.pgn")}
}

func (s savedMatch) try(m *match.Match, defaults match.Defaults) (games []string, report match.Report, err error) {
	checkpoint, err := m.OpenCheckpoint(s.checkpoint, defaults, s.pgn)
	if err != nil {
		return nil, report, err
	}
	defer checkpoint.Close()
	file, err := match.OpenPGN(s.pgn, m.Rules.Game(), checkpoint.Resumed())
	if err != nil {
		return nil, report, err
	}
	keep := func(g match.Game, _ *match.Tally) { games = append(games, fmt.Sprint(g.Bots, g.Seed, g.AllMoves())) }
	runner := match.Runner{Executor: match.Local(2), Checkpoint: checkpoint}
	tally, err := m.Run(s.t.Context(), runner, match.Output{Files: match.Files{PGN: file}, OnGame: keep})
	return games, tally.Report(), errors.Join(err, file.Close())
}

func (s savedMatch) run(m *match.Match) ([]string, match.Report) {
	s.t.Helper()
	games, report, err := s.try(m, match.Defaults{})
	if err != nil {
		s.t.Fatal(err)
	}
	return games, report
}

func (s savedMatch) records() string {
	text, _ := os.ReadFile(s.pgn)
	return string(text)
}

func (s savedMatch) setRecords(text string) {
	s.t.Helper()
	if err := os.WriteFile(s.pgn, []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

func smallMatch(t *testing.T, games int, specs ...string) *match.Match {
	t.Helper()
	return newMatch(t, quaxtest.Rules(t, "size = 5"), games, specs...)
}

func TestAnyNumberOfGamesCanBeExtendedToAnyOther(t *testing.T) {
	specs := []string{"classic", "random", "classic:swap=1", "classic:swap=0"}
	for bots := 2; bots <= len(specs); bots++ {
		for _, steps := range [][]int{{1, 2}, {1, 3, 4}, {2, 3, 6}, {1, 2, 3, 4, 5}} {
			saved := newSavedMatch(t)
			for _, games := range steps {
				got, gotReport := saved.run(smallMatch(t, games, specs[:bots]...))
				want, wantReport := newSavedMatch(t).run(smallMatch(t, games, specs[:bots]...))
				slices.Sort(got)
				slices.Sort(want)
				if !slices.Equal(got, want) || !reflect.DeepEqual(gotReport.Pairings, wantReport.Pairings) {
					t.Errorf("%d bots by %v, at %d: got %q, want %q", bots, steps, games, got, want)
				}
			}
		}
	}
}

func TestASplitRoundResumesFromAnyGame(t *testing.T) {
	threeBots := func(games int) *match.Match { return smallMatch(t, games, "classic", "random", "classic:swap=1") }
	saved := newSavedMatch(t)
	saved.run(threeBots(1))
	want, _ := saved.run(threeBots(4))
	whole, _ := os.ReadFile(saved.checkpoint)
	lines := strings.SplitAfter(string(whole), "\n")
	for kept := 3; kept < len(lines); kept++ {
		if err := os.WriteFile(saved.checkpoint, []byte(strings.Join(lines[:kept], "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, _ := saved.run(threeBots(4)); !slices.Equal(got, want) {
			t.Errorf("from %d lines: got %q, want %q", kept, got, want)
		}
	}
}

func TestAResumedMatchCompletesItsOwnPGNFromAnyCut(t *testing.T) {
	saved := newSavedMatch(t)
	saved.run(smallMatch(t, 3, "classic", "random"))
	whole := saved.records()
	second := strings.Index(whole, "\n\n[") + 2
	cuts := []int{second - 2, second - 1, second, second + 1, len(whole) - 1, len(whole)}
	for cut := 0; cut < len(whole); cut += 53 {
		cuts = append(cuts, cut)
	}
	for _, cut := range cuts {
		saved.setRecords(whole[:cut])
		saved.run(smallMatch(t, 3, "classic", "random"))
		if got := saved.records(); got != whole {
			t.Fatalf("cut at %d: got\n%s", cut, got)
		}
	}
}

func TestAResumedMatchKeepsTheNotesInItsPGN(t *testing.T) {
	saved := newSavedMatch(t)
	saved.run(smallMatch(t, 2, "classic", "random"))
	edited := strings.NewReplacer("end of the random opening", "my own note", "\n", "\r\n").Replace(saved.records())
	edited = strings.TrimSpace(edited)
	saved.setRecords(edited)
	saved.run(smallMatch(t, 4, "classic", "random"))
	saved.run(smallMatch(t, 5, "classic", "random"))
	got := saved.records()
	if !strings.HasPrefix(got, edited+"\n\n[Event") || strings.Count(got, "[Event") != 5 {
		t.Errorf("got\n%s", got)
	}
}

func TestAResumedMatchLeavesAnyOtherFileAlone(t *testing.T) {
	// On a smaller board, more nodes may give the very same games.
	rules := quaxtest.Rules(t, "size = 7")
	recordsOf := func(games int, change func(*match.Match)) string {
		saved, m := newSavedMatch(t), newMatch(t, rules, games, "engine", "classic")
		m.Limits.Nodes = 10
		change(m)
		saved.run(m)
		return saved.records()
	}
	own := recordsOf(2, func(*match.Match) {})
	otherSeed := recordsOf(2, func(m *match.Match) { m.Seed++ })
	for name, text := range map[string]string{
		"another seed":          otherSeed,
		"the same tags":         recordsOf(2, func(m *match.Match) { m.Limits.Nodes = 1 }),
		"a longer match":        recordsOf(6, func(*match.Match) {}),
		"other games after it":  own + otherSeed,
		"other games before it": otherSeed + own,
		"notes":                 "Things to try\n",
		"one endless line":      strings.Repeat("x", 3<<20),
	} {
		saved, m := newSavedMatch(t), newMatch(t, rules, 2, "engine", "classic")
		m.Limits.Nodes = 10
		saved.run(m)
		saved.setRecords(text)
		m.Games = 4
		_, _, err := saved.try(m, match.Defaults{})
		if fault.KindOf(err) != fault.Invalid || saved.records() != text {
			t.Errorf("%s: the file has changed, or the error is %v", name, err)
		}
		gametest.WantError(t, err, "left alone")
	}
}

// laterQuax is Quax in a release that has another engine, and another default for an option of the classic bot.
type laterQuax struct{ quax.Game }

func (g laterQuax) Bots() []game.BotKind {
	return game.Map(g.Game.Bots(), func(kind game.BotKind) game.BotKind {
		kind.Options = slices.Clone(kind.Options)
		if kind.Name == "classic" {
			kind.Options[0].Default = 0
		} else {
			kind.Version++
		}
		return kind
	})
}

type laterRules struct{ game.Rules }

func (laterRules) Game() game.Game { return laterQuax{} }

func TestAResumedMatchKeepsItsDefaults(t *testing.T) {
	saved := newSavedMatch(t)
	saved.run(smallMatch(t, 2, "classic", "random"))
	want, _ := newSavedMatch(t).run(smallMatch(t, 20, "classic", "random"))

	later := func() *match.Match {
		m := newMatch(t, laterRules{quaxtest.Rules(t, "size = 5")}, 20, "classic", "random")
		m.Seed, m.MaxPlies, m.TimeMargin, m.OpeningPlies = 9, 4, time.Second, 3
		return m
	}
	_, _, err := saved.try(later(), match.Defaults{Seed: true})
	gametest.WantError(t, err, "other limits")
	saved.setRecords("")
	all := match.Defaults{Seed: true, MaxPlies: true, TimeMargin: true, OpeningPlies: true}
	got, report, err := saved.try(later(), all)
	if err != nil || !slices.Equal(got, want) || report.Bots[0].Name != "classic:swap=0.5" || report.Warnings != nil {
		t.Errorf("got %q of %s, %q, %v\nwant %q", got, report.Bots[0].Name, report.Warnings, err, want)
	}
	_, _, err = saved.try(smallMatch(t, 20, "classic:swap=0", "random"), all)
	gametest.WantError(t, err, "other bots")
}

func TestAReportSaysWhenOtherEnginesPlayed(t *testing.T) {
	const spec = "engine:nodes=10"
	saved := newSavedMatch(t)
	if _, report := saved.run(smallMatch(t, 2, spec, "random")); report.Warnings != nil {
		t.Errorf("one engine gives %q", report.Warnings)
	}
	version := gametest.Kind(t, quax.Game{}, "engine").Version
	for _, step := range []struct {
		games int
		want  string
	}{
		{2, "The games of engine:nodes=10 were played by version %d. It is now version %d,"},
		{3, "Different engines played as engine:nodes=10: 2 games by version %d, and 1 game by version %d."},
	} {
		_, report := saved.run(newMatch(t, laterRules{quaxtest.Rules(t, "size = 5")}, step.games, spec, "random"))
		var text strings.Builder
		want := fmt.Sprintf(step.want, version, version+1)
		err := report.Write(&text)
		if err != nil || len(report.Warnings) != 1 || !strings.Contains(text.String(), want) {
			t.Errorf("got %s%v\nwant %s", &text, err, want)
		}
	}
}

func TestAProgramThatIsNeverTheSameGetsAShortWarning(t *testing.T) {
	log := match.NewEngineLog("exec:./mine", bot.Identity{})
	log.Add(bot.Identity{})
	for i := range 1000 {
		log.Add(bot.Identity{Name: fmt.Sprint("\x1b[2J", i)})
	}
	got := log.Warnings()[0]
	const want = `may have played as exec:./mine: 1 game by a program that was not recorded, 1 game by "\x1b[2J0", `
	if !strings.Contains(got, want) || !strings.Contains(got, "and 991 games by others.") || len(got) > 500 {
		t.Error(got)
	}
}

func FuzzResumeAMatch(f *testing.F) {
	const checkpoint = `{"quarrelCheckpoint":2,"ruleText":"game = 'quax'\nsize = 5",` +
		`"bots":["random","random #2","random #3"],"botsInFull":["random","random","random"],` +
		`"terms":{"limits":{},"maxPlies":300},"seed":1,"openingPlies":-1}` + "\n"
	f.Add(checkpoint, `[Event "Quarrel match, seed 1"]`)
	f.Add(strings.Replace(checkpoint, "-1", "999999999999", 1), "")
	f.Add(checkpoint+`{"index":1,"bots":[0,2],"outcome":{"result":"draw"},"engines":[{"version":-1}]}`+"\n", "\n\n[")
	f.Fuzz(func(t *testing.T, checkpoint, records string) {
		saved := newSavedMatch(t)
		saved.setRecords(records)
		if err := os.WriteFile(saved.checkpoint, []byte(checkpoint), 0o600); err != nil {
			t.Fatal(err)
		}
		all := match.Defaults{Seed: true, MaxPlies: true, TimeMargin: true, OpeningPlies: true}
		_, _, err := saved.try(smallMatch(t, 1, "random", "random", "random"), all)
		if err != nil && fault.KindOf(err) == fault.Internal || !strings.HasPrefix(saved.records(), records) {
			t.Errorf("got %v, and the records\n%s", err, saved.records())
		}
	})
}
