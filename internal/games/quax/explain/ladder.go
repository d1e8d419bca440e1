package explain

import (
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/links"
	"quarrel/internal/games/quax/rules"
)

// ladder is three stones of one color in a row, slantwise or along its edge, of which the opponent has blocked the
// first two head-on. The same moves can then repeat, until the runner meets a stone or the side of the board.
type ladder struct {
	from, to rules.Point
	plies    int // of the line, up to the third stone
	// escape is a stone of the runner's that already stood in the ladder's path.
	escape    rules.Point
	hasEscape bool
}

// offset is a step in files and ranks.
type offset struct{ files, ranks int }

func (o offset) from(p rules.Point, size int) (_ rules.Point, onBoard bool) {
	file, rank := p.File()+o.files, p.Rank()+o.ranks
	return rules.PointAt(file, rank), min(file, rank) >= 0 && max(file, rank) < size
}

// ladderIn finds a ladder that the first player of a line runs with its next two stones.
func ladderIn(l line) (_ ladder, ok bool) {
	var stones []int
	for i := 0; i < len(l) && len(stones) < 2; i += 2 {
		if l[i].isStone() {
			stones = append(stones, i)
		}
	}
	if len(stones) < 2 {
		return ladder{}, false
	}
	start, last := l[0].before, l[stones[1]]
	second, third := l[stones[0]].move.Point(), last.move.Point()
	onward := offset{third.File() - second.File(), third.Rank() - second.Rank()}
	first, onBoard := offset{-onward.files, -onward.ranks}.from(second, start.Size)
	slides := links.Line(last.them, second) != links.Line(last.them, third)
	if !onBoard || links.Distance(second, third) != 1 || !slides || !start.Stones(last.us).Has(first) {
		return ladder{}, false
	}
	for side := range 2 {
		gains := links.Lead(last.us, third, side) >= links.Lead(last.us, second, side)
		if gains && last.isBlockedHeadOn(first, side) && last.isBlockedHeadOn(second, side) {
			found := ladder{from: first, to: third, plies: stones[1] + 1}
			found.escape, found.hasEscape = escapeOf(start, last.us, third, onward)
			return found, true
		}
	}
	return ladder{}, false
}

func (s step) isBlockedHeadOn(stone rules.Point, side int) bool {
	ahead := [2]offset{{0, 2*side - 1}, {2*side - 1, 0}}[s.us]
	at, onBoard := ahead.from(stone, s.before.Size)
	return onBoard && s.before.Stones(s.them).Has(at)
}

// escapeOf follows a ladder's path to the first stone on it or beside it, and returns that if it is the runner's.
func escapeOf(b *board, runner game.Color, at rules.Point, onward offset) (_ rules.Point, ok bool) {
	passed := rules.Spread(rules.Only(at), rules.Set{})
	for {
		next, onBoard := onward.from(at, b.Size)
		if !onBoard || b.Stones(runner.Other()).Has(next) {
			return 0, false
		}
		at = next
		near := rules.Spread(rules.Only(at), rules.Set{}).Or(rules.Only(at)).Without(passed).And(b.Stones(runner))
		if near.Any() {
			return near.First(), true
		}
	}
}

// reason puts the ladder after the opening words of a reason.
func (l ladder) reason(opening string, kind game.MarkKind, moves []string) game.Reason {
	r := game.Reason{
		Text:  fmt.Sprintf("%s a ladder from %s through %s", opening, l.from, l.to),
		Theme: ladders, Moves: moves, Marks: []game.Mark{arrow(kind, l.from, l.to)},
	}
	if l.hasEscape {
		r.Text += fmt.Sprintf(", with %s as its escape", l.escape)
		r.Theme = escapes
		r.Marks = append(r.Marks, stonesMark(l.escape))
	}
	return r
}
