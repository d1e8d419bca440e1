package rulefile

import (
	"errors"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"quarrel/internal/text/spelling"
)

// typos are common mistakes for which the TOML parser's own message does not say what to do.
var typos = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`^[^#]*[“”‘’]`), `curly quotes are not allowed: use straight ones (")`},
	{regexp.MustCompile(`=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o|on|off)\b`), "write true or false, in lower case"},
	{regexp.MustCompile(`^\s*\w+\s*=\s*-?\d+,\d`), "write a decimal point, not a comma"},
	{regexp.MustCompile(`^\s*\w+\s*:`), `write "=" between a key and its value, not ":"`},
	{regexp.MustCompile(`^\s*(//|;)`), `a comment starts with "#"`},
}

var bareWord = regexp.MustCompile(`=\s*([A-Za-z][\w-]*)`)

func syntaxError(text string, err error) error {
	failure := &Error{Cause: strings.TrimPrefix(err.Error(), "toml: ")}
	decodeErr, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return failure
	}
	failure.Line, _ = decodeErr.Position()
	lines := strings.Split(text, "\n")
	if failure.Line >= 1 && failure.Line <= len(lines) {
		line := strings.TrimSpace(lines[failure.Line-1])
		if advice := adviceFor(line); advice != "" {
			failure.Cause = advice
		}
		failure.Cause += ", in " + spelling.Quote(line)
	}
	return failure
}

func adviceFor(line string) string {
	for _, typo := range typos {
		if typo.pattern.MatchString(line) {
			return typo.advice
		}
	}
	code, _, _ := strings.Cut(line, "#")
	for _, match := range bareWord.FindAllStringSubmatch(code, -1) {
		switch nearest, edits := spelling.Nearest(match[1], []string{"true", "false"}); {
		case edits > 2:
			return "text needs quotes: write " + spelling.Quote(match[1])
		case edits > 0:
			return "unknown value " + spelling.Quote(match[1]) + ": did you mean " + nearest + "?"
		}
	}
	return ""
}
