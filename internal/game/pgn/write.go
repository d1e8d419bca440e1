package pgn

import (
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/text/terminal"
	"quarrel/internal/text/textfile"
)

const (
	lineWidth = 80
	// maxLine is PGN's limit of 255, less the line's end. It counts bytes, so it holds in characters too.
	maxLine = 254
	// maxWord leaves room on a word's line for the brackets of the deepest variation.
	maxWord = maxLine - MaxNesting - len(" ({}{")
)

var results = map[game.Result]string{
	game.Ongoing: "*", game.WhiteWon: "1-0", game.BlackWon: "0-1", game.Drawn: "1/2-1/2",
}

// CheckFormat refuses a format that cannot be written.
func CheckFormat(format int) error {
	if format < 1 || format > Format {
		return fault.Invalid.Errorf("the format must be from 1 to %d", Format)
	}
	return nil
}

// Write writes the game as PGN, and a blank line after it.
func (g Game) Write(out io.Writer) error { return g.WriteFormat(out, Format) }

// WriteFormat is Write in a format that CheckFormat accepts. Format 1 is byte for byte what release 1 wrote.
func (g Game) WriteFormat(out io.Writer, format int) error {
	var text strings.Builder
	g.writeTags(&text, format)
	moves := moveWriter{format: format}
	moves.addComment(g.Intro)
	moves.addLine(g.Moves, 0)
	moves.words = append(moves.words, results[g.Outcome.Result])
	wrap(&text, moves.words)
	_, err := io.WriteString(out, text.String()+"\n\n")
	return err
}

// commentBreak ends a line in the middle of a comment's word. The reader joins the two comments without a space.
const commentBreak = "}{"

// wrap writes words in lines, after a blank one.
func wrap(text *strings.Builder, words []string) {
	column := lineWidth
	for _, word := range words {
		separator := " "
		column += 1 + len(word)
		if column > lineWidth {
			separator, column = "\n", len(word)
			// At the start of a line, other programs would take these for a tag, or for a line to skip.
			if word[0] == '[' || word[0] == '%' {
				separator, column = "\n ", 1+len(word)
			}
		}
		text.WriteString(separator + word)
		if strings.HasSuffix(word, commentBreak) {
			column = lineWidth
		}
	}
}

// moveWriter turns moves and their notes into the words between which a line may end.
type moveWriter struct {
	format int
	words  []string
}

// A comment has no way to escape its closing brace.
var withoutBraces = strings.NewReplacer("}", ")", "{", "(")

// plainText is text without what PGN cannot hold: control characters, and the invisible ones that reading drops.
func plainText(text string) string { return terminal.Line(textfile.Tidy(withoutNUL(text))) }

func withoutNUL(text string) string { return strings.ReplaceAll(text, "\x00", "") }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Essence is the part of a name, a tag's value or a comment that is the same after it has been written in any format
// and read again.
func Essence(text string) string {
	if text == "" {
		return ""
	}
	return strings.Join(strings.Fields(withoutBraces.Replace(plainText(text))), "")
}

// addComment reports whether there was anything to add.
func (w *moveWriter) addComment(comment string) bool {
	if comment == "" {
		return false
	}
	comment = withoutBraces.Replace(comment)
	first := len(w.words)
	if w.format > 1 {
		w.addCommentText(oneLine(plainText(comment)))
	} else if whole := oneLine(comment); whole != "" {
		w.words = append(w.words, withoutNUL(whole))
	}
	return w.enclose(first, "{", "}")
}

// shortComment is the length up to which a comment stays on one line, where scripts look for a move's score and time.
const shortComment = 32

func (w *moveWriter) addCommentText(text string) {
	if text != "" && len(text) <= shortComment {
		w.words = append(w.words, text)
		return
	}
	for word := range strings.FieldsSeq(text) {
		w.addCommentWord(word)
	}
}

func (w *moveWriter) addCommentWord(word string) {
	for len(word) > maxWord {
		end := maxWord
		for !utf8.RuneStart(word[end]) {
			end--
		}
		w.words = append(w.words, word[:end]+commentBreak)
		word = word[end:]
	}
	w.words = append(w.words, word)
}

// enclose puts brackets around the words from first on, and reports whether there are any.
func (w *moveWriter) enclose(first int, opening, closing string) bool {
	if first == len(w.words) {
		return false
	}
	w.words[first] = opening + w.words[first]
	w.words[len(w.words)-1] += closing
	return true
}

func (w *moveWriter) addLine(moves []Move, firstPly int) {
	// The second move of a pair has a number only where something parts it from the first.
	parted := true
	for i, m := range moves {
		ply, number := firstPly+i, ""
		prefaced := w.addComment(m.Preface)
		if ply%2 == 0 {
			number = strconv.Itoa(ply/2+1) + ". "
		} else if parted || prefaced && w.format > 1 {
			number = strconv.Itoa(ply/2+1) + "... "
		}
		w.words = append(w.words, number+m.Move)
		for _, glyph := range m.Glyphs {
			w.words = append(w.words, "$"+strconv.Itoa(glyph))
		}
		commented := w.addComment(m.Comment)
		parted = commented && w.format > 1 || w.format == 1 && len(m.Variations) > 0
		for _, variation := range m.Variations {
			first := len(w.words)
			w.addLine(variation, ply)
			parted = w.enclose(first, "(", ")") || parted
		}
	}
}
