// Package explain says why a move of Quax was bad. Each reason is counted on the board.
package explain

import (
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// horizon is how many plies of an engine's line are trusted.
const horizon = 8

// line is a run of moves, with the position before each and after the last.
type line struct {
	moves     []rules.Move
	names     []string
	positions []rules.Position
}

func newLine(p rules.Position, moves []rules.Move) line {
	l := line{moves: moves, positions: []rules.Position{p}}
	for _, m := range moves {
		l.names = append(l.names, p.Spell(m))
		p.Apply(m)
		l.positions = append(l.positions, p)
	}
	return l
}

func (l line) wonAfter(plies int) bool {
	if plies >= len(l.positions) {
		return false
	}
	_, won := l.positions[plies].Winner()
	return won
}

// needs is the number of stones and tiles that a color lacks after some plies.
func (l line) needs(c game.Color, plies int) int {
	p := &l.positions[plies]
	return p.Gap(c, p.Edges[c][0], p.Edges[c][1])
}

// comparison holds the line that starts with the move that was played, and the one that starts with the best move.
// Each of its reasons returns a text with the moves that show it, or "" if the reason does not apply.
type comparison struct {
	us, them     game.Color
	played, best line
}

// Why gives the most important reason that holds.
func Why(p rules.Position, played, best []rules.Move) game.Reason {
	c := comparison{us: p.Turn(), them: p.Turn().Other(), played: newLine(p, played), best: newLine(p, best)}
	reasons := []func() (string, []string){
		c.ending, c.pie, c.cut, c.block, c.idleTile, c.tempo, c.unblocked, c.rim, c.race, c.contest,
	}
	for _, reason := range reasons {
		if text, moves := reason(); text != "" {
			return game.Reason{Text: text, Moves: moves}
		}
	}
	text := fmt.Sprintf("is slower than %s, in the engine's judgment", c.best.names[0])
	return game.Reason{Text: text, Moves: c.best.names[:min(len(best), horizon)]}
}

var numberWords = []string{
	"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
}

func spelled(n int) string {
	if n < len(numberWords) {
		return numberWords[n]
	}
	return fmt.Sprint(n)
}

func moves(n int, adjective string) string {
	if n == 1 {
		return "one" + adjective + " move"
	}
	return spelled(n) + adjective + " moves"
}

func (c comparison) ending() (string, []string) {
	switch plies := len(c.played.moves); {
	case c.best.wonAfter(1):
		return fmt.Sprintf("misses %s, which joins %s's edges at once", c.best.names[0], c.us), c.best.names
	case plies == 2 && c.played.wonAfter(2) && c.played.moves[0] != rules.Swap:
		return fmt.Sprintf("lets %s join its edges with %s", c.them, c.played.names[1]), c.played.names
	}
	return "", nil
}

func (c comparison) pie() (string, []string) {
	switch {
	case c.played.moves[0] == rules.Swap:
		better := c.best.names[0]
		return fmt.Sprintf("takes over a weak opening, and leaves %s to the opponent", better), []string{"swap", better}
	case c.best.moves[0] == rules.Swap:
		return "misses the swap, which would take over Black's strong opening", c.best.names[:1]
	case len(c.played.moves) > 1 && c.played.moves[1] == rules.Swap:
		return fmt.Sprintf("lets the opponent swap, and take over %s", c.played.names[0]), c.played.names[:2]
	}
	return "", nil
}

// setback finds the first reply after which the mover needs more moves to connect than it did at the start.
// It returns the number of plies up to that reply, or 0.
func (c comparison) setback() (plies int, cost string) {
	before := c.played.needs(c.us, 0)
	for plies = 2; plies <= min(len(c.played.moves), horizon); plies += 2 {
		after := c.played.needs(c.us, plies)
		if after == rules.NoWay {
			return plies, fmt.Sprintf("%s can no longer join its edges", c.us)
		}
		if after > before {
			return plies, fmt.Sprintf("%s needs %s than before", c.us, moves(after-before, " more"))
		}
	}
	return 0, ""
}

// cut finds two of the mover's stones that were joined by one move, and that the opponent's replies drive apart.
func (c comparison) cut() (string, []string) {
	plies, cost := c.setback()
	for last := 2; last <= min(len(c.played.moves), horizon); last += 2 {
		before, after := &c.played.positions[last-1], &c.played.positions[last]
		reply := rules.Only(c.played.moves[last-1].Point())
		near := rules.Corners(rules.Beside(reply)).And(c.played.positions[1].Stones(c.us))
		for a := range near.All() {
			for b := range near.All() {
				gap := func(p *rules.Position) int { return p.Gap(c.us, rules.Only(a), rules.Only(b)) }
				if a >= b || gap(before) != 1 || gap(after) < 3 {
					continue
				}
				text := fmt.Sprintf("lets %s cut %s from %s with %s", c.them, a, b, c.played.names[last-1])
				if plies >= last {
					return text + ", after which " + cost, c.played.names[:plies]
				}
				// A cut that costs nothing is no reason.
				if c.played.needs(c.us, last) > c.played.needs(c.us, last-1) {
					return text, c.played.names[:last]
				}
			}
		}
	}
	return "", nil
}

func (c comparison) block() (string, []string) {
	plies, cost := c.setback()
	if plies == 0 {
		return "", nil
	}
	shown := c.played.names[:plies]
	return fmt.Sprintf("lets %s block at %s, after which %s", c.them, shown[plies-1], cost), shown
}

// contest notices that the opponent takes the very cell that the engine wanted.
func (c comparison) contest() (string, []string) {
	if len(c.played.moves) < 2 || c.played.moves[1] != c.best.moves[0] {
		return "", nil
	}
	return fmt.Sprintf("lets %s take %s, the cell that both sides want", c.them, c.played.names[1]), c.played.names[:2]
}

func (c comparison) idleTile() (string, []string) {
	m, own := c.played.moves[0], c.played.positions[0].Stones(c.us)
	if !m.IsTile() || rules.Risings(own).Or(rules.Fallings(own)).Has(m.Point()) {
		return "", nil
	}
	return "spends a turn on a tile that joins no stones", c.played.names[:1]
}

// rim notices a stone at the side of the board, far from where the engine would play.
func (c comparison) rim() (string, []string) {
	at, wanted := c.played.moves[0].Point(), c.best.moves[0].Point()
	last := c.played.positions[0].Size - 1
	onRim := min(at.File(), at.Rank(), last-at.File(), last-at.Rank()) <= 0
	files, ranks := at.File()-wanted.File(), at.Rank()-wanted.Rank()
	away := max(files, -files, ranks, -ranks)
	if c.played.moves[0].IsTile() || c.best.moves[0].IsTile() || away < 3 || !onRim {
		return "", nil
	}
	text := fmt.Sprintf("plays on the rim, %d cells from the better spot at %s", away, c.best.names[0])
	return text, c.played.names[:min(len(c.played.names), 2)]
}

// unblocked notices that the engine's stone would stand on a shortest way of the opponent, and the mover's does not.
func (c comparison) unblocked() (string, []string) {
	mine, wanted := c.played.moves[0], c.best.moves[0]
	if mine.IsTile() || wanted.IsTile() {
		return "", nil
	}
	// A cell is on such a way if a stone there would shorten it.
	onTheWay := func(after line, cell rules.Move) bool {
		return newLine(after.positions[1], []rules.Move{cell}).needs(c.them, 1) < after.needs(c.them, 1)
	}
	ours, theirs := c.played.needs(c.us, 1), c.played.needs(c.them, 1)
	if theirs > ours || !onTheWay(c.played, wanted) || onTheWay(c.best, mine) {
		return "", nil
	}
	text := fmt.Sprintf("leaves %s's way open: %s needs %s to connect, and %s would stand on that way",
		c.them, c.them, moves(theirs, ""), c.best.names[0])
	return text, c.best.names[:1]
}

// tempo compares what each side lacks after the two moves.
func (c comparison) tempo() (string, []string) {
	compare := func(color game.Color, played, best int) string {
		return fmt.Sprintf("%s needs %s to connect, and would need %s after %s",
			color, moves(played, ""), spelled(best), c.best.names[0])
	}
	played, best := c.played.needs(c.them, 1), c.best.needs(c.them, 1)
	if played < best && best != rules.NoWay && played == c.played.needs(c.them, 0) {
		return fmt.Sprintf("does not hold %s back: %s", c.them, compare(c.them, played, best)), c.best.names[:1]
	}
	played, best = c.played.needs(c.us, 1), c.best.needs(c.us, 1)
	if played > best {
		return "wastes time: " + compare(c.us, played, best), c.best.names[:1]
	}
	return "", nil
}

// race finds that the opponent gets ahead in the line.
func (c comparison) race() (string, []string) {
	// Both sides must have made the same number of moves.
	plies := min(len(c.played.moves), horizon) / 2 * 2
	ours, theirs := c.played.needs(c.us, plies), c.played.needs(c.them, plies)
	if plies == 0 || theirs >= ours {
		return "", nil
	}
	text := fmt.Sprintf("lets %s answer %s and get ahead, after which %s needs %s and %s needs %s",
		c.them, c.played.names[1], c.them, moves(theirs, ""), c.us, moves(ours, ""))
	return text, c.played.names[:plies]
}

// Hint marks a square of octagons around a move. The move's place in the square varies, so as not to give it away.
func Hint(p *rules.Position, m rules.Move) game.Hint {
	if m == rules.Swap {
		return game.Hint{Text: "Think about the pie rule", Cells: []string{}}
	}
	side, spread := min(3, p.Size-1), 1
	if m.IsTile() {
		spread = 2
	}
	corner := func(at int, hash uint64) int {
		offset := int(hash % uint64(side+1-spread))
		return min(max(at-offset, 0), p.Size-side)
	}
	left, bottom := corner(m.Point().File(), p.Key()>>8), corner(m.Point().Rank(), p.Key()>>24)
	var cells []string
	for i := range side * side {
		cells = append(cells, rules.PointAt(left+i%side, bottom+i/side).String())
	}
	return game.Hint{Text: fmt.Sprintf("Look between %s and %s", cells[0], cells[len(cells)-1]), Cells: cells}
}
