package ugi

import (
	"bytes"
	"io"
)

// WithLineFeeds turns each line end of a text into one line feed. UGI builds on UCI, whose lines may end in a carriage
// return, a line feed or both. A carriage return ends its line at once, since nothing may follow it for a long time.
func WithLineFeeds(text io.Reader) io.Reader { return &lineFeeds{text: text} }

type lineFeeds struct {
	text        io.Reader
	afterReturn bool
}

func (l *lineFeeds) Read(buffer []byte) (int, error) {
	read, err := l.text.Read(buffer)
	// Most programs send no carriage returns, and a position can be long.
	if !l.afterReturn && bytes.IndexByte(buffer[:read], '\r') < 0 {
		return read, err
	}
	kept := buffer[:0]
	for _, b := range buffer[:read] {
		switch {
		case b == '\r':
			kept = append(kept, '\n')
		case b != '\n' || !l.afterReturn:
			kept = append(kept, b)
		}
		l.afterReturn = b == '\r'
	}
	return len(kept), err
}
