package library_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/store"
)

func anyText(t *rapid.T) string {
	pieces := []string{
		"", "a", "?", "-", " ", "\n", "\r\n", "\t", "\x00", "\x1a", "\x1b[0m", "\u0085", "\u009b", "\u00a0", "\u200b",
		"\u2028", "\ufeff", "é", "😀", `\`, `\n`, `"`, "]", `[Event "x"]`, "{", "}", "(", ";", "%", "|", "1-0", "f6",
		strings.Repeat("棋", 100), strings.Repeat("word ", 60),
	}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 4).Draw(t, "text"), "")
}

func anyLine(t *rapid.T, s game.State, depth int) []pgn.Move {
	moves := []pgn.Move{}
	for range rapid.IntRange(0, 3).Draw(t, "moves") {
		m := pgn.Move{Move: rapid.SampledFrom(s.Moves()).Draw(t, "move"), Preface: anyText(t), Comment: anyText(t)}
		m.Glyphs = rapid.SliceOfN(rapid.IntRange(0, 255), 0, 2).Draw(t, "glyphs")
		for range rapid.IntRange(0, 2-depth).Draw(t, "variations") {
			m.Variations = append(m.Variations, anyLine(t, s, depth+1))
		}
		moves = append(moves, m)
		s, _ = s.Play(m.Move)
	}
	return moves
}

func TestAGameWithAnyNotesIsKnownAfterAnExportInEitherFormat(t *testing.T) {
	l := newLibrary(t)
	starts := []game.Ref{
		{Game: "quax"},
		{Game: "quax", Position: "5/5/2b2/5/5 4/4/4/4 w open"},
		{Game: "quax", RuleText: "game = 'quax'\nname = 'A copy of standard'"},
		{Game: "quax", RuleText: "game = 'quax'\nsize = 7\nname = 'a|b \"c\" \\n'"},
		{Game: "war", Rules: "skirmish"},
	}
	rapid.Check(t, func(r *rapid.T) {
		start, err := rapid.SampledFrom(starts).Draw(r, "start").State(l.Games)
		must(t, err)
		notes := pgn.Notes{Intro: anyText(r), Moves: anyLine(r, start, 0)}
		for _, name := range []string{"Annotator", "round", "Event"} {
			notes.Tags = append(notes.Tags, pgn.Tag{Name: name, Value: anyText(r)})
		}
		result := rapid.SampledFrom([]game.Result{game.Ongoing, game.WhiteWon}).Draw(r, "result")
		players := [2]string{anyText(r), anyText(r)}
		g, err := pgn.New(start, notes, players, game.Outcome{Result: result, Reason: anyText(r)})
		must(t, err)
		id, err := l.Add(t.Context(), g)
		must(t, err)
		for format := 1; format <= pgn.Format; format++ {
			var text strings.Builder
			_, err := l.Export(t.Context(), store.Filter{ID: id}, format, &text)
			must(t, err)
			report := l.Import(t.Context(), strings.NewReader(text.String()), pgn.Assumptions{})
			if report.Skipped != 1 || report.Imported+report.Refused+report.Doubted > 0 {
				r.Fatalf("got %+v from\n%q", report, &text)
			}
		}
	})
}
