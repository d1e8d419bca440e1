package pgn

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"quarrel/internal/text/spelling"
)

// rawTags is the tags of one game, as they were written.
type rawTags struct {
	tags  []Tag
	lines []int            // of the tags
	parts map[string]token // the further parts of long values, by their names in lower case
}

func (r *rawTags) tag(name string) string { return strings.TrimSpace(findTag(r.tags, name)) }

func (r *rawTags) tagFault(name string, reason error) *Fault {
	return &Fault{Line: r.lines[tagIndex(r.tags, name)], Reason: fmt.Errorf("the %s tag: %w", name, reason)}
}

func (r *rawTags) addTag(t token) error {
	name, i := t.text, tagIndex(r.tags, t.text)
	switch {
	case strings.Contains(name, "_") && partName.MatchString(name):
		if r.parts == nil {
			r.parts = map[string]token{}
		}
		r.parts[strings.ToLower(name)] = t
	case len(name) > MaxTagName:
		return errLongTagName
	case i < 0 && len(r.tags) == MaxTags+len(leadingTags)+len(derivedTags):
		return errTooManyTags
	case i < 0:
		r.tags = append(r.tags, Tag{name, t.value})
		r.lines = append(r.lines, t.line)
	case r.tags[i].Value == t.value:
	case isDerived(name):
		return fmt.Errorf("the %s tag is given twice, as %s and as %s: keep one",
			name, spelling.Quote(r.tags[i].Value), spelling.Quote(t.value))
	default:
		r.tags[i].Value += ", " + t.value
	}
	return nil
}

// decodeTags undoes the escapes, and joins each long value. It has to wait for the last tag, which may be the format.
func (r *rawTags) decodeTags() *Fault {
	isFormat1 := r.tag("QuarrelFormat") == "1"
	for i, tag := range r.tags {
		r.tags[i].Value = unescape(tag.Value, isFormat1 || strings.EqualFold(tag.Name, "Rules"))
	}
	inOrder := slices.SortedFunc(maps.Values(r.parts), func(a, b token) int { return a.line - b.line })
	for _, part := range inOrder {
		if failure := r.joinParts(part); failure != nil {
			return failure
		}
	}
	return nil
}

// joinParts joins the value to which a part belongs, unless that is done already.
func (r *rawTags) joinParts(some token) *Fault {
	if _, unused := r.parts[strings.ToLower(some.text)]; !unused {
		return nil
	}
	fields := partName.FindStringSubmatch(some.text)
	name := fields[1]
	count, _ := strconv.Atoi(fields[3]) // The pattern allows only digits.
	lacks := func(missing string) *Fault {
		return &Fault{Line: some.line, Reason: fmt.Errorf("the tag %s is one part of a long value, and %s is missing",
			spelling.Quote(some.text), spelling.Quote(missing))}
	}
	i := tagIndex(r.tags, name)
	if i < 0 {
		return lacks(name)
	}
	values := []string{r.tags[i].Value}
	for number := 2; number <= count; number++ {
		key := strings.ToLower(nameOfPart(name, number, count))
		part, found := r.parts[key]
		if !found {
			return lacks(nameOfPart(name, number, count))
		}
		values = append(values, unescape(part.value, false))
		delete(r.parts, key)
	}
	if _, unused := r.parts[strings.ToLower(some.text)]; unused {
		reason := fmt.Errorf("%s cannot name a tag", spelling.Quote(some.text))
		return &Fault{Line: some.line, Reason: reason}
	}
	r.tags[i].Value = strings.Join(values, "")
	return nil
}
