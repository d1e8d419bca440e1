// Package rulefile reads and writes rule files, which are TOML.
//
// A game keeps a rule set's values in the fields of a struct, its form, and declares each key once, as a [Key] that
// points to its field. Everything else works from that list of [Keys]:
//
//   - [File.Read] fills the form from a file, and names the line of any fault.
//   - [Write] writes the form as a file.
//   - [Keys.All] and [Keys.Set] let code list and change the keys without knowing the game.
//   - The rule editors on the page show a field for each key, from the generated web/src/api/ruleKeys.ts.
package rulefile

import (
	"errors"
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
	Format = 2
	// MaxSize is the size in bytes of the largest rule file.
	MaxSize = 256 << 10
	// MaxKeys is the most keys that a file may have, where each part of a dotted key counts as one. There is a limit
	// because the TOML decoder's time grows with the square of the keys. No valid file has a third as many.
	MaxKeys = 5000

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
	err error
}

// Parse checks the syntax of a rule file and its format version.
func Parse(text string) (*File, error) {
	if len(text) > MaxSize {
		return nil, &Error{Cause: fmt.Sprintf("the rule file is larger than the limit of %d KB", MaxSize>>10)}
	}
	file, err := decode(fence.ReplaceAllString(textfile.Tidy(text), ""))
	if err != nil {
		return nil, err
	}
	format, _ := file.wholeNumber("format", 1, 1<<30)
	if format > Format {
		const newer = "this file has format %d, and this Quarrel reads up to %d: it needs a newer Quarrel"
		file.Fail("format", newer, format, Format)
	}
	return file, file.err
}

// decode is the one way into the TOML decoder, so that nothing gets past the limit of keys.
func decode(text string) (*File, error) {
	top, err := locateKeys(text)
	if err != nil {
		return nil, err
	}
	values := map[string]any{}
	if err := toml.Unmarshal([]byte(text), &values); err != nil {
		return nil, syntaxError(text, err)
	}
	file := new(File)
	file.Table = Table{file: file, place: top, values: values}
	return file, nil
}

// Err returns the first fault reported.
func (f *File) Err() error { return f.err }

// Header reads the keys that every game's files share, and refuses any top-level key but those and the game's own.
// It returns the rule set's name, which is "Custom" where the file has none.
func (f *File) Header(game string, keys Keys) string {
	named, ok := f.text("game")
	if ok && !strings.EqualFold(strings.TrimSpace(named), game) {
		f.Fail("game", "is %s, so these are not rules for %s", spelling.Quote(named), game)
	}
	f.Allow(append([]string{"format", "game", "name", "base"}, keys.Names()...))
	if !f.Has("game") {
		f.Fail("game", "missing: write game = %q", game)
	}
	name, _ := f.words("name")
	if len([]rune(name)) > maxNameLength {
		f.Fail("name", "longer than the limit of %d characters", maxNameLength)
	}
	if name == "" {
		return "Custom"
	}
	return name
}

// Read sets each field whose key the file names. The others keep their values, which is how a file changes its base.
func (f *File) Read(keys Keys) { f.read(keys) }

// Check turns the text that Write made of a form into a rule set, with the game's own reader and no base. So a form
// is valid just when a file would be, and every rule set can be stored and read back. A fault has its key but no line,
// because nobody has seen the text.
func Check[RuleSet any](text string, read func(file *File, base *RuleSet) (*RuleSet, error)) (*RuleSet, error) {
	var rules *RuleSet
	file, err := Parse(text)
	if err == nil {
		rules, err = read(file, nil)
	}
	if wrong, ok := errors.AsType[*Error](err); ok {
		wrong.Line = 0
	}
	return rules, err
}
