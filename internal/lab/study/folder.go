package study

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"quarrel/internal/bot"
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
	draftSuffix    = ".new"
)

// Files lists what a study writes for people.
var Files = append([]string{ReportFile, SummaryFile}, gameFiles...)

var gameFiles = []string{"games.csv", "games.pgn", "extra-games.csv", "extra-games.pgn"}

var errNewer = fault.Invalid.Errorf("this study needs a newer Quarrel, and is left alone")

type header struct {
	Format int `json:"quarrelStudy"`
	Design
}

// folder is a study's open files.
type folder struct {
	path       string
	lock       *flock.Flock
	checkpoint *match.Checkpoint
	// The ordinary games of the first rule set go to the first of each pair, and all others to the second.
	tables  [2]*csv.Writer
	records [2]*bufio.Writer
	closers []func() error
}

// openFolder takes a folder that is new, empty or this very study's.
func openFolder(path string, s *Study, anySeed bool) (*folder, error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(game.Map(entries, os.DirEntry.Name), func(name string) bool { return name == lockFile || name == ".DS_Store" })
	if info, err := os.Stat(filepath.Join(path, checkpointFile)); len(names) > 0 && (err != nil || info.Size() == 0 && len(names) > 1) {
		return nil, fmt.Errorf("%s holds other work, and is left alone: name a new folder", path)
	}
	f := &folder{path: path, lock: flock.New(filepath.Join(path, lockFile))}
	if locked, err := f.lock.TryLock(); err != nil || !locked {
		return nil, cmp.Or(err, fmt.Errorf("a study is already running in %s", path))
	}
	if err := f.open(path, s, anySeed); err != nil {
		return nil, errors.Join(err, f.close(nil))
	}
	return f, nil
}

var csvHeadings = []string{"number", "rules", "series", "result", "black_score", "first_seat_score", "plies", "reason", "repeated", "black", "white", "study_seed"}

func (f *folder) open(path string, s *Study, anySeed bool) (err error) {
	f.checkpoint, err = match.OpenWithHeader(filepath.Join(path, checkpointFile), header{Format, s.design}, func(line []byte) error {
		var found header
		if json.Unmarshal(line, &found) == nil && anySeed {
			s.design.Seed = found.Seed
		}
		if found.Format > Format {
			return errNewer
		}
		g := s.variants[0].rules.Game()
		found.Rules, found.Against = game.CanonicalRuleText(g, found.Rules), game.CanonicalRuleText(g, found.Against)
		if found != (header{Format, s.design}) {
			return errors.New("this folder holds other work, such as a study with other rules, bot or seed, and is left alone: name a new folder")
		}
		return nil
	})
	if err != nil {
		return err
	}
	f.closers = append(f.closers, f.checkpoint.Close)
	var writers [4]*bufio.Writer
	for i, name := range gameFiles {
		file, err := os.Create(filepath.Join(path, name+draftSuffix))
		if err != nil {
			return err
		}
		writers[i] = bufio.NewWriter(file)
		f.closers = append(f.closers, file.Close, writers[i].Flush)
	}
	for i := range f.tables {
		f.tables[i], f.records[i] = csv.NewWriter(writers[2*i]), writers[2*i+1]
		err = errors.Join(err, f.tables[i].Write(csvHeadings))
		f.tables[i].Flush()
	}
	return err
}

func (f *folder) write(s *Study, p played, final game.State, repeated bool) error {
	which, counts := 1, p.observation.Counts
	if p.series == s.variants[0].ordinary {
		which = 0
	}
	number, label := strconv.Itoa(p.number+1), p.series.variant.label
	event := fmt.Sprintf("Study of %s, seed %d: %s", label, s.design.Seed, p.series.Name)
	g := p.result.Record(final, game.Map(s.bots, bot.Spec.String), event, p.number+1)
	row := []string{
		number, label, p.series.Name, string(g.Outcome.Result), fmt.Sprint(counts[blackPoints]), fmt.Sprint(counts[firstSeatPoints]),
		strconv.Itoa(len(g.Moves)), g.Outcome.Reason, strconv.FormatBool(repeated),
		g.Players[final.Seat(game.Black)], g.Players[final.Seat(game.White)], strconv.FormatUint(s.design.Seed, 10),
	}
	return errors.Join(f.tables[which].WriteAll([][]string{game.Map(row, asText)}), g.Write(f.records[which]))
}

// asText keeps a spreadsheet from taking a cell for a formula, also where it splits cells at semicolons.
func asText(cell string) string {
	cell = strings.ReplaceAll(cell, ";", ",")
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}

// close puts the files that were written in place, with their summary. Without one, the earlier files stay.
func (f *folder) close(summary *Summary) (err error) {
	defer f.lock.Close()
	for _, closer := range slices.Backward(f.closers) {
		err = errors.Join(err, closer())
	}
	for _, name := range gameFiles {
		if path := filepath.Join(f.path, name); summary != nil && err == nil {
			err = os.Rename(path+draftSuffix, path)
		} else if len(f.closers) > 0 {
			_ = os.Remove(path + draftSuffix) // A draft that stays does no harm.
		}
	}
	if summary == nil || err != nil {
		return err
	}
	return summary.Save(f.path)
}

// replaceFile writes a file whole or not at all, since it may be read meanwhile.
func replaceFile(path string, data []byte) error {
	if err := os.WriteFile(path+draftSuffix, data, 0o666); err != nil {
		return err
	}
	return os.Rename(path+draftSuffix, path)
}
