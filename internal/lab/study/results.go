package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"quarrel/internal/fault"
	"quarrel/internal/lab/workdir"
)

// stampFile is written once all of a study's results are. A backup copies files in the order of their names, so its
// dot has it copied before the files that it vouches for.
const stampFile = ".saved"

// stamp says which games the results in a folder hold.
type stamp struct {
	Format         int   `json:"format"`
	CheckpointSize int64 `json:"checkpointSize"`
	// StandIns lists the files that could not be replaced, and whose new contents are under their standIn names.
	StandIns []string `json:"standIns,omitempty"`
}

// standIn turns "games.csv" into "games.new.csv", which still opens in the same program.
func standIn(path string) string {
	ending := filepath.Ext(path)
	return strings.TrimSuffix(path, ending) + ".new" + ending
}

// checkpointSize grows with each game that a folder keeps. It is 0 for a folder without a checkpoint.
func checkpointSize(folder string) int64 {
	return workdir.Size(filepath.Join(folder, checkpointFile)) + workdir.Size(filepath.Join(folder, playedOnFile))
}

// locateResult returns where one of Files is, and whether it holds all the games of the folder's checkpoint. It does
// not after a kill, or in a backup that was made while the study ran.
func locateResult(folder, name string) (path string, current bool) {
	path = filepath.Join(folder, name)
	var saved stamp
	if readJSON(filepath.Join(folder, stampFile), &saved) != nil || saved.CheckpointSize != checkpointSize(folder) {
		return path, false
	}
	if slices.Contains(saved.StandIns, name) && exists(standIn(path)) {
		return standIn(path), true
	}
	return path, exists(path)
}

func hasCurrentResults(folder string) bool {
	for _, name := range Files {
		if _, current := locateResult(folder, name); !current {
			return false
		}
	}
	return true
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func readJSON(path string, value any) error {
	data, err := robustio.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return ErrNotFound
	}
	if err != nil {
		return fault.Storage.Wrap(err)
	}
	return fault.Invalid.Wrap(json.Unmarshal(data, value))
}

// ErrNotReplaced marks the error of a run whose results are all saved, but some of them under other names.
var ErrNotReplaced = errors.New("could not be replaced, perhaps because another program has it open")

// saveResults puts the games in place of the earlier ones, with their summary.
func (f *folder) saveResults(summary Summary, report ReportWriter) error {
	if err := f.closeCheckpoints(); err != nil {
		return err
	}
	contents, err := layOut(summary, report)
	if err != nil {
		return err
	}
	drafts := maps.Clone(f.games.drafts)
	for name, content := range contents {
		d, err := workdir.NewDraft(filepath.Join(f.path, name))
		if err != nil {
			return err
		}
		defer d.Discard()
		_, _ = d.Write(content)
		drafts[name] = d
	}
	for _, d := range drafts {
		if err := d.Finish(); err != nil {
			return err
		}
	}
	return f.replaceResults(drafts)
}

// replaceResults gives each finished draft its name. A file that cannot be replaced holds up none of the others.
func (f *folder) replaceResults(drafts map[string]workdir.Draft) error {
	saved := stamp{Format: Format, CheckpointSize: checkpointSize(f.path)}
	var renamed, failed error
	for _, name := range Files {
		d := drafts[name]
		err := d.MoveTo(d.Target)
		switch {
		case err == nil:
			_ = os.Remove(standIn(d.Target)) // If an earlier one stays, the stamp does not name it.
		case d.MoveTo(standIn(d.Target)) == nil:
			saved.StandIns = append(saved.StandIns, name)
			renamed = errors.Join(renamed,
				fault.Storage.Errorf("the file %s %w, so the new one is %s", name, ErrNotReplaced, standIn(d.Target)))
		default:
			const message = "the file %s could not be saved, but the checkpoint has every game: %w"
			failed = errors.Join(failed, fault.Storage.Errorf(message, name, err))
		}
	}
	if failed != nil {
		return failed
	}
	if f.lacksGames {
		return renamed // Without a stamp, the page has the results written again.
	}
	if err := workdir.WriteJSON(filepath.Join(f.path, stampFile), saved); err != nil {
		return err
	}
	return renamed
}

// saveSummary writes the summary and the report of a study that is still running.
func saveSummary(folder string, summary Summary, report ReportWriter) error {
	contents, err := layOut(summary, report)
	for name, content := range contents {
		err = errors.Join(err, workdir.Replace(filepath.Join(folder, name), content))
	}
	return err
}

// layOut returns the contents of the summary and the report, by their names.
func layOut(summary Summary, report ReportWriter) (map[string][]byte, error) {
	text, err := json.MarshalIndent(summary, "", " ")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	if err := report.Write(&page, summary); err != nil {
		return nil, err
	}
	return map[string][]byte{SummaryFile: append(text, '\n'), ReportFile: page.Bytes()}, nil
}
