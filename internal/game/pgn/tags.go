package pgn

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"quarrel/internal/game"
)

// leadingTags open every record, with these values for what is unknown.
var leadingTags = []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "-"}}

// derivedTags follow from the game itself.
var derivedTags = []string{
	"White", "Black", "Result", "Variant", "SetUp", "FEN", "Termination", "QuarrelFormat", "Rules",
}

func isDerived(name string) bool {
	return slices.ContainsFunc(derivedTags, func(derived string) bool { return strings.EqualFold(derived, name) })
}

func leadingIndex(name string) int { return tagIndex(leadingTags, name) }

func isKnownTag(name string) bool { return isDerived(name) || leadingIndex(name) >= 0 }

func tagIndex(tags []Tag, name string) int {
	return slices.IndexFunc(tags, func(t Tag) bool { return strings.EqualFold(t.Name, name) })
}

func findTag(tags []Tag, name string) string {
	if i := tagIndex(tags, name); i >= 0 {
		return tags[i].Value
	}
	return ""
}

// Date writes a day as the value of a Date tag.
func Date(day time.Time) string { return day.Format("2006.01.02") }

// TimeControl writes a clock at the start of a game as the value of a TimeControl tag, such as 300+2.
func TimeControl(clock game.Clock) string {
	seconds := func(d time.Duration) string { return strconv.FormatFloat(float64(d)/float64(time.Second), 'f', -1, 64) }
	if clock.Increment == 0 {
		return seconds(clock.Left)
	}
	return seconds(clock.Left) + "+" + seconds(clock.Increment)
}

// A value that is too long for one line goes on in tags such as Rules_2of3 and Rules_3of3. Their names let the reader
// put them in order and notice a missing one, even after another program has sorted the tags.
var partName = regexp.MustCompile(`^(\w+)_([1-9]\d{0,4})of([1-9]\d{0,4})$`)

func nameOfPart(name string, number, count int) string {
	return fmt.Sprintf("%s_%dof%d", name, number, count)
}

// splitTag returns the parts in which a tag is written. Each fits on a line once it is escaped.
func splitTag(tag Tag) []Tag {
	// Only a name that release 1 stored can be longer than the limit.
	room := maxLine - len(`[ ""]`) - min(len(tag.Name), MaxTagName)
	first, rest := cutToFit(tag.Value, room)
	parts := []Tag{{tag.Name, first}}
	for rest != "" {
		var value string
		value, rest = cutToFit(rest, room-len("_99999of99999"))
		parts = append(parts, Tag{Value: value})
	}
	for i := 1; i < len(parts); i++ {
		parts[i].Name = nameOfPart(tag.Name, i+1, len(parts))
	}
	return parts
}

// cutToFit cuts off as much as takes room bytes when it is escaped. It cuts after a rule file's line if one is near.
func cutToFit(value string, room int) (part, rest string) {
	for i, r := range value {
		room -= utf8.RuneLen(r)
		if r == '"' || r == '\\' {
			room--
		}
		if room >= 0 {
			continue
		}
		if lineEnd := strings.LastIndex(value[:i], ruleLineEnd); lineEnd > i/2 {
			i = lineEnd + len(ruleLineEnd)
		}
		return value[:i], value[i:]
	}
	return value, ""
}
