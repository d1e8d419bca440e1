package explain

import (
	"fmt"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// none is what a reason returns if it does not hold.
var none game.Reason

// firstOf returns the first reason that holds, or else one without a text.
func firstOf(reasons ...func() game.Reason) game.Reason {
	for _, reason := range reasons {
		if r := reason(); r.Text != "" {
			return r
		}
	}
	return game.Reason{Theme: game.NoTheme}
}

// because words a reason that a line shows. It marks each piece that it names.
func because(theme string, shown line, format string, values ...any) game.Reason {
	var named []string
	for _, value := range values {
		if p, ok := value.(piece); ok {
			named = append(named, p.shownOn.String())
		}
	}
	r := game.Reason{Text: fmt.Sprintf(format, values...), Theme: theme, Moves: shown.moves()}
	if named != nil {
		r.Marks = []game.Mark{{Kind: game.Subject, Cells: named}}
	}
	return r
}

// with adds marks to a reason.
func with(r game.Reason, marks ...game.Mark) game.Reason {
	r.Marks = append(r.Marks, marks...)
	return r
}

// andThen adds the words and the marks of one reason to another.
func andThen(r, more game.Reason) game.Reason {
	r.Text += more.Text
	return with(r, more.Marks...)
}

func (s step) arrow(kind game.MarkKind) game.Mark {
	return game.Mark{Kind: kind, Cells: []string{s.move.From().String(), s.move.To().String()}}
}

func zone(tiles rules.Set) game.Mark {
	return game.Mark{Kind: game.Zone, Cells: game.Map(slices.Collect(tiles.All()), rules.Tile.String)}
}

func turns(n int) string {
	if n == 1 {
		return "one move"
	}
	return fmt.Sprintf("%d moves", n)
}

// Hint names the piece that acts.
func Hint(p *rules.Position, m rules.Move) game.Hint {
	return game.Hint{Text: "Look at " + pieceOn(p, asShown(), m.From()).String(), Cells: []string{m.From().String()}}
}
