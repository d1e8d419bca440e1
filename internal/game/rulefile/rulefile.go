// Package rulefile reads the TOML of a rule file, and knows the line of every key so that errors can name it.
package rulefile

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"quarrel/internal/fault"
	"quarrel/internal/text/spelling"
	"quarrel/internal/text/textfile"
)

const (
	// Format is the newest version of the file format.
	Format = 1
	// MaxSize is the size in bytes of the largest rule file.
	MaxSize = 256 << 10

	maxNameLength = 80
)

// fence is the line that opens or closes code copied from a forum.
var fence = regexp.MustCompile("(?m)^```\\w*[ \t]*$")

// Error is a fault at one place of a rule file.
type Error struct {
	Line  int    // 0 where the file does not mention the key
	Key   string // dotted; empty for a fault of syntax
	Cause string
}

// Kind is always fault.Invalid.
func (*Error) Kind() fault.Kind { return fault.Invalid }

func (e *Error) Error() string {
	text := e.Cause
	if e.Key != "" {
		text = fmt.Sprintf("%.100s: %s", e.Key, text)
	}
	if e.Line > 0 {
		text = fmt.Sprintf("line %d: %s", e.Line, text)
	}
	return text
}

// File is a parsed rule file. It remembers the first fault that is reported on any of its tables.
type File struct {
	Table
	places map[string]place
	err    error
}

// Parse checks the syntax of a rule file and its format version.
func Parse(text string) (*File, error) {
	if len(text) > MaxSize {
		return nil, &Error{Cause: fmt.Sprintf("the rule file is larger than the limit of %d KB", MaxSize>>10)}
	}
	text = fence.ReplaceAllString(textfile.Tidy(text), "")
	var values map[string]any
	if err := toml.Unmarshal([]byte(text), &values); err != nil {
		return nil, syntaxError(text, err)
	}
	file := &File{places: locateKeys(text)}
	file.Table = Table{file: file, values: values}
	format := Format
	file.Int("format", &format, 1, 1<<30)
	if format > Format {
		file.Fail("format", "this file has format %d, and this Quarrel reads up to %d: it needs a newer Quarrel", format, Format)
	}
	return file, file.err
}

// Err returns the first fault reported.
func (f *File) Err() error { return f.err }

// Header reads the keys that every game's files share. The name is "Custom" where the file has none.
func (f *File) Header(game string, gameKeys ...string) (name string) {
	var named string
	if f.String("game", &named) && !strings.EqualFold(strings.TrimSpace(named), game) {
		f.Fail("game", "is %s, so these are not rules for %s", spelling.Quote(named), game)
	}
	f.Allow(append([]string{"format", "game", "name", "base"}, gameKeys...)...)
	if !f.Has("game") {
		f.Fail("game", "missing: write game = %q", game)
	}
	f.String("name", &name)
	name = strings.Join(strings.Fields(name), " ")
	if len([]rune(name)) > maxNameLength {
		f.Fail("name", "longer than the limit of %d characters", maxNameLength)
	}
	if name == "" {
		return "Custom"
	}
	return name
}

// WriteHeader writes the keys that Header reads.
func WriteHeader(out *strings.Builder, game, name string) {
	fmt.Fprintf(out, "format = %d\ngame = %s\nname = %s\n", Format, Quote(game), Quote(name))
}

// Quote writes text as a TOML string.
func Quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r < ' ' || r == 0x7f || textfile.Tidy(string(r)) != string(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
