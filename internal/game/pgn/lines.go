package pgn

import "strings"

// inputLine is a line without its end, or why it cannot be read.
type inputLine struct {
	text string
	err  error
}

// lineQueue gives the lines of a stream, and lets its reader look ahead. The zero value has no lines.
type lineQueue struct {
	pull  func() (string, error, bool)
	ahead []inputLine
}

// peek returns a line that is still to come, where 0 is the next one.
func (q *lineQueue) peek(distance int) (line inputLine, ok bool) {
	if q.pull == nil {
		return line, false
	}
	for len(q.ahead) <= distance {
		text, err, ok := q.pull()
		if !ok {
			return line, false
		}
		q.ahead = append(q.ahead, inputLine{strings.TrimSuffix(text, "\n"), err})
	}
	return q.ahead[distance], true
}

func (q *lineQueue) take() (line inputLine, ok bool) {
	line, ok = q.peek(0)
	if ok {
		q.ahead = q.ahead[1:]
	}
	return line, ok
}
