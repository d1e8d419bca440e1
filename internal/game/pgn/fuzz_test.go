package pgn_test

import (
	"bytes"
	"os"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/pgn"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
)

// Whatever is read must be written in a form that reads back as the very same.
func FuzzRecords(f *testing.F) {
	for _, path := range []string{"testdata/format1.pgn", "testdata/format2.pgn"} {
		sample, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(sample)
	}
	for _, text := range []string{
		"1. e1e5 g11g7 2. e3e4", "My game\r\nF6, swap, g7!? (g6 {why} $2) ; remark\n1-0\nThanks.", "\xff\xfea\x001\x00",
		"[Variant \"Quax\"]\n[FEN \"3/1b1/3 2/2 w open\"]\n[Black \"a \\\"b\\\"\"]\n\n" +
			"1... a1 {[%clk 0:01:00] [%cal Ga1b2]} *",
		"; above\n[Site \"D:\\new\\\"]\n[Event \"two\nlines\"]\n1. f6 (1. -- a1) e5+- (so) {a\n[B \"c\"]\n} 2. resign",
		"Our game   a1 b2, c3 White resigns\n{below}\n\n1. m13 e5*\n1. f6 {wo}{\nrd} 1:0",
	} {
		f.Add([]byte(text))
	}
	reader := pgn.Reader{Games: game.Catalog{war.Game{}, quax.Game{}}}
	f.Fuzz(func(t *testing.T, data []byte) {
		for g, err := range reader.Read(bytes.NewReader(data)) {
			if err != nil {
				gametest.WantBrief(t, err)
				continue
			}
			var first, second bytes.Buffer
			if err := g.Write(&first); err != nil {
				t.Fatal(err)
			}
			wantStandard(t, first.String())
			for again, err := range reader.Read(bytes.NewReader(first.Bytes())) {
				if err != nil || again.Write(&second) != nil {
					t.Fatalf("%v in\n%s", err, &first)
				}
			}
			if first.String() != second.String() {
				t.Fatalf("%q\nreads back as\n%q", &first, &second)
			}
		}
	})
}
