package rulefile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quarrel/internal/text/textfile"
)

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// Write writes a form as a rule file that has no base. Equal forms give equal texts.
func Write(game, name string, keys Keys) string {
	var out strings.Builder
	WriteHeader(&out, keys.Format(), game, name)
	writeTable(&out, "", keys)
	return out.String()
}

// Format is the oldest format that has all that a form uses.
func (keys Keys) Format() int {
	format := 1
	for _, key := range keys.All() {
		if !key.isDefault() {
			format = max(format, key.since)
		}
		for _, choice := range key.Choices {
			if choice.Word == key.Value() {
				format = max(format, choice.Since)
			}
		}
	}
	return format
}

// WriteHeader writes the keys that File.Header reads.
func WriteHeader(out *strings.Builder, format int, game, name string) {
	fmt.Fprintf(out, "format = %d\ngame = %s\nname = %s\n", format, quote(game), quote(name))
}

// Renamed gives another name to a text that Write has made.
func Renamed(text, name string) string {
	lines := strings.SplitN(text, "\n", 4)
	lines[2] = "name = " + quote(name)
	return strings.Join(lines, "\n")
}

// writeTable writes a table's own keys before its sections, as TOML demands. The path is empty for the top level.
func writeTable(out *strings.Builder, path string, keys Keys) {
	needsHeading := path != ""
	for _, key := range keys {
		if !key.isWritten() {
			continue
		}
		if needsHeading {
			fmt.Fprintf(out, "\n[%s]\n", path)
			needsHeading = false
		}
		if key.comment != "" {
			fmt.Fprintf(out, "\n# %s\n", key.comment)
		}
		fmt.Fprintln(out, key.assignment())
	}
	for _, key := range keys {
		if key.Type != SectionType {
			continue
		}
		name := key.Name
		if !bareKey.MatchString(name) {
			name = quote(name)
		}
		writeTable(out, strings.TrimPrefix(path+"."+name, "."), key.Parts)
	}
}

// isWritten reports whether the key gets a line among its table's own keys.
func (k Key) isWritten() bool {
	if k.Optional || k.Type == GridType {
		return !k.isDefault()
	}
	return k.Type != SectionType
}

func (k Key) assignment() string {
	if k.Type != InlineType {
		return k.Name + " = " + valueText(k.Value())
	}
	parts := make([]string, len(k.Parts))
	for i, part := range k.Parts {
		parts[i] = part.assignment()
	}
	return k.Name + " = { " + strings.Join(parts, ", ") + " }"
}

// valueText writes a key's value as TOML.
func valueText(value any) string {
	switch value := value.(type) {
	case string:
		return quote(value)
	case float64:
		return strings.ToLower(strconv.FormatFloat(value, 'f', -1, 64)) // TOML has nan and inf in lower case.
	case Range:
		return fmt.Sprintf("[%d, %d]", value[0], value[1])
	case Grid:
		rows := strings.Split(value.String(), "\n")
		for i, row := range rows {
			rows[i] = escape(row)
		}
		return `"""` + "\n" + strings.Join(rows, "\n") + `"""`
	default:
		return fmt.Sprint(value)
	}
}

// String draws the grid from the top down, with a space between the tiles of a rank.
func (g Grid) String() string {
	var out strings.Builder
	for _, rank := range slices.Backward(g) {
		tiles := strings.Split(string(rank), "")
		fmt.Fprintln(&out, strings.Join(tiles, " "))
	}
	return out.String()
}

func quote(text string) string { return `"` + escape(text) + `"` }

// escape makes text safe inside a TOML string. It also escapes the characters that Parse would tidy away.
func escape(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r < ' ' || r == 0x7f || r > 0x7f && textfile.Tidy(string(r)) != string(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
