package textfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"

	"quarrel/internal/fault"
)

// BadLine is the reason why one line cannot be read. The lines after it still can.
type BadLine string

func (b BadLine) Error() string { return string(b) }

// Kind is Invalid, since the fault is in the user's file.
func (BadLine) Kind() fault.Kind { return fault.Invalid }

const errMixed = BadLine("the line mixes UTF-8 with another encoding: save the file as UTF-8")

var errNotText = fault.Invalid.Errorf(
	"this is not plain text, or is UTF-16 without a byte-order mark: save it as UTF-8")

// lineEnds lists the ways to end a line, the longest first. The first comes of converting a file to CRLF twice.
var lineEnds = []string{"\r\r\n", "\r\n", "\r", "\n"}

// Lines yields the decoded and tidied lines of a stream. Each ends in "\n", except perhaps the last. It holds only one
// line in memory, of at most longest bytes. A BadLine stands in place of its line; any other error ends the stream.
func Lines(in io.Reader, longest int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		split := splitter{longest: longest}
		scanner := bufio.NewScanner(fromUTF16(in))
		scanner.Buffer(nil, split.bufferSize())
		scanner.Split(split.next)
		for scanner.Scan() {
			// Some tools pad a file with zero bytes. Zero bytes anywhere else mean that it is not text.
			line := bytes.TrimRight(scanner.Bytes(), "\x00")
			if bytes.IndexByte(line, 0) >= 0 || split.cutShort && len(line) == 0 {
				yield("", errNotText)
				return
			}
			if split.continued {
				continue
			}
			if !yield(split.text(line)) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield("", err)
		}
	}
}

// splitter cuts a stream into lines, and a line that is too long into pieces. Its flags describe the latest piece.
type splitter struct {
	longest   int
	ended     bool // a line end follows it
	cutShort  bool // its line goes on in the next piece
	continued bool // its line began in an earlier piece
	searched  int  // bytes of the next piece that are known to hold no line end
}

func (s *splitter) bufferSize() int { return s.longest + len(lineEnds[0]) }

// next is a bufio.SplitFunc.
func (s *splitter) next(data []byte, atEOF bool) (advance int, piece []byte, err error) {
	advance, piece = cutLine(data, s.searched, atEOF)
	// The last bytes may be the start of a line end.
	s.searched = max(len(data)-len(lineEnds[0]), 0)
	tooLong := advance == 0 && len(data) >= s.bufferSize()
	if tooLong {
		advance, piece = s.longest, data[:s.longest]
	}
	if advance > 0 {
		s.searched = 0
		s.continued = s.cutShort
		s.cutShort = tooLong
		s.ended = advance > len(piece)
	}
	return advance, piece, nil
}

// text decodes the first piece of a line.
func (s *splitter) text(piece []byte) (string, error) {
	if s.cutShort {
		return "", BadLine(fmt.Sprintf("a line is longer than the limit of %d KB", s.longest>>10))
	}
	line, err := decodeLine(piece)
	if err != nil {
		return "", err
	}
	if s.ended {
		line += "\n"
	}
	return Tidy(line), nil
}

// cutLine returns the first line of data without its end. It advances by 0 if it needs more data.
// It does not search the first bytes again, which would be slow for a long line that comes in small reads.
func cutLine(data []byte, searched int, atEOF bool) (advance int, line []byte) {
	further := bytes.IndexAny(data[searched:], "\r\n")
	if further < 0 {
		if atEOF && len(data) > 0 {
			return len(data), data
		}
		return 0, nil
	}
	length := searched + further
	rest := data[length:]
	if rest[0] == '\r' && len(rest) < len(lineEnds[0]) && !atEOF {
		return 0, nil
	}
	for _, end := range lineEnds {
		if bytes.HasPrefix(rest, []byte(end)) {
			advance = length + len(end)
			break
		}
	}
	return advance, data[:length]
}
