package textfile_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"quarrel/internal/fault"
	"quarrel/internal/game/gametest"
	"quarrel/internal/text/textfile"
)

var unicodeForms = []encoding.Encoding{
	unicode.UTF8,
	unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// streamed reads data a byte at a time, and lists each line, or its error in brackets.
func streamed(data string, longest int) (lines []string) {
	for line, err := range textfile.Lines(iotest.OneByteReader(strings.NewReader(data)), longest) {
		if err != nil {
			line = "[" + err.Error() + "]"
		}
		lines = append(lines, line)
	}
	return lines
}

func wantText(t *testing.T, data, want string) {
	t.Helper()
	if got, err := textfile.Decode([]byte(data)); err != nil || got != want {
		t.Errorf("%q gave %q and %v, want %q", data, got, err, want)
	}
	if got := strings.Join(streamed(data, 1<<10), ""); got != want {
		t.Errorf("%q streamed as %q, want %q", data, got, want)
	}
}

func wantToReadBack(t *testing.T, samples []string, forms []encoding.Encoding) {
	t.Helper()
	for _, sample := range samples {
		for _, layout := range []string{"%s", "name = \"%s\"\n", "[White \"%s\"]\n\n1. f6 {and so the game is won}"} {
			text := fmt.Sprintf(layout, sample)
			for _, form := range forms {
				data, err := form.NewEncoder().String(text)
				if err != nil {
					t.Fatalf("%q in %v: %v", text, form, err)
				}
				wantText(t, data, text)
			}
		}
	}
}

func TestWesternTextReadsAlikeInEveryEncoding(t *testing.T) {
	wantToReadBack(t, []string{
		"", "a", "é", "Café", "Zoë", "José", "Müller", "Straße", "Åsa", "Søren", "Ñandú", "São João", "Þór", "Œuvre",
		"Šárka", "École", "déjà vu", "“Ridge”", "“Café”", "Ann’s", "„Hügel“", "«Été»", "1943–44", "so…", "½-½", "5 €",
		"£5", "90°", "11×11", "© Bo", "¿Qué?", "the café and the hill of the king",
	}, append(slices.Clone(unicodeForms), charmap.Windows1252))
}

func TestAnyScriptReadsInUnicode(t *testing.T) {
	wantToReadBack(t, []string{
		"Я", "Курск", "Иван Петров", "山", "王小明", "将棋の駒", "바둑", "Ωμέγα", "שלום", "حرب", "ไทย", "Łódź", "Dvořák",
		"İğne", "Nguyễn", "🙂", "gg 👍🏽", "♞", "→", "\ufffd",
	}, unicodeForms)
}

func TestLineEndsAndInvisibleCharactersAreTidied(t *testing.T) {
	wantText(t, "a\u00a0b\r\nc\u200b\rd\r\r\n\n\ufeffe\x1a\x00\x00", "a b\nc\nd\n\ne")
}

func TestAStrayByteSpoilsNoOtherLine(t *testing.T) {
	wantText(t, "# Ann\x92s rules\nname = 'Café'\n", "# Ann’s rules\nname = 'Café'\n")
	wantText(t, "\ufeffname = 'Café'\n# caf\xe9", "name = 'Café'\n# café")
}

func TestALineThatMixesEncodingsIsRefusedAlone(t *testing.T) {
	for _, line := range []string{
		"name = 'Café' # Ann\x92s",
		"# Ann\x92s Café",
		"Café\x92s",
		"name = 'Курская дуга, лето' # \xe9",
	} {
		data := "a\n" + line + "\nb"
		_, err := textfile.Decode([]byte(data))
		gametest.WantError(t, err, "line 2", "mixes UTF-8 with another encoding")
		if got := streamed(data, 1<<10); len(got) != 3 || !strings.Contains(got[1], "mixes") || got[2] != "b" {
			t.Errorf("%q streamed as %q", data, got)
		}
	}
}

func TestWhatIsNotTextIsRefused(t *testing.T) {
	for _, data := range []string{"PK\x03\x04\x00\x00zip", "f\x006\x00", "\x00f\x006"} {
		_, err := textfile.Decode([]byte(data))
		gametest.WantError(t, err, "not plain text", "byte-order mark")
	}
}

func TestALongLineIsSkipped(t *testing.T) {
	longest := strings.Repeat("x", 1<<10)
	got := streamed(longest+"\r\n"+strings.Repeat(longest, 3)+"\r\nb", 1<<10)
	if want := []string{longest + "\n", "[a line is longer than the limit of 1 KB]", "b"}; !slices.Equal(got, want) {
		t.Errorf("got %.50q", got)
	}
}

func TestALateAccentIsReadWithoutHoldingTheFile(t *testing.T) {
	block := strings.Repeat(strings.Repeat("f6 ", 300)+"\n", 1000)
	var parts []io.Reader
	for range 32 {
		parts = append(parts, strings.NewReader(block))
	}
	parts = append(parts, strings.NewReader("Caf\xe9"))
	var memory runtime.MemStats
	last := ""
	for line, err := range textfile.Lines(io.MultiReader(parts...), 1<<20) {
		if err != nil {
			t.Fatal(err)
		}
		last = line
		if !strings.HasPrefix(line, "f6") {
			runtime.GC()
			runtime.ReadMemStats(&memory)
		}
	}
	if last != "Café" || memory.HeapAlloc > 8<<20 {
		t.Errorf("the last line is %q, and %d bytes were held", last, memory.HeapAlloc)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"Café\r\n", "Caf\xe9", "\xff\xfea\x00\x00\xd8", "é\x92", "\xc0\xa0", "\xed\xa0\x80"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := textfile.Decode(data)
		switch {
		case err != nil && fault.KindOf(err) != fault.Invalid:
			t.Errorf("%v has the kind %s", err, fault.KindOf(err))
		case !utf8.ValidString(text):
			t.Errorf("%q is not UTF-8", text)
		case utf8.Valid(data) && !bytes.Contains(data, []byte{0}) && text != textfile.Tidy(string(data)):
			t.Errorf("UTF-8 was changed to %q, with %v", text, err)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, name := range []string{"Cafe", "Café"} {
		b.Run(name, func(b *testing.B) {
			data := bytes.Repeat([]byte("[White \""+name+"\"]\n"), 1000)
			for b.Loop() {
				if _, err := textfile.Decode(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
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
