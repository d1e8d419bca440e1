package textfile_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"quarrel/internal/game/gametest"
	"quarrel/internal/text/textfile"
)

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		data, _ := saved.NewEncoder().Bytes([]byte("name\u00a0= 'Café'\r\nsize = 5\r"))
		if got, err := textfile.Decode(data); err != nil || got != "name = 'Café'\nsize = 5\n" {
			t.Errorf("%v gave %q, %v", saved, got, err)
		}
		streamed := ""
		for line, err := range textfile.Lines(iotest.OneByteReader(bytes.NewReader(data)), 100) {
			streamed += fmt.Sprintln(line, err)
		}
		if streamed != "name = 'Café' <nil>\nsize = 5 <nil>\n" {
			t.Errorf("%v streamed as %q", saved, streamed)
		}
	}
	_, err := textfile.Decode([]byte("PK\x03\x04\x00\x00zip"))
	gametest.WantError(t, err, "not plain text")
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	// A sparse file, far larger than the memory of a test.
	if err := file.Truncate(1 << 38); err != nil {
		t.Skip("no sparse files here:", err)
	}
	_, err = textfile.Read(path, 2048)
	gametest.WantError(t, err, "limit of 2 KB")
}
