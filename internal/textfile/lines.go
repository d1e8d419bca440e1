package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Lines is Decode for a stream: it yields tidy lines without their ends. An error is the last thing that it yields.
func Lines(in io.Reader, longest int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		buffered := bufio.NewReader(in)
		first, _ := buffered.Peek(2) // A failed read fails again below.
		var decoded io.Reader = buffered
		if wide := detectUTF16(first); wide != nil {
			decoded = wide.NewDecoder().Reader(buffered)
		}
		scanner := bufio.NewScanner(decoded)
		scanner.Buffer(nil, longest)
		scanner.Split(splitLine)
		for scanner.Scan() {
			line := bytes.TrimRight(scanner.Bytes(), "\x00")
			if bytes.IndexByte(line, 0) >= 0 {
				yield("", errNotText)
				return
			}
			// Line by line, since a collection may be pieced together from files of both kinds.
			if !utf8.Valid(line) {
				line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // Every byte has a meaning.
			}
			if !yield(Tidy(string(line)), nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield("", fmt.Errorf("a line is longer than the limit of %d KB", longest>>10))
		} else if err != nil {
			yield("", err)
		}
	}
}

// splitLine is a bufio.SplitFunc that knows the line ends of Tidy.
func splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	switch {
	case end < 0 && atEOF && len(data) > 0:
		return len(data), data, nil
	case end < 0, !atEOF && data[end] == '\r' && len(data) < end+3:
		return 0, nil, nil
	case bytes.HasPrefix(data[end:], []byte("\r\r\n")):
		return end + 3, data[:end], nil
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	default:
		return end + 1, data[:end], nil
	}
}
