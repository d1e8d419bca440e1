package pgn

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"quarrel/internal/game"
)

var (
	escapeTag = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	// Format 1 writes a line's end as \n, which PGN lacks.
	escapeTagOfFormat1 = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", " ", "\x00", "")
)

func (g Game) writeTags(text *strings.Builder, format int) {
	write := func(name, escaped string) { fmt.Fprintf(text, "[%s \"%s\"]\n", name, escaped) }
	// PGN wants its seven standard tags first, so the further parts of long values come after all tags.
	var further []Tag
	for _, tag := range g.allTags(format) {
		if format == 1 {
			write(tag.Name, escapeTagOfFormat1.Replace(tag.Value))
			continue
		}
		parts := splitTag(tag)
		write(tag.Name, escapeTag.Replace(parts[0].Value))
		further = append(further, parts[1:]...)
	}
	for _, part := range further {
		write(part.Name, escapeTag.Replace(part.Value))
	}
}

func (g Game) allTags(format int) []Tag {
	clean := func(value string) string {
		if format == 1 {
			return value
		}
		return strings.TrimSpace(plainText(value))
	}
	start := game.States(g.Final)[0]
	tags := game.Map(leadingTags, func(t Tag) Tag { return Tag{t.Name, cmp.Or(clean(g.Tag(t.Name)), t.Value)} })
	derived := []Tag{
		{"White", cmp.Or(clean(g.Players[g.Final.Seat(game.White)]), "?")},
		{"Black", cmp.Or(clean(g.Players[g.Final.Seat(game.Black)]), "?")},
		{"Result", results[g.Outcome.Result]},
		{"Variant", start.Rules().Game().Title()},
		{"SetUp", "1"},
		{"FEN", start.Position()},
		{"Termination", clean(g.Outcome.Reason)},
		{"QuarrelFormat", strconv.Itoa(format)},
		{"Rules", rulesValue(start.Rules(), format)},
	}
	for _, tag := range derived {
		if tag.Value != "" {
			tags = append(tags, tag)
		}
	}
	for _, tag := range g.Tags {
		if leadingIndex(tag.Name) < 0 && findTag(tags, tag.Name) == "" {
			tags = append(tags, Tag{tag.Name, clean(tag.Value)})
		}
	}
	return tags
}

// ruleLineEnd stands for the end of a line in the Rules tag.
const ruleLineEnd = "|"

// A rule file has this sign only within strings, where TOML has another way to write it.
var joinRuleLines = strings.NewReplacer(ruleLineEnd, `\u007C`, "\n", ruleLineEnd, "\u0085", `\u0085`)

// rulesValue is the value of the Rules tag, which the standard rules do without.
func rulesValue(rules game.Rules, format int) string {
	if game.BuiltInID(rules) == game.Standard {
		// Format 1 loses the name of a copy of the standard rules.
		standard, err := game.BuiltInRules(rules.Game(), game.Standard)
		if format == 1 || err == nil && standard.Name() == rules.Name() {
			return ""
		}
	}
	if format == 1 {
		return rules.Text()
	}
	// The control characters that this spells out are also within strings.
	return plainText(joinRuleLines.Replace(rules.Text()))
}
