package match

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
)

// bookEntry is an opening as its file has it.
type bookEntry struct {
	Opening
	line int
}

// Only PGN has lines that open with a tag, or with the number of the first move.
var (
	tagLine       = regexp.MustCompile(`(?m)^[ \t]*\[`)
	firstMoveLine = regexp.MustCompile(`(?m)^[ \t]*1\.($|[^.])`)
)

// entries yields a file's openings, unchecked.
func (r BookReader) entries(text string) iter.Seq2[bookEntry, error] {
	switch {
	case tagLine.MatchString(text):
		return r.records(text, 0)
	case firstMoveLine.MatchString(text):
		return r.numberedLists(text)
	}
	return r.lines(text)
}

// numberedLists reads PGN without tags. Each line that opens with "1." begins an opening here, whereas a single game
// may be a list in Markdown, in which every line does.
func (r BookReader) numberedLists(text string) iter.Seq2[bookEntry, error] {
	return func(yield func(bookEntry, error) bool) {
		var list strings.Builder
		linesBefore, begun := 0, false
		flush := func() bool {
			for entry, err := range r.records(list.String(), linesBefore) {
				if !yield(entry, err) {
					return false
				}
			}
			linesBefore += strings.Count(list.String(), "\n")
			list.Reset()
			return true
		}
		for line := range strings.Lines(text) {
			begins := firstMoveLine.MatchString(line)
			if begins && begun && !flush() {
				return
			}
			begun = begun || begins
			list.WriteString(line)
		}
		flush()
	}
}

func (r BookReader) records(text string, linesBefore int) iter.Seq2[bookEntry, error] {
	usual := r.Rules.Start()
	reader := pgn.Reader{Games: game.Catalog{r.Rules.Game()}, Assumptions: pgn.Assumptions{Default: usual}}
	return func(yield func(bookEntry, error) bool) {
		for record, err := range reader.Read(strings.NewReader(text)) {
			if failure, ok := errors.AsType[*pgn.Fault](err); ok {
				err = fmt.Errorf("line %d: %w", linesBefore+failure.Line, failure.Reason)
			}
			if err != nil {
				yield(bookEntry{}, err)
				return
			}
			line := linesBefore + record.Line
			start, moves := game.History(record.Final)
			// Openings serve a variant of their rules too, but must not bring another board with them.
			if start.Position() != usual.Position() && !playedUnder(r.Rules, start) {
				err = fmt.Errorf("line %d: this game has other rules (%s), and starts from another position",
					line, start.Rules().Name())
			}
			if !yield(bookEntry{Opening{start.Position(), moves}, line}, err) {
				return
			}
		}
	}
}

func playedUnder(rules game.Rules, start game.State) bool {
	same, err := rules.SetUp(start.Position())
	return err == nil && same.Rules().Text() == start.Rules().Text()
}

func (BookReader) lines(text string) iter.Seq2[bookEntry, error] {
	return func(yield func(bookEntry, error) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			line, _, _ = strings.Cut(line, "#")
			// A position that was copied from a command line or a spreadsheet has quotes around it.
			words := strings.Fields(strings.Trim(strings.TrimSpace(line), `"'`))
			if len(words) > 0 && !yield(bookEntry{parseOpening(words), number}, nil) {
				return
			}
		}
	}
}

// parseOpening reads a position, moves, or a position and then "moves …". UGI's "position" command is such a line too.
func parseOpening(words []string) Opening {
	for _, optional := range []string{"position", "fen", "startpos"} {
		if len(words) > 0 && words[0] == optional {
			words = words[1:]
		}
	}
	if at := slices.Index(words, "moves"); at >= 0 {
		return Opening{Start: strings.Join(words[:at], " "), Moves: words[at+1:]}
	}
	if len(words) > 0 && strings.Contains(words[0], "/") {
		return Opening{Start: strings.Join(words, " ")}
	}
	return Opening{Moves: words}
}
