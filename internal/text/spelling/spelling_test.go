package spelling_test

import (
	"strings"
	"testing"

	"quarrel/internal/text/spelling"
)

func TestCounted(t *testing.T) {
	for _, c := range []struct {
		n           int
		thing, want string
	}{
		{0, "game", "0 games"},
		{1, "ply", "1 ply"},
		{1200, "ply", "1200 plies"},
		{2, "other setting", "2 other settings"},
		{2, "match", "2 matches"},
		{2, "key", "2 keys"},
	} {
		if got := spelling.Counted(c.n, c.thing); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAQuoteIsShortAndCannotSteerATerminal(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("é", 40): `"` + strings.Repeat("é", 40) + `"`,
		strings.Repeat("é", 41): `"` + strings.Repeat("é", 40) + `…"`,
		"\x1b[2J\n":             `"\x1b[2J\n"`,
	} {
		if got := spelling.Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestUnknownSuggestsTheNearestName(t *testing.T) {
	for word, want := range map[string]string{
		"QUAKS":   `unknown game "QUAKS": did you mean "quax"?`,
		"warpath": `unknown game "warpath": the nearest is "war" (valid: war, quax)`,
	} {
		if got := spelling.Unknown("game", word, []string{"war", "quax"}).Error(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
