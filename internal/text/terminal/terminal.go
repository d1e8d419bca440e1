// Package terminal keeps users' text from steering a terminal.
package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Line makes text safe to print within one line. Line breaks and tabs become spaces, and any other control character
// is spelled out, such as \u001b. That spelling also means the same in a string of JSON or TOML.
func Line(text string) string {
	return escape(text, func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	})
}

// escape spells out control characters, except those for which replace gives a space, a tab or a line break.
func escape(text string, replace func(control rune) rune) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	var out strings.Builder
	// A byte that is not UTF-8 comes out of this loop as the replacement character.
	for _, r := range text {
		if !unicode.IsControl(r) {
			out.WriteRune(r)
		} else if layout := replace(r); strings.ContainsRune(" \t\n", layout) {
			out.WriteRune(layout)
		} else {
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

// Writer spells out every control character but line breaks and tabs, as Line does. It is safe for concurrent use.
type Writer struct {
	out io.Writer

	mu      sync.Mutex
	partial []byte // the start of a character whose end comes with the next write
}

// NewWriter returns a Writer that writes to out.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

func (w *Writer) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	text := string(w.partial) + string(data)
	whole := len(text)
	for i := len(text) - 1; i >= 0 && i > len(text)-utf8.UTFMax; i-- {
		if !utf8.FullRuneInString(text[i:]) {
			whole = i
		}
	}
	w.partial = []byte(text[whole:])
	if _, err := io.WriteString(w.out, escape(text[:whole], func(r rune) rune { return r })); err != nil {
		return 0, err
	}
	return len(data), nil
}

// Unguarded returns the writer below a Writer, and any other writer itself.
// It is for files, which must stay as they are, and for escapes that the program means to send.
func Unguarded(out io.Writer) io.Writer {
	if w, guarded := out.(*Writer); guarded {
		return w.out
	}
	return out
}
