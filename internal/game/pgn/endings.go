package pgn

import (
	"regexp"
	"slices"
	"strings"

	"quarrel/internal/game"
)

const (
	resigns = "resigns"
	wins    = "wins"
	draws   = "draws"
)

var (
	winPhrase = regexp.MustCompile(
		`^(?:and |then )?(?:(\pL+) )?(?:(resigns?|resigned)|wins|won)(?: on time| by resignation)?$`)
	drawPhrase = regexp.MustCompile(`^drawn?(?: agreed| by agreement)?$`)
)

// markEnding makes one token of words such as "White resigns", if they are the only words of a line and follow its
// moves. opening is as for dropProse.
func markEnding(line []token, opening bool) []token {
	const longestPhrase = 5
	first, last := slices.IndexFunc(line, is(wordToken)), lastIndex(line, is(wordToken))
	if first < 0 || last-first >= longestPhrase || lastIndex(line, is(moveToken)) > first {
		return line
	}
	if opening && count(line, moveToken) == 0 {
		return line
	}
	words := game.Map(line[first:last+1], func(t token) string { return strings.Trim(t.text, "[]:!"+emphasis) })
	what, who := readEnding(strings.ToLower(strings.Join(words, " ")))
	if what == "" {
		return line
	}
	ending := token{kind: endingToken, line: line[first].line, text: what, value: who}
	ending.source = textOf(line[first : last+1])
	return slices.Replace(line, first, last+1, ending)
}

// readEnding says what happens in a phrase, and to whom. It gives nothing for a phrase that ends no game.
func readEnding(phrase string) (what, who string) {
	if drawPhrase.MatchString(phrase) {
		return draws, ""
	}
	found := winPhrase.FindStringSubmatch(phrase)
	if found == nil {
		return "", ""
	}
	who = found[1]
	if found[2] != "" {
		return resigns, who
	}
	// "This wins" is a remark on a move.
	if _, named := colorNamed(who); !named {
		return "", ""
	}
	return wins, who
}

func colorNamed(word string) (game.Color, bool) {
	for _, c := range game.Colors {
		if strings.EqualFold(word, c.String()) {
			return c, true
		}
	}
	return game.Black, false
}

// outcomeOf is what an ending says of a game. It is unfinished if the ending names a person and no color.
func outcomeOf(ending token, final game.State) game.Outcome {
	color, named := colorNamed(ending.value)
	switch {
	case ending.text == draws:
		return game.Outcome{Result: game.Drawn}
	case ending.text == wins:
		return game.Win(color, "")
	case ending.value == "":
		color = final.Turn()
	case !named:
		return game.Unfinished
	}
	return game.Win(color.Other(), color.String()+" resigned")
}
