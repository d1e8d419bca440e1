package terminal_test

import (
	"strings"
	"testing"

	"quarrel/internal/text/terminal"
)

const awkward = "Zoë\x1b[2J\u009b\x7f\a\x9b\r\t棋😀\n"

func TestALineHoldsNoControlCharacter(t *testing.T) {
	if got := terminal.Line(awkward); got != `Zoë\u001b[2J\u009b\u007f\u0007�  棋😀 ` {
		t.Errorf("got %q", got)
	}
}

func TestAWriterGivesTheSameWhereverTheTextIsCut(t *testing.T) {
	for cut := range len(awkward) {
		var out strings.Builder
		w := terminal.NewWriter(&out)
		for _, part := range []string{awkward[:cut], awkward[cut:]} {
			if n, err := w.Write([]byte(part)); n != len(part) || err != nil {
				t.Fatalf("wrote %d of %d bytes: %v", n, len(part), err)
			}
		}
		if got := out.String(); got != `Zoë\u001b[2J\u009b\u007f\u0007�\u000d`+"\t棋😀\n" {
			t.Errorf("cut at %d, got %q", cut, got)
		}
	}
}
