package explain

import (
	"fmt"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

const (
	// horizon is how many plies of an engine's line are trusted. Any exchange in progress there is played out.
	horizon = 6
	// That exchange is searched this many plies deep, and with this many attacks at each ply.
	exchangePlies, exchangeWidth = 4, 6
	royalValue                   = 1 << 24
)

// step is a move in its position.
type step struct {
	before *rules.Position
	move   rules.Move
	rules.Effect
}

func newStep(p *rules.Position, m rules.Move) step { return step{p, m, p.EffectOf(m)} }

func (s step) actor() *rules.Kind { return s.before.KindAt(s.move.From()) }

// taken is the value of the enemy that the move destroys.
func (s step) taken() int {
	if s.Victim == rules.NoTile {
		return 0
	}
	if victim := s.before.KindAt(s.Victim); !victim.Royal {
		return victim.Value
	}
	return royalValue
}

// spent is the value of the mover's own piece that it costs.
func (s step) spent() int {
	if s.Spent {
		return s.actor().Value
	}
	return 0
}

// net is what the move gains in material.
func (s step) net() int { return s.taken() - s.spent() }

// threatensClaim reports whether the move puts a piece that claims on an objective.
func (s step) threatensClaim() bool {
	return s.Lands && s.before.After(s.move).Claiming(s.before.Turn()).Has(s.move.To())
}

// line is a run of moves, which ends where the game does.
type line []step

func over(p *rules.Position) bool { return p.Outcome(1).Over() }

func newLine(p *rules.Position, moves []rules.Move) (l line) {
	for _, m := range moves {
		l = append(l, newStep(p, m))
		p = p.After(m)
	}
	return l
}

func (l line) end() *rules.Position { return l[len(l)-1].before.After(l[len(l)-1].move) }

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

// settled cuts the line at the horizon, plays out the attacks that pay, and ends it at its last loss of a piece.
// An engine's line can stop in the middle of an exchange.
func (l line) settled() line {
	l = slices.Clone(l[:min(len(l), horizon)])
	_, exchange := bestExchange(l.end(), exchangePlies)
	l = append(l, exchange...)
	for len(l) > 1 && l[len(l)-1].Victim == rules.NoTile && !l[len(l)-1].Spent {
		l = l[:len(l)-1]
	}
	return l
}

// bestExchange finds the attacks by which the side to move gains the most. Either side may stop at any time.
func bestExchange(p *rules.Position, plies int) (gain int, exchange line) {
	if plies == 0 || over(p) {
		return 0, nil
	}
	for _, s := range bestAttacks(p) {
		answer, rest := bestExchange(p.After(s.move), plies-1)
		if net := s.net() - answer; net > gain {
			gain, exchange = net, append(line{s}, rest...)
		}
	}
	return gain, exchange
}

func bestAttacks(p *rules.Position) []step {
	attacks := game.Map(p.AppendAttacks(nil), func(m rules.Move) step { return newStep(p, m) })
	slices.SortStableFunc(attacks, func(a, b step) int { return b.net() - a.net() })
	return attacks[:min(len(attacks), exchangeWidth)]
}

// biggestCapture returns the index of the step in which a side destroys its most valuable enemy, or -1.
// Side 0 begins the line.
func (l line) biggestCapture(side int) int {
	best := -1
	for i := side; i < len(l); i += 2 {
		if l[i].Victim != rules.NoTile && (best < 0 || l[i].taken() > l[best].taken()) {
			best = i
		}
	}
	return best
}

// threats lists the attacks that the piece which has just acted could make if it moved again.
// The most valuable victim comes first.
func (s step) threats() []step {
	if s.Spent || s.move.Digs() {
		return nil
	}
	tile, again := s.move.From(), s.before.After(s.move).Clone()
	if s.Lands {
		tile = s.move.To()
	}
	again.Pass()
	attacks := again.AppendAttacksFrom(nil, rules.Only(tile))
	threats := game.Map(attacks, func(m rules.Move) step { return newStep(again, m) })
	threats = slices.DeleteFunc(threats, func(t step) bool { return t.Intercepted })
	slices.SortStableFunc(threats, func(a, b step) int { return b.taken() - a.taken() })
	return threats
}
