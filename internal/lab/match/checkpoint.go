package match

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"reflect"

	"github.com/gofrs/flock"

	"quarrel/internal/game"
	"quarrel/internal/stats"
	"quarrel/internal/text/spelling"
)

const (
	checkpointFormat = 1
	// maxCheckpointLine holds the largest rule file or the longest game.
	maxCheckpointLine = 2 << 20
)

// header is all that decides a match's games. It leaves out their number, so that a match can be extended.
type header struct {
	Format       int         `json:"quarrelCheckpoint"`
	Rules        string      `json:"ruleText"`
	Bots         []string    `json:"bots"`
	Terms        Terms       `json:"terms"`
	Seed         uint64      `json:"seed"`
	OpeningPlies int         `json:"openingPlies"`
	SPRT         *stats.SPRT `json:"sprt,omitempty"`
	// Output names the file to which the games also go, which a resumed match may therefore write again.
	Output string `json:"output,omitempty"`
}

// Checkpoint is a file of JSON lines: a header, and then each finished game in the order of the schedule.
type Checkpoint struct {
	file       *os.File
	reader     *bufio.Reader
	whole      int64 // the length of the whole lines read so far
	resumed    bool  // the file held this match already
	release    func()
	headerSize int64
}

// OpenCheckpoint starts a checkpoint, or resumes one of the same match. Unless keepSeed is set, the match then takes
// the checkpoint's seed.
func OpenCheckpoint(path string, m *Match, keepSeed bool, output string) (*Checkpoint, error) {
	lock := flock.New(path + ".lock")
	if locked, err := lock.TryLock(); err != nil || !locked {
		return nil, cmp.Or(err, fmt.Errorf("%s: another match is running with this checkpoint", path))
	}
	unlock := func() {
		_ = lock.Close()
		_ = os.Remove(lock.Path()) // If it stays, it locks nothing.
	}
	wanted := header{checkpointFormat, m.Rules.Text(), m.Names(), m.Terms, m.Seed, m.OpeningPlies, m.SPRT, seenFrom(path, output)}
	c, err := OpenWithHeader(path, wanted, func(line []byte) error {
		var found header
		if json.Unmarshal(line, &found) != nil || found.Format == 0 {
			return errors.New("this is not a checkpoint of a match, so it is left alone")
		}
		if found.Format > checkpointFormat {
			return errors.New("this checkpoint needs a newer Quarrel")
		}
		if found.Rules = game.CanonicalRuleText(m.Rules.Game(), found.Rules); !keepSeed {
			wanted.Seed, m.Seed = found.Seed, found.Seed
		}
		if info, err := os.Stat(output); err != nil || info.Size() == 0 {
			wanted.Output = found.Output
		}
		for _, field := range reflect.VisibleFields(reflect.TypeFor[header]()) {
			of := func(h header) any { return reflect.ValueOf(h).FieldByIndex(field.Index).Interface() }
			if !reflect.DeepEqual(of(found), of(wanted)) {
				return fmt.Errorf("this checkpoint is of a match with other %s: repeat the command that its first line describes, or name another file", differences[field.Name])
			}
		}
		return nil
	})
	if err != nil {
		unlock()
		return nil, err
	}
	c.release = func() {
		// A match that never began must not stand in the way of a corrected one.
		if info, err := os.Stat(path); err == nil && info.Size() <= c.headerSize {
			_ = os.Remove(path)
		}
		unlock()
	}
	return c, nil
}

// seenFrom names a file from the folder of another, so that both can be moved together.
func seenFrom(other, path string) string {
	if path == "" {
		return ""
	}
	folder, _ := filepath.Abs(filepath.Dir(other))
	path, _ = filepath.Abs(path)
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// OpenWithHeader starts a checkpoint with any header, or resumes one whose first line passes a check.
func OpenWithHeader(path string, header any, check func(line []byte) error) (*Checkpoint, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	c := &Checkpoint{file: file, reader: bufio.NewReaderSize(file, maxCheckpointLine), release: func() {}}
	switch line, readErr := c.reader.ReadSlice('\n'); {
	case len(line) == 0 && errors.Is(readErr, io.EOF):
		err = c.Save(header)
	case readErr != nil:
		err = check(nil)
	default:
		c.whole, c.resumed, err = int64(len(line)), true, check(line)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	c.headerSize = c.whole
	return c, nil
}

var differences = map[string]string{
	"Rules": "rules", "Bots": "bots", "Terms": "limits", "Seed": "--seed",
	"OpeningPlies": "openings", "SPRT": "--sprt", "Output": "--pgnout",
}

// Resumed reports whether the file held this match already.
func (c *Checkpoint) Resumed() bool { return c.resumed }

// Saved yields the games in the file, and then drops a last line that a kill has cut short.
func (c *Checkpoint) Saved() iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for number := 2; c.resumed; number++ {
			var result Result
			line, err := c.reader.ReadSlice('\n')
			switch {
			case errors.Is(err, io.EOF):
				if err = c.file.Truncate(c.whole); err == nil {
					return
				}
			case err == nil && len(bytes.TrimSpace(line)) == 0:
				c.whole += int64(len(line))
				continue
			case err == nil:
				err = json.Unmarshal(line, &result)
			}
			if _, won := result.Outcome.Winner(); err == nil && !won && result.Outcome.Result != game.Drawn {
				err = fmt.Errorf("%s is not the result of a finished game", spelling.Quote(string(result.Outcome.Result)))
			}
			if err != nil {
				err = fmt.Errorf("%s: line %d is damaged: %w", c.file.Name(), number, err)
			}
			if c.whole += int64(len(line)); !yield(result, err) || err != nil {
				return
			}
		}
	}
}

// Save adds a line, once Saved has been read to its end.
func (c *Checkpoint) Save(entry any) error {
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	written, err := c.file.WriteAt(append(line, '\n'), c.whole)
	c.whole += int64(written)
	return err
}

// Close closes the file.
func (c *Checkpoint) Close() error {
	defer c.release()
	return c.file.Close()
}
