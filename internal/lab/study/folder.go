package study

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/lab/match"
)

// Format is the version of a study's summary, and of the small files beside it.
const Format = 1

// The files of a study's folder.
const (
	SummaryFile    = "summary.json"
	ReportFile     = "report.html"
	checkpointFile = "checkpoint.jsonl"
)

// Files lists what a study writes for people.
var Files = []string{ReportFile, SummaryFile, gamesCSV, gamesPGN, extraGamesCSV, extraGamesPGN}

// ReportWriter lays a summary out as a page. Package report has one.
type ReportWriter interface {
	Write(out io.Writer, summary Summary) error
}

// folder is a study's open files.
type folder struct {
	path       string
	checkpoint *match.Checkpoint
	games      *gameFiles
}

// openFolder opens a folder that is empty or holds this same study. The caller holds its lock.
func openFolder(path string, s *Study) (_ *folder, err error) {
	if err := refuseOtherWork(path); err != nil {
		return nil, err
	}
	f := &folder{path: path}
	f.checkpoint, err = match.OpenCheckpoint(filepath.Join(path, checkpointFile), s.header(), s.checkHeader)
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
	isOther := func(entry os.DirEntry) bool {
		return !slices.Contains([]string{checkpointFile, lockFile, ".DS_Store"}, entry.Name())
	}
	if checkpointSize(path) == 0 && slices.ContainsFunc(entries, isOther) {
		return fault.Invalid.Errorf("%s holds other work, and is left alone: name a new folder", path)
	}
	return nil
}

// close drops what has not been saved.
func (f *folder) close() {
	if f.games != nil {
		f.games.discard()
	}
	if f.checkpoint != nil {
		_ = f.checkpoint.Close() // If games were added to it, saveResults has closed it already.
	}
}
