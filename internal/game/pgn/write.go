package pgn

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"quarrel/internal/game"
)

const lineWidth = 80

var results = map[game.Result]string{
	game.Ongoing: "*", game.WhiteWon: "1-0", game.BlackWon: "0-1", game.Drawn: "1/2-1/2",
}

// leadingTags open every record, with these values for what is unknown.
var leadingTags = []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "-"}}

// derivedTags follow from the game itself.
var derivedTags = []string{
	"White", "Black", "Result", "Variant", "SetUp", "FEN", "Termination", "QuarrelFormat", "Rules",
}

func isDerived(name string) bool {
	return slices.ContainsFunc(derivedTags, func(derived string) bool { return strings.EqualFold(derived, name) })
}

func leadingIndex(name string) int {
	return slices.IndexFunc(leadingTags, func(t Tag) bool { return strings.EqualFold(t.Name, name) })
}

// A tag is one line, so a rule file's line ends are written as \n, beside PGN's own two escapes.
var escapeTag = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", " ", "\x00", "")

// A comment has no way to escape its closing brace.
var escapeComment = strings.NewReplacer("}", ")", "{", "(", "\x00", "")

// Write writes the game as PGN, and a blank line after it.
func (g Game) Write(out io.Writer) error {
	var text strings.Builder
	for _, tag := range g.allTags() {
		fmt.Fprintf(&text, "[%s \"%s\"]\n", tag.Name, escapeTag.Replace(tag.Value))
	}
	words := appendComment(nil, g.Intro)
	words = appendLine(words, g.Moves, 0)
	words = append(words, results[g.Outcome.Result])
	// Starting on a full line puts the blank line between the tags and the moves.
	column := lineWidth
	for _, word := range words {
		separator := " "
		column += 1 + len(word)
		if column > lineWidth {
			separator, column = "\n", len(word)
		}
		text.WriteString(separator + word)
	}
	_, err := io.WriteString(out, text.String()+"\n\n")
	return err
}

func appendComment(words []string, comment string) []string {
	comment = oneLine(comment)
	if comment == "" {
		return words
	}
	return append(words, "{"+escapeComment.Replace(comment)+"}")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func appendLine(words []string, moves []Move, firstPly int) []string {
	for i, m := range moves {
		ply, number := firstPly+i, ""
		if ply%2 == 0 {
			number = strconv.Itoa(ply/2+1) + ". "
		} else if i == 0 || len(moves[i-1].Variations) > 0 {
			number = strconv.Itoa(ply/2+1) + "... "
		}
		words = appendComment(words, m.Preface)
		words = append(words, number+m.Move)
		for _, glyph := range m.Glyphs {
			words = append(words, "$"+strconv.Itoa(glyph))
		}
		words = appendComment(words, m.Comment)
		for _, variation := range m.Variations {
			if first := len(words); len(variation) > 0 {
				words = appendLine(words, variation, ply)
				words[first] = "(" + words[first]
				words[len(words)-1] += ")"
			}
		}
	}
	return words
}

func (g Game) allTags() []Tag {
	start := game.States(g.Final)[0]
	rules, ruleFile := start.Rules(), ""
	if game.BuiltInID(rules) != game.Standard {
		ruleFile = rules.Text()
	}
	tags := game.Map(leadingTags, func(t Tag) Tag { return Tag{t.Name, cmp.Or(g.Tag(t.Name), t.Value)} })
	derived := []Tag{
		{"White", cmp.Or(g.Players[g.Final.Seat(game.White)], "?")},
		{"Black", cmp.Or(g.Players[g.Final.Seat(game.Black)], "?")},
		{"Result", results[g.Outcome.Result]},
		{"Variant", rules.Game().Title()},
		{"SetUp", "1"},
		{"FEN", start.Position()},
		{"Termination", g.Outcome.Reason},
		{"QuarrelFormat", strconv.Itoa(Format)},
		{"Rules", ruleFile},
	}
	for _, tag := range derived {
		if tag.Value != "" {
			tags = append(tags, tag)
		}
	}
	for _, tag := range g.Tags {
		if leadingIndex(tag.Name) < 0 && findTag(tags, tag.Name) == "" {
			tags = append(tags, tag)
		}
	}
	return tags
}
