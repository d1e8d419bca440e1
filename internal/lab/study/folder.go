package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

// Format is the version of a study's checkpoint and summary.
const Format = 1

// The files of a study's folder.
const (
	SummaryFile    = "summary.json"
	ReportFile     = "report.html"
	checkpointFile = "checkpoint.jsonl"
	lockFile       = ".lock"
)

// Files lists what a study writes for people.
var Files = []string{ReportFile, SummaryFile, gamesCSV, gamesPGN, extraGamesCSV, extraGamesPGN}

// ReportWriter lays a summary out as a page. Package report has one.
type ReportWriter interface {
	Write(out io.Writer, summary Summary) error
}

var errNewer = fault.Invalid.Errorf("this study needs a newer Quarrel, and is left alone")

// header is the first line of a study's checkpoint.
type header struct {
	Format int `json:"quarrelStudy"`
	Design
}

// folder is a study's open files.
type folder struct {
	path       string
	lock       *flock.Flock
	checkpoint *match.Checkpoint
	games      *gameFiles
}

// openFolder takes a folder that is new, is empty or holds this same study.
func openFolder(path string, s *Study, anySeed bool) (*folder, error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, fault.Storage.Wrap(err)
	}
	if err := refuseOtherWork(path); err != nil {
		return nil, err
	}
	f := &folder{path: path, lock: flock.New(filepath.Join(path, lockFile))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fault.Storage.Wrap(err)
	}
	if !locked {
		return nil, fault.Busy.Errorf("a study is already running in %s", path)
	}
	check := func(line []byte) error { return s.resumeFrom(line, anySeed) }
	f.checkpoint, err = match.OpenCheckpoint(filepath.Join(path, checkpointFile), header{Format, s.design}, check)
	if err == nil {
		f.games, err = createGameFiles(path, s)
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

// refuseOtherWork refuses a folder that holds files but no checkpoint.
func refuseOtherWork(path string) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		return fault.Storage.Wrap(err)
	}
	info, err := os.Stat(filepath.Join(path, checkpointFile))
	hasCheckpoint := err == nil && info.Size() > 0
	isOther := func(entry os.DirEntry) bool {
		return !slices.Contains([]string{checkpointFile, lockFile, ".DS_Store"}, entry.Name())
	}
	if !hasCheckpoint && slices.ContainsFunc(entries, isOther) {
		return fault.Invalid.Errorf("%s holds other work, and is left alone: name a new folder", path)
	}
	return nil
}

// resumeFrom checks that a checkpoint's header is of this study, and takes from it what the study leaves open.
func (s *Study) resumeFrom(line []byte, anySeed bool) error {
	var found header
	readable := json.Unmarshal(line, &found) == nil
	if found.Format > Format {
		return errNewer
	}
	if readable && anySeed {
		s.design.Seed = found.Seed
	}
	g := s.variants[0].rules.Game()
	found.Rules = game.CanonicalRuleText(g, found.Rules)
	found.Against = game.CanonicalRuleText(g, found.Against)
	if !readable || found != (header{Format, s.design}) {
		return fault.Invalid.Errorf("this folder holds other work, such as a study with other rules, bot or seed, " +
			"and is left alone: name a new folder")
	}
	return nil
}

// saveResults puts the games in place of the earlier ones, with their summary.
func (f *folder) saveResults(summary Summary, report ReportWriter) error {
	if err := errors.Join(f.checkpoint.Close(), f.games.commit()); err != nil {
		return err
	}
	return saveSummary(f.path, summary, report)
}

// close gives the folder up, and drops what has not been saved.
func (f *folder) close() {
	if f.games != nil {
		f.games.discard()
	}
	if f.checkpoint != nil {
		_ = f.checkpoint.Close() // If games were added to it, saveResults has closed it already.
	}
	_ = f.lock.Close() // At worst, the lock ends with the process.
}

// saveSummary writes the summary and the report. Each is replaced in one step, since it may be read meanwhile.
func saveSummary(folder string, summary Summary, report ReportWriter) error {
	text, err := json.MarshalIndent(summary, "", " ")
	if err != nil {
		return err
	}
	var page bytes.Buffer
	if err := report.Write(&page, summary); err != nil {
		return err
	}
	return fault.Storage.Wrap(errors.Join(
		maybe.WriteFile(filepath.Join(folder, SummaryFile), append(text, '\n'), 0o666),
		maybe.WriteFile(filepath.Join(folder, ReportFile), page.Bytes(), 0o666),
	))
}
