package pgn

import (
	"cmp"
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

func isKnownTag(name string) bool { return isDerived(name) || leadingIndex(name) >= 0 }

var unescapeTag = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n")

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

// cutTag reads a tag from the start of text. If lax is set, a tag that PGN knows may lack its quotes.
func cutTag(text string, lax bool) (name, value, rest string, ok bool) {
	text, ok = strings.CutPrefix(skipSpace(text), "[")
	if !ok {
		return "", "", "", false
	}
	text = skipSpace(text)
	name = text[:nameLength(text)]
	text = skipSpace(text[len(name):])
	inside, quoted := cutQuote(text, tagQuotes)
	if name == "" || !quoted {
		if !lax || !isKnownTag(name) {
			return "", "", "", false
		}
		value, rest, ok = strings.Cut(text, "]")
		return name, strings.TrimSpace(value), rest, ok
	}
	if text[0] == '"' {
		value, rest, ok = cutValue(inside, tagQuotes[:1])
		if ok {
			return name, value, rest, true
		}
	}
	// A tag that is not closed properly takes the rest of its line. Otherwise a line of many such tags would be
	// searched again for each of them.
	value, rest, ok = cutValue(inside, tagQuotes)
	if !ok || text[0] == '"' {
		return name, cmp.Or(value, strings.TrimSuffix(inside, "]")), "", true
	}
	return name, value, rest, true
}

// cutValue ends a value only at a quote before a closing bracket, since people do not escape the others.
func cutValue(text string, quotes []string) (value, rest string, ok bool) {
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if after, closing := cutQuote(text[i:], quotes); closing {
			rest, ok = strings.CutPrefix(skipSpace(after), "]")
			if ok {
				return unescapeTag.Replace(text[:i]), rest, true
			}
		}
	}
	return "", "", false
}

func skipSpace(text string) string { return strings.TrimLeft(text, " \t") }
