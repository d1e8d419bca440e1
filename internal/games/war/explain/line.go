package explain

import (
	"fmt"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// horizon is how many plies of an engine's line are trusted. Any exchange in progress there is played out.
const horizon = 8

// line is a run of moves, which ends where the game does.
type line []step

func newLine(p *rules.Position, at *places, moves []rules.Move) line {
	l := line{newStep(p, at, moves[0])}
	for _, m := range moves[1:] {
		l = append(l, l.last().then(m))
	}
	return l
}

func (l line) last() step           { return l[len(l)-1] }
func (l line) end() *rules.Position { return l.last().after() }

func (l line) moves() []string { return game.Map(l, func(s step) string { return s.move.String() }) }

// claimed returns the objective whose claim ends a line, or NoTile.
func (l line) claimed() rules.Tile {
	end := l.end()
	if ending, _ := end.Verdict(1); ending != rules.Claimed {
		return rules.NoTile
	}
	return end.Claiming(end.Turn()).First()
}

// byClaim is a clause for a line that ends by a claim, and otherwise "".
func (l line) byClaim() string {
	if objective := l.claimed(); objective != rules.NoTile {
		return fmt.Sprintf(" by claiming %s", objective)
	}
	return ""
}

// endsByTiebreak reports whether a line that a color has won is one that only the tiebreak decides.
func (l line) endsByTiebreak(winner game.Color) bool {
	end := l.end()
	leader, leads := end.TiebreakLeader()
	// A position alone does not show a repetition, so the game then seems to go on.
	ending, _ := end.Verdict(1)
	return leads && leader == winner && (ending.ByTiebreak() || !over(end))
}

// gain is the value that the side which begins the line wins in it.
func (l line) gain() (total int) {
	for i, s := range l {
		if i%2 == 0 {
			total += s.net()
		} else {
			total -= s.net()
		}
	}
	return total
}

// settled cuts the line at the horizon, and plays out the attacks that pay, since an engine's line can stop in the
// middle of an exchange. It then ends as soon as its gain stands, and nothing is taken back.
func (l line) settled() line {
	l = slices.Clone(l[:min(len(l), horizon)])
	_, exchange := bestExchange(l.end(), l.last().placesAfter(), exchangePlies)
	l = append(l, exchange...)
	for plies := 1; plies < len(l); plies++ {
		isAnswered := l[plies].destroys() || l[plies].Spent
		if l[:plies].gain() == l.gain() && !isAnswered {
			return l[:plies]
		}
	}
	return l
}

// biggestCapture returns the index of the step in which a side destroys its most valuable enemy, or -1.
// Side 0 begins the line.
func (l line) biggestCapture(side int) int {
	best := -1
	for i := side; i < len(l); i += 2 {
		if l[i].destroys() && (best < 0 || l[i].taken() > l[best].taken()) {
			best = i
		}
	}
	return best
}
