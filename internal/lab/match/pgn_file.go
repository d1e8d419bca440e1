package match

import (
	"bufio"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
)

// PGNFile takes a match's games, from the first one on. It only ever appends, so it can destroy nothing: the games that
// the file holds already must be the match's first ones, and are left as they are.
type PGNFile struct {
	game game.Game
	out  *os.File
	// These read what the file held when it was opened. They are nil if it was empty.
	in      *os.File
	earlier *bufio.Reader
	// gap is what must come before the next new game, if the last record lacks its blank line.
	gap string
}

// OpenPGN opens a file for the games of a match. Only a match that is resumed takes a file that is not empty.
func OpenPGN(path string, g game.Game, resumed bool) (*PGNFile, error) {
	f := &PGNFile{game: g}
	info, err := os.Stat(path)
	hasContent := err == nil && info.Mode().IsRegular() && info.Size() > 0
	if hasContent && !resumed {
		return nil, fault.Invalid.Errorf("%s exists, and is left alone: name a new file", path)
	}
	f.out, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, fault.Storage.Wrap(err)
	}
	if !hasContent {
		return f, nil
	}
	f.in, err = os.Open(path)
	if err != nil {
		return nil, fault.Storage.Wrap(errors.Join(err, f.out.Close()))
	}
	f.earlier = bufio.NewReaderSize(io.LimitReader(f.in, info.Size()), pgn.MaxSize)
	return f, nil
}

// add appends a game's record, or as much of it as the file lacks.
func (f *PGNFile) add(record string) error {
	found, err := f.nextRecord()
	if err != nil {
		return err
	}
	var missing string
	switch {
	case found == record:
		return nil
	case found == "":
		missing = f.gap + record
		f.gap = ""
	case f.atEnd() && strings.HasPrefix(record, found):
		// A crash has cut it short.
		missing = record[len(found):]
	case f.sameGame(found, record):
		// Another release has written it, or the user has added notes.
		if !strings.HasSuffix(strings.ReplaceAll(found, "\r", ""), "\n\n") {
			f.gap = "\n\n"
		}
		return nil
	default:
		return f.refuse()
	}
	_, err = f.out.WriteString(missing)
	return fault.Storage.Wrap(err)
}

func (f *PGNFile) atEnd() bool {
	if f.earlier == nil {
		return true
	}
	_, err := f.earlier.Peek(1)
	return errors.Is(err, io.EOF)
}

// nextRecord reads up to the next tag that follows a blank line. It returns "" at the end.
func (f *PGNFile) nextRecord() (string, error) {
	var record strings.Builder
	for !f.atEnd() {
		line, err := f.earlier.ReadSlice('\n')
		record.Write(line)
		if errors.Is(err, bufio.ErrBufferFull) || record.Len() > pgn.MaxSize {
			return "", f.refuse()
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return "", fault.Storage.Wrap(err)
		}
		isBlank := strings.TrimSpace(string(line)) == ""
		if next, _ := f.earlier.Peek(1); isBlank && string(next) == "[" {
			break
		}
	}
	return record.String(), nil
}

// sameGame reports whether two records are of one game of one match.
func (f *PGNFile) sameGame(a, b string) bool {
	facts := f.factsOf(a)
	return facts != nil && slices.Equal(facts, f.factsOf(b))
}

// factsOf is nil unless the text holds exactly one game.
func (f *PGNFile) factsOf(record string) (facts []string) {
	for g, err := range (pgn.Reader{Games: game.Catalog{f.game}}).Read(strings.NewReader(record)) {
		if err != nil || facts != nil {
			return nil
		}
		_, moves := game.History(g.Final)
		heading := []string{g.Tag("Event"), g.Tag("Round"), g.Final.Rules().Text(), string(g.Outcome.Result)}
		facts = slices.Concat(heading, g.Players[:], moves)
	}
	return facts
}

// finish refuses a file that goes on after the match's last game.
func (f *PGNFile) finish() error {
	if !f.atEnd() {
		return f.refuse()
	}
	return nil
}

func (f *PGNFile) refuse() error {
	return fault.Invalid.Errorf("%s holds something other than this match's games, and is left alone: "+
		"name a new file, which will get all of them", f.out.Name())
}

// Close closes the file.
func (f *PGNFile) Close() error {
	if f.in != nil {
		_ = f.in.Close() // It was only read.
	}
	return fault.Storage.Wrap(f.out.Close())
}
