package match

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/lab/workdir"
	"quarrel/internal/text/spelling"
)

// maxCheckpointLine holds the largest rule file, or the longest game with its searches.
const maxCheckpointLine = 8 << 20

// Checkpoint is a file of JSON lines: a header, and then each finished game in the order of the plan.
type Checkpoint struct {
	file       *os.File
	reader     *bufio.Reader
	end        int64 // of the whole lines that have been read or written
	headerSize int64
	resumed    bool
	// How far Saved has read, after the header.
	lines, games int
	exhausted    bool
	afterClose   func() // may be nil
}

// OpenCheckpoint starts a checkpoint with a header, or resumes one whose first line passes a check.
// The check is given nil if the file has no whole first line.
func OpenCheckpoint(path string, header any, check func(line []byte) error) (*Checkpoint, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fault.Storage.Wrap(err)
	}
	c := &Checkpoint{file: file, reader: bufio.NewReaderSize(file, maxCheckpointLine)}
	if err := c.start(header, check); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	c.headerSize = c.end
	return c, nil
}

func (c *Checkpoint) start(header any, check func(line []byte) error) error {
	line, err := c.reader.ReadSlice('\n')
	if len(line) == 0 && errors.Is(err, io.EOF) {
		return c.Save(header)
	}
	if err != nil {
		return check(nil)
	}
	c.end = int64(len(line))
	c.resumed = true
	return check(line)
}

// Resumed reports whether the file held this run already.
func (c *Checkpoint) Resumed() bool { return c.resumed }

// HasGames reports whether the file holds more than its header.
func (c *Checkpoint) HasGames() bool { return workdir.Size(c.file.Name()) > c.headerSize }

// Saved yields the games in the file that it has not yielded yet, up to the first error. At the end, it drops a last
// line that a kill has cut short.
func (c *Checkpoint) Saved() iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for c.resumed && !c.exhausted {
			result, err := c.readLine()
			c.lines++
			switch {
			case errors.Is(err, errBlankLine):
			case errors.Is(err, io.EOF):
				c.exhausted = true
			case err != nil:
				yield(Result{}, fault.Invalid.Errorf("%s: line %d is damaged: %w", c.file.Name(), 1+c.lines, err))
				return
			default:
				c.games++
				if !yield(result, nil) {
					return
				}
			}
		}
	}
}

// savedJobs looks ahead at the jobs of the games in the file. It stops at any damage, which Saved reports.
func (c *Checkpoint) savedJobs() iter.Seq[Job] {
	return func(yield func(Job) bool) {
		lines := bufio.NewScanner(io.NewSectionReader(c.file, c.headerSize, math.MaxInt64-c.headerSize))
		lines.Buffer(nil, maxCheckpointLine)
		for lines.Scan() {
			if len(bytes.TrimSpace(lines.Bytes())) == 0 {
				continue
			}
			var job Job
			if json.Unmarshal(lines.Bytes(), &job) != nil || !yield(job) {
				return
			}
		}
	}
}

// ReadHeader returns the first line of a checkpoint, or nil if it has none.
func ReadHeader(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	line, err := bufio.NewReaderSize(file, maxCheckpointLine).ReadSlice('\n')
	if err != nil {
		return nil
	}
	return line
}

var errBlankLine = errors.New("the line is blank")

func (c *Checkpoint) readLine() (Result, error) {
	line, err := c.reader.ReadSlice('\n')
	if errors.Is(err, io.EOF) {
		if err := c.file.Truncate(c.end); err != nil {
			return Result{}, err
		}
	}
	if err != nil {
		return Result{}, err
	}
	c.end += int64(len(line))
	if len(bytes.TrimSpace(line)) == 0 {
		return Result{}, errBlankLine
	}
	var result Result
	if err := json.Unmarshal(line, &result); err != nil {
		return Result{}, err
	}
	_, won := result.Outcome.Winner()
	if !won && result.Outcome.Result != game.Drawn {
		claimed := spelling.Quote(string(result.Outcome.Result))
		return Result{}, fmt.Errorf("%s is not the result of a finished game", claimed)
	}
	return result, nil
}

// Save adds a line, once Saved has been read to its end.
func (c *Checkpoint) Save(entry any) error {
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	written, err := c.file.WriteAt(append(line, '\n'), c.end)
	c.end += int64(written)
	return fault.Storage.Wrap(err)
}

// Close closes the file.
func (c *Checkpoint) Close() error {
	if c.afterClose != nil {
		defer c.afterClose()
	}
	return fault.Storage.Wrap(c.file.Close())
}
