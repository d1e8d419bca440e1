// Package textfile reads text as editors, word processors and Windows really save it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"quarrel/internal/fault"
)

var tidy = strings.NewReplacer(
	"\r\r\n", "\n", "\r\n", "\n", "\r", "\n",
	"\u00a0", " ", "\u202f", " ", // no-break spaces
	"\ufeff", "", "\u200b", "", // byte-order marks and zero-width spaces
	"\x1a", "", // the end-of-file mark of DOS tools
)

// Read returns the decoded text of a file. It refuses one of more than limit bytes without reading it whole.
func Read(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return "", err
	}
	if len(data) > limit {
		return "", fault.Invalid.Errorf("%s: the file is larger than the limit of %d KB", path, limit>>10)
	}
	text, err := Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Decode turns UTF-8, UTF-16 or Windows-1252 into tidy UTF-8.
func Decode(data []byte) (string, error) {
	var text strings.Builder
	number := 0
	// No line is too long here: converting UTF-16 to UTF-8 adds at most half to its size.
	for line, err := range Lines(bytes.NewReader(data), 2*len(data)+1) {
		number++
		if _, oneLine := errors.AsType[BadLine](err); oneLine {
			return "", fmt.Errorf("line %d: %w", number, err)
		}
		if err != nil {
			return "", err
		}
		text.WriteString(line)
	}
	return text.String(), nil
}

// Tidy gives text Unix line ends, and drops the invisible characters that copying and pasting adds.
func Tidy(text string) string { return tidy.Replace(text) }
