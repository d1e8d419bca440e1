package ugi

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"quarrel/internal/game"
)

func TestAProgramIsSentOneKindOfLimit(t *testing.T) {
	own := game.Clock{Left: 2830 * time.Millisecond, Increment: 20 * time.Millisecond}
	other := game.Clock{Left: time.Second, Increment: 10 * time.Millisecond}
	for want, limits := range map[string]game.Limits{
		"go p1time 1000 p2time 2830 p1inc 10 p2inc 20": {Clock: own, OtherClock: other, Nodes: 5, Depth: 2},

		"go movetime 40": {Clock: own, OtherClock: other, MoveTime: 40 * time.Millisecond},
		// The clock can spare a 28th of 2,800 ms, and three quarters of its increment.
		"go movetime 115":  {Clock: own, OtherClock: other, MoveTime: time.Minute},
		"go movetime 1":    {MoveTime: time.Microsecond, Nodes: 5, Depth: 2},
		"go nodes 5":       {Nodes: 5, Depth: 2},
		"go depth 2":       {Depth: 2, Infinite: true},
		"go infinite":      {Infinite: true},
		"go movetime 1000": {},
	} {
		if got := goCommand(limits, game.Second); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnOptionsNameMayHaveSeveralWords(t *testing.T) {
	for line, want := range map[string]string{
		"option name Rules type string default standard": "Rules",
		"option name Rules":                     "Rules",
		"option name Rules Book type check":     "Rules Book",
		"option name House Rules type check":    "House Rules",
		"option name type string default Rules": "",
		"id name Rules":                         "",
		"option name":                           "",
	} {
		if got := optionName(strings.Fields(line)); got != want {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

func FuzzLineFeeds(f *testing.F) {
	f.Add("a\rb\r\nc\n\r\r\n\nd")
	f.Fuzz(func(t *testing.T, text string) {
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
		for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got, err := io.ReadAll(WithLineFeeds(in)); err != nil || string(got) != want {
				t.Fatalf("got %q, %v, want %q", got, err, want)
			}
		}
	})
}
