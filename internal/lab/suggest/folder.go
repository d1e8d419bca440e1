package suggest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/forcedwin"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
	"quarrel/internal/lab/workdir"
)

// The files of a search's folder, beside a study's report and summary.
const (
	RulesFile      = "rules.toml"
	checkpointFile = "search.jsonl"
	// clockFile comes after the checkpoint by its name, so a backup has the reading behind each of its games.
	clockFile = "time.json"
)

func answerFile(number int) string {
	if number == 1 {
		return RulesFile
	}
	return fmt.Sprintf("rules-%d.toml", number)
}

// ReportWriter lays a summary out as a page. Package report has one.
type ReportWriter interface {
	WriteSuggestions(out io.Writer, summary Summary) error
}

// header is the first line of the checkpoint.
type header struct {
	Format int `json:"quarrelSearch"`
	study.Design
	Wishes study.Wishes `json:"wishes"`
}

// AsBegun gives a design the seed, if anySeed is set, and the built-in bot of the search that a folder holds.
func AsBegun(g game.Game, design study.Design, folder string, anySeed bool) study.Design {
	var found header
	if json.Unmarshal(match.ReadHeader(filepath.Join(folder, checkpointFile)), &found) != nil {
		return design
	}
	if anySeed {
		design.Seed = found.Seed
	}
	// A program or a file is never taken from a checkpoint, which may be someone else's.
	if _, err := bot.ParseBuiltIn(g, found.Bot); err == nil && design.Bot == "" {
		design.Bot = found.Bot
	}
	return design
}

func (s *Search) checkHeader(line []byte) error {
	var found header
	_ = json.Unmarshal(line, &found) // A damaged header differs.
	found.Bot = bot.Complete(s.rules.Game(), found.Bot)
	switch {
	case found.Format > Format:
		return fault.Invalid.Errorf("this search needs a newer Quarrel, and is left alone")
	case found != header{Format, s.design, s.wishes}:
		return fault.Invalid.Errorf("this folder holds other work, such as a search with other rules, goals, " +
			"budget or seed, and is left alone: name a new folder")
	}
	return nil
}

// Run searches, or goes on from what the folder holds. If it ends early, the folder still reports what it has found.
func (s *Search) Run(
	ctx context.Context, executor match.Executor, folder string, onProgress func(share float64, stage string),
) (Summary, error) {
	unlock, err := workdir.Claim(folder, checkpointFile)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	return s.run(ctx, executor, folder, onProgress)
}

// RunLocked makes it a study.Search.
func (s *Search) RunLocked(
	ctx context.Context, executor match.Executor, folder string, onProgress func(float64),
) error {
	_, err := s.run(ctx, executor, folder, func(share float64, _ string) { onProgress(share) })
	return err
}

func (s *Search) run(
	ctx context.Context, executor match.Executor, folder string, onProgress func(float64, string),
) (_ Summary, err error) {
	path := filepath.Join(folder, checkpointFile)
	checkpoint, err := match.OpenCheckpoint(path, header{Format, s.design, s.wishes}, s.checkHeader)
	if err != nil {
		return Summary{}, err
	}
	defer func() { err = errors.Join(err, checkpoint.Close()) }()
	r, err := s.begin(ctx, match.Runner{Executor: executor, Checkpoint: checkpoint}, folder)
	if err != nil {
		return Summary{}, err
	}
	r.onProgress = onProgress
	// While the checkpoint is being read, the results of the last run say more.
	r.onResults = func() error {
		if !r.budget.isRunning() && !r.finished {
			return nil
		}
		return s.save(folder, r.summary())
	}
	err = r.search(ctx)
	r.finished = err == nil
	if saveErr := errors.Join(r.budget.save(), r.onResults()); saveErr != nil {
		// An interruption must not hide that the results were not saved.
		return Summary{}, saveErr
	}
	return r.summary(), err
}

func (s *Search) begin(ctx context.Context, runner match.Runner, folder string) (r *run, err error) {
	inspected := metrics.For(s.rules)
	r = &run{
		Search:       s,
		goals:        slices.Clone(s.goals),
		inspection:   inspected.Inspect(),
		openingPlies: inspected.OpeningPlies(),
		runner:       runner,
		engines:      match.NewEngineLog(s.bot.String(), s.bot.Identify(nil)),
		made:         map[uint64]bool{},
		budget: budget{
			games: s.wishes.Games,
			time:  time.Duration(s.wishes.Seconds) * time.Second,
			path:  filepath.Join(folder, clockFile),
			clock: clock{Format: Format},
		},
	}
	text, err := os.ReadFile(r.budget.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, fault.Storage.Wrap(err)
	case json.Unmarshal(text, &r.budget.clock) != nil || slices.ContainsFunc(r.budget.clock.Readings, isNegative):
		return nil, fault.Invalid.Errorf("%s is damaged, so this search cannot go on: name a new folder", r.budget.path)
	}
	r.original = r.newAnswer(&candidate{series: series{ruleText: s.rules.Text()}})
	r.original.forcedWin, err = forcedwin.Find(ctx, runner.Executor, s.rules)
	return r, err
}

func isNegative(n int) bool { return n < 0 }

// save writes the rule files only at the end, when the order of the answers is settled.
func (s *Search) save(folder string, summary Summary) error {
	text, err := json.MarshalIndent(summary, "", " ")
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := s.Report.WriteSuggestions(&page, summary); err != nil {
		return err
	}
	files := map[string][]byte{study.SummaryFile: append(text, '\n'), study.ReportFile: page.Bytes()}
	if summary.Finished {
		files[RulesFile] = []byte(summary.Best().RuleText)
		for _, a := range summary.Answers {
			files[a.File] = []byte(a.RuleText)
		}
	}
	for name, content := range files {
		err = errors.Join(err, workdir.Replace(filepath.Join(folder, name), content))
	}
	return err
}
