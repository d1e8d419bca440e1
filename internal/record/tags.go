package record

import "strings"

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

func cutQuote(text string) (rest string, ok bool) {
	for _, quote := range tagQuotes {
		if rest, ok = strings.CutPrefix(text, quote); ok {
			break
		}
	}
	return rest, ok
}

// cutTag reads a tag from the start of text. A quote ends the value only before the closing bracket, since many
// programs and all people forget to escape one.
func cutTag(text string) (name, value, rest string, ok bool) {
	text, ok = strings.CutPrefix(strings.TrimSpace(text), "[")
	text = strings.TrimSpace(text)
	if name = text[:nameLength(text)]; !ok || name == "" {
		return "", "", "", false
	}
	text, quoted := cutQuote(strings.TrimSpace(text[len(name):]))
	if !quoted {
		if !isKnownTag(name) {
			return "", "", "", false
		}
		value, rest, ok = strings.Cut(text, "]")
		return name, strings.TrimSpace(value), rest, ok
	}
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if after, closing := cutQuote(text[i:]); closing {
			if rest, ok = strings.CutPrefix(strings.TrimLeft(after, " \t"), "]"); ok {
				return name, unescapeTag.Replace(text[:i]), rest, true
			}
		}
	}
	// An unclosed tag takes its line, so that no line is searched twice.
	return name, strings.TrimSuffix(text, "]"), "", true
}
