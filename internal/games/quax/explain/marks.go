package explain

import (
	"fmt"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/links"
	"quarrel/internal/games/quax/rules"
)

func edgeName(c game.Color, side int) string {
	return "the " + [2][2]string{{"bottom", "top"}, {"left", "right"}}[c][side] + " edge"
}

func goalName(c game.Color) string { return [2]string{"top to bottom", "left to right"}[c] }

func linkName(l links.Link) string {
	if l.Shape == links.Edge {
		return fmt.Sprintf("the edge link of %s", l.From)
	}
	return fmt.Sprintf("the %s from %s to %s", l.Shape, l.From, l.To)
}

func linkMark(l links.Link) game.Mark {
	kind := game.WeakLink
	if l.Strength == links.Safe {
		kind = game.SafeLink
	}
	return game.Mark{Kind: kind, Cells: []string{l.From.String(), l.To.String()}}
}

func stonesMark(stones ...rules.Point) game.Mark {
	return game.Mark{Kind: game.Subject, Cells: game.Map(stones, rules.Point.String)}
}

func zoneMark(cells rules.Cells) game.Mark {
	return game.Mark{Kind: game.Zone, Cells: game.Map(slices.Collect(cells.All()), rules.CellName)}
}

func arrow(kind game.MarkKind, from, to rules.Point) game.Mark {
	return game.Mark{Kind: kind, Cells: []string{from.String(), to.String()}}
}

// chainMarks draws a proven chain: its cells, and the links that lie within them.
func chainMarks(b *board, c game.Color, carrier rules.Cells) []game.Mark {
	marks := []game.Mark{zoneMark(carrier)}
	for _, l := range b.network(c).Safe {
		if l.Carrier.And(carrier) == l.Carrier {
			marks = append(marks, linkMark(l))
		}
	}
	return marks
}

// Survey marks both colors' links and, if the opponent threatens to win, the cells where the player must play.
func Survey(p rules.Position) (marks []game.Mark) {
	b := &board{Position: p}
	if b.isOver() {
		return nil
	}
	for _, c := range game.Colors {
		marks = append(marks, game.Map(slices.Concat(b.network(c).Safe, b.network(c).Weak), linkMark)...)
	}
	if threat, found := b.threat(); found {
		marks = append(marks, zoneMark(threat.Carrier))
	}
	return marks
}
