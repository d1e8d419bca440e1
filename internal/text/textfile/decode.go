package textfile

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// This file is the only place where bytes become text.

// fromUTF16 converts a stream that opens with UTF-16's byte-order mark to UTF-8, and passes any other on as it is.
// That has to come first, since UTF-16 cannot be split into lines byte by byte.
func fromUTF16(in io.Reader) io.Reader {
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop))
}

// decodeLine has the detector choose between UTF-8 and Windows-1252 for one line. Each line is judged by itself, so
// a stray byte cannot spoil the other lines, a collection may be joined from files of both kinds, and a stream needs
// no reading ahead.
func decodeLine(line []byte) (string, error) {
	if isASCII(line) {
		return string(line), nil
	}
	// Without a line end, the detector overlooks a last byte that starts a UTF-8 character and does not finish it.
	// Its only error says that it has no candidate.
	candidates, _ := chardet.NewTextDetector().DetectAll(append(slices.Clip(line), '\n'))
	var saved encoding.Encoding = charmap.Windows1252
	if slices.ContainsFunc(candidates, func(c chardet.Result) bool { return c.Charset == "UTF-8" }) {
		saved = unicode.UTF8
	}
	if !utf8.Valid(line) && (saved == unicode.UTF8 || !isASCII(bytes.ToValidUTF8(line, nil))) {
		// The line holds both UTF-8 characters and other bytes, so either decoder would garble a part of it.
		return "", errMixed
	}
	return saved.NewDecoder().String(string(line))
}

func isASCII(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })
}
