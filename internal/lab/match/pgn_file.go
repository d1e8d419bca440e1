package match

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
)

// PGNFile takes a match's games as PGN. The records that it holds already may have been annotated since.
type PGNFile struct {
	*appendOnly
	game game.Game
	// gap is what must come before the next new game, if the last record lacks its blank line.
	gap string
}

// OpenPGN opens a file for the games of a match. Only a match that is resumed takes a file that is not empty.
func OpenPGN(path string, g game.Game, resumed bool) (*PGNFile, error) {
	file, err := openAppendOnly(path, resumed)
	if err != nil {
		return nil, err
	}
	return &PGNFile{appendOnly: file, game: g}, nil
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
	return f.write(missing)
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
