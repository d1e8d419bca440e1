package pgn

import (
	"strings"
)

// nameLength is the length of the tag's name with which text opens.
func nameLength(text string) int {
	end := strings.IndexFunc(text, func(r rune) bool {
		return r != '_' && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	})
	if end < 0 {
		return len(text)
	}
	return end
}

func skipSpace(text string) string { return strings.TrimLeft(text, " \t") }

// Word processors curl quotes.
var tagQuotes = []string{`"`, "“", "”", "„", "'"}

func cutQuote(text string, quotes []string) (rest string, ok bool) {
	for _, quote := range quotes {
		if after, found := strings.CutPrefix(text, quote); found {
			return after, true
		}
	}
	return text, false
}

// cutTagName reads a bracket and a name from the start of text. The name is empty if they are not there.
func cutTagName(text string) (name, rest string) {
	text, bracketed := strings.CutPrefix(skipSpace(text), "[")
	if !bracketed {
		return "", ""
	}
	text = skipSpace(text)
	length := nameLength(text)
	return text[:length], skipSpace(text[length:])
}

// opensWithTag reports whether text opens with a bracket, a name and a quote.
func opensWithTag(text string) bool {
	name, rest := cutTagName(text)
	_, quoted := cutQuote(rest, tagQuotes)
	return name != "" && quoted
}

// cutValue reads a value in quotes, and the bracket after it. It leaves the value's escapes as they are.
// If nothing closes the value, it takes all of the text.
func cutValue(text string) (value, rest string, closed bool) {
	inside, _ := cutQuote(text, tagQuotes)
	if text[0] != '"' {
		return cutLooseValue(inside, tagQuotes)
	}
	if value, rest, closed := cutStandardValue(inside); closed {
		return value, rest, true
	}
	if value, rest, closed := cutLooseValue(inside, tagQuotes[:1]); closed {
		return value, rest, true
	}
	// This takes the rest of the line. Otherwise a line of many such tags would be searched again for each of them.
	value, _, closed = cutLooseValue(inside, tagQuotes)
	return value, "", closed
}

// cutStandardValue ends a value at the first quote that is not escaped.
func cutStandardValue(text string) (value, rest string, closed bool) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			rest, closed = strings.CutPrefix(skipSpace(text[i+1:]), "]")
			return text[:i], rest, closed
		}
	}
	return "", "", false
}

// cutLooseValue ends a value at the first quote before a closing bracket, since people escape nothing.
func cutLooseValue(text string, quotes []string) (value, rest string, closed bool) {
	for i := range len(text) {
		if after, isQuote := cutQuote(text[i:], quotes); isQuote {
			if rest, closed := strings.CutPrefix(skipSpace(after), "]"); closed {
				return text[:i], rest, true
			}
		}
	}
	return strings.TrimSuffix(text, "]"), "", false
}

var unescapeTag = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n")

// unescape undoes PGN's two escapes, and format 1's \n if lineEnds is set. A value with any other backslash, such as
// D:\new\club, was written without escapes, and stays as it is.
func unescape(value string, lineEnds bool) string {
	rest := value
	for {
		_, after, found := strings.Cut(rest, `\`)
		switch {
		case !found && len(rest) == len(value):
			return value
		case !found:
			return unescapeTag.Replace(value)
		case after == "" || after[0] != '\\' && after[0] != '"' && (after[0] != 'n' || !lineEnds):
			return value
		}
		rest = after[1:]
	}
}
