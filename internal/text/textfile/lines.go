package textfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"quarrel/internal/fault"
)

// ErrLongLine stands in place of a line that is skipped.
var ErrLongLine = fault.Invalid.Errorf("a line is longer than the limit")

// Lines is Decode for a stream: it yields tidy lines without their ends. It ends at any error but ErrLongLine.
func Lines(in io.Reader, longest int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		buffered := bufio.NewReader(in)
		first, _ := buffered.Peek(2) // A failed read fails again below.
		var decoded io.Reader = buffered
		if wide := detectUTF16(first); wide != nil {
			decoded = wide.NewDecoder().Reader(buffered)
		}
		scanner := bufio.NewScanner(decoded)
		scanner.Buffer(nil, longest+len("\r\r\n"))
		var broken, skipping bool // the piece is not its line's last; nor was the one before
		scanner.Split(func(data []byte, atEOF bool) (advance int, line []byte, err error) {
			advance, line = splitLine(data, atEOF)
			if broken = advance == 0 && len(data) >= longest+len("\r\r\n"); broken {
				return longest, data[:longest], nil
			}
			return advance, line, nil
		})
		for ; scanner.Scan(); skipping = broken {
			line := bytes.TrimRight(scanner.Bytes(), "\x00")
			if bytes.IndexByte(line, 0) >= 0 || broken && len(line) == 0 {
				yield("", errNotText)
				return
			}
			if broken && !skipping && !yield("", fmt.Errorf("%w of %d KB", ErrLongLine, longest>>10)) {
				return
			}
			if broken || skipping {
				continue
			}
			// Line by line, since a collection may be pieced together from files of both kinds.
			if !utf8.Valid(line) {
				line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // Every byte has a meaning.
			}
			if !yield(Tidy(string(line)), nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield("", err)
		}
	}
}

// splitLine knows the line ends of Tidy. It advances by 0 if it needs more data.
func splitLine(data []byte, atEOF bool) (advance int, line []byte) {
	end := bytes.IndexAny(data, "\r\n")
	switch {
	case end < 0 && atEOF && len(data) > 0:
		return len(data), data
	case end < 0, !atEOF && data[end] == '\r' && len(data) < end+3:
		return 0, nil
	case bytes.HasPrefix(data[end:], []byte("\r\r\n")):
		return end + 3, data[:end]
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end]
	default:
		return end + 1, data[:end]
	}
}
