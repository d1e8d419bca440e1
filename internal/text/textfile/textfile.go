// Package textfile reads text as editors, word processors and Windows really save it.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"quarrel/internal/fault"
)

var errNotText = fault.Invalid.Errorf("this is not plain text: save it as UTF-8")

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
	decoded, err := detect(data).NewDecoder().Bytes(data)
	if err != nil {
		return "", fault.Invalid.Errorf("the text cannot be decoded: %w", err)
	}
	decoded = bytes.TrimRight(decoded, "\x00")
	if bytes.IndexByte(decoded, 0) >= 0 {
		return "", errNotText
	}
	return Tidy(string(decoded)), nil
}

// Tidy gives text Unix line ends, and drops the invisible characters that copying and pasting adds.
func Tidy(text string) string { return tidy.Replace(text) }

func detect(data []byte) encoding.Encoding {
	if wide := detectUTF16(data); wide != nil {
		return wide
	}
	if utf8.Valid(data) {
		return encoding.Nop
	}
	return charmap.Windows1252
}

// detectUTF16 needs only the first two bytes. It returns nil for any other encoding.
func detectUTF16(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	default:
		return nil
	}
}
