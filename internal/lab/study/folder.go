package study

import (
	"errors"
	"io"
	"path/filepath"

	"quarrel/internal/lab/match"
	"quarrel/internal/lab/workdir"
)

// Format is the version of a study's summary, and of the small files beside it.
const Format = 1

// The files of a study's folder.
const (
	SummaryFile    = "summary.json"
	ReportFile     = "report.html"
	checkpointFile = "checkpoint.jsonl"
	playedOnFile   = "played-on.jsonl"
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
	playedOn   *match.Checkpoint // nil if the study plays no draws on
	games      *gameFiles
	// lacksGames says that the run has ended before it came to the draws that an earlier one played on.
	lacksGames bool
}

// openFolder opens a folder that is empty or holds this same study. The caller holds its lock.
func openFolder(path string, s *Study) (_ *folder, err error) {
	if err := workdir.RefuseOtherWork(path, checkpointFile, trainingFiles...); err != nil {
		return nil, err
	}
	f := &folder{path: path}
	f.checkpoint, err = match.OpenCheckpoint(filepath.Join(path, checkpointFile), s.header(), s.checkHeader)
	if err == nil && s.playOn != nil {
		f.playedOn, err = match.OpenCheckpoint(filepath.Join(path, playedOnFile), s.header(), s.checkHeader)
	}
	if err == nil {
		f.games, err = createGameFiles(path, s)
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

// close drops what has not been saved.
func (f *folder) close() {
	if f.games != nil {
		f.games.discard()
	}
	_ = f.closeCheckpoints() // If games were added to them, saveResults has closed them already.
}

func (f *folder) closeCheckpoints() (err error) {
	for _, checkpoint := range []*match.Checkpoint{f.checkpoint, f.playedOn} {
		if checkpoint != nil {
			err = errors.Join(err, checkpoint.Close())
		}
	}
	return err
}
