// Package explain says why a move of War was bad. Each reason comes from a line that is played on the board.
package explain

import (
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// Line is an engine's line, and how the game stands at its end.
type Line struct {
	Moves   []rules.Move
	Outcome game.Outcome
	Proven  bool // no other play changes that outcome
}

// comparison holds the line that starts with the move that was played, and the one that starts with the best move.
// Each of its reasons returns a text with the line that shows it, or "" if the reason does not apply.
type comparison struct {
	us           game.Color
	played, best line
}

// Why gives the most important reason that holds.
func Why(p *rules.Position, played, best Line) game.Reason {
	c := comparison{us: p.Turn(), played: newLine(p, played.Moves), best: newLine(p, best.Moves)}
	ending := func() (string, line) { return c.ending(played, best) }
	reasons := []func() (string, line){
		ending, c.material, c.wastedShell, c.objective, c.threat, c.passedUp, c.airCover, c.mobility,
	}
	for _, reason := range reasons {
		if text, shown := reason(); text != "" {
			return game.Reason{Text: text, Moves: shown.moves()}
		}
	}
	shown := c.best[:min(len(c.best), horizon)]
	text := fmt.Sprintf("is slower than %s, in the engine's judgment", c.best[0].move)
	return game.Reason{Text: text, Moves: shown.moves()}
}

func pieceOn(p *rules.Position, t rules.Tile) string {
	return fmt.Sprintf("the %s on %s", p.KindAt(t).Title(), t)
}

func (s step) attacker() string { return pieceOn(s.before, s.move.From()) }
func (s step) victim() string   { return pieceOn(s.before, s.Victim) }

func (s step) action() string {
	if s.Victim != rules.NoTile {
		return "destroy " + s.victim()
	}
	return "play " + s.move.String()
}

func (s step) missed() string {
	if s.Spent && s.taken() != royalValue {
		return fmt.Sprintf("misses that %s could be traded for %s", s.attacker(), s.victim())
	}
	return fmt.Sprintf("misses that %s could destroy %s", s.attacker(), s.victim())
}

func (c comparison) ending(played, best Line) (string, line) {
	winner, decided := played.Outcome.Winner()
	lost := decided && winner != c.us
	winner, decided = best.Outcome.Winner()
	won := decided && winner == c.us
	switch {
	case won && len(c.best) == 1 && c.best[0].taken() == royalValue:
		return c.best[0].missed(), c.best
	case lost && len(c.played) == 1 && c.played.claimed() != rules.NoTile:
		claimer := pieceOn(c.played.end(), c.played.claimed())
		return fmt.Sprintf("leaves %s to claim its objective", claimer), c.played
	case played.Outcome.Over() && len(c.played) == 1 && lost:
		return "loses at once: " + played.Outcome.Reason, c.played
	case played.Outcome.Result == game.Drawn && len(c.played) == 1:
		return "ends the game in a draw: " + played.Outcome.Reason, c.played
	case lost && len(c.played) == 2 && c.played[1].taken() == royalValue:
		return fmt.Sprintf("leaves %s to %s", c.played[1].victim(), c.played[1].attacker()), c.played
	case lost && played.Proven:
		length := turns(len(c.played) / 2)
		return fmt.Sprintf("lets %s win in %s%s, starting with %s",
			c.us.Other(), length, c.played.byClaim(), c.played[1].move), c.played
	case won && best.Proven:
		length := turns((len(c.best) + 1) / 2)
		return fmt.Sprintf("misses a win in %s%s, starting with %s", length, c.best.byClaim(), c.best[0].move), c.best
	case lost && c.played.endsByTiebreak(c.us.Other()):
		return fmt.Sprintf("lets %s steer for a tiebreak, in which %s", c.us.Other(), played.Outcome.Reason), c.played
	case played.Outcome.Result == game.Drawn:
		return fmt.Sprintf("lets %s steer for a draw, in which %s", c.us.Other(), played.Outcome.Reason), c.played
	}
	return "", nil
}

func turns(n int) string {
	if n == 1 {
		return "one move"
	}
	return fmt.Sprintf("%d moves", n)
}

func (c comparison) material() (string, line) {
	played, best := c.played.settled(), c.best.settled()
	lost, missed := -played.gain(), best.gain()
	switch {
	// A line that loses a Commander without being proven holds a move that nobody would play.
	case lost+missed <= 0, max(lost, -lost, missed, -missed) > royalValue/2:
		return "", nil
	case lost > 0 && lost >= missed:
		return c.loss(played), played
	case best.biggestCapture(0) == 0:
		return best[0].missed(), best[:1]
	case missed > 0 && best.biggestCapture(0) > 0:
		capture := best[best.biggestCapture(0)]
		return fmt.Sprintf("misses %s, which goes on to win %s", best[0].move, capture.victim()), best
	}
	return "", nil
}

// loss describes a line that costs the mover more than it wins.
func (c comparison) loss(l line) string {
	first, capture := l[0], l.biggestCapture(1)
	if first.Spent && (capture < 0 || first.spent() >= l[capture].taken()) {
		if first.Intercepted {
			guard := pieceOn(first.before, first.Guard)
			return fmt.Sprintf("loses %s to an interception by %s", first.attacker(), guard)
		}
		return fmt.Sprintf("spends %s on %s", first.attacker(), first.victim())
	}
	if capture < 0 {
		return ""
	}
	var compensation string
	switch back := l.biggestCapture(0); {
	case back > capture && l[back].Victim == l[capture].move.To():
		compensation = ", and can only take back " + l[back].victim()
	case back >= 0:
		compensation = ", and gets only " + l[back].victim() + " for it"
	case l[capture].Spent:
		compensation = ", and gets only " + l[capture].attacker() + " for it"
	}
	if capture == 1 {
		return fmt.Sprintf("leaves %s to %s%s", l[1].victim(), l[1].attacker(), compensation)
	}
	threats := l[1].threats()
	isFork := capture == 3 && len(threats) > 1 && l[3].move.From() == threats[0].move.From()
	if isFork {
		return fmt.Sprintf("lets %s %s and attack both %s and %s",
			l[1].attacker(), l[1].action(), threats[0].victim(), threats[1].victim())
	}
	return fmt.Sprintf("lets %s %s and go on to win %s%s",
		c.us.Other(), l[1].action(), l[capture].victim(), compensation)
}

// wastedShell notices a shell that an interceptor stops and survives.
func (c comparison) wastedShell() (string, line) {
	first := c.played[0]
	if !first.Intercepted || first.Victim != rules.NoTile || first.Spent {
		return "", nil
	}
	return fmt.Sprintf("wastes a shell, which %s stops unharmed", pieceOn(first.before, first.Guard)), c.played[:1]
}

// objective notices a threat to claim that the move allows and the best one does not, or one that it passes up.
func (c comparison) objective() (string, line) {
	allows := func(l line) bool { return len(l) > 1 && l[1].threatensClaim() }
	switch {
	case allows(c.played) && !allows(c.best):
		reply := c.played[1]
		return fmt.Sprintf("lets %s threaten to claim %s", reply.attacker(), reply.move.To()), c.played[:2]
	case c.best[0].threatensClaim() && !c.played[0].threatensClaim():
		best := c.best[0]
		return fmt.Sprintf("misses that %s could threaten to claim %s", best.attacker(), best.move.To()), c.best[:1]
	}
	return "", nil
}

// threat finds a reply that attacks a more valuable piece, or an even trade that the best move avoids.
func (c comparison) threat() (string, line) {
	if len(c.played) < 2 {
		return "", nil
	}
	reply := c.played[1]
	if threats := reply.threats(); len(threats) > 0 && threats[0].taken() > reply.actor().Value {
		text := fmt.Sprintf("lets %s %s and attack %s", reply.attacker(), reply.action(), threats[0].victim())
		return text, c.played[:2]
	}
	if reply.Victim != rules.NoTile && (len(c.best) < 2 || c.best[1].Victim == rules.NoTile) {
		return fmt.Sprintf("lets %s destroy %s", reply.attacker(), reply.victim()), c.played[:2]
	}
	return "", nil
}

// passedUp notices that the best move is an attack, whether or not it wins more than it costs.
func (c comparison) passedUp() (string, line) {
	if c.best[0].taken() <= c.played[0].taken() {
		return "", nil
	}
	return c.best[0].missed(), c.best[:1]
}

// airCover notices that the move leaves the Commander unprotected by interceptors, while the enemy can still use that.
func (c comparison) airCover() (string, line) {
	covered := func(p *rules.Position) bool {
		shielded, _ := p.Shielded(c.us)
		return shielded.Has(p.Royal(c.us))
	}
	after := c.played[:1].end()
	if !covered(c.played[0].before) || covered(after) || !covered(c.best[:1].end()) {
		return "", nil
	}
	for t := range after.Army(c.us.Other()).All() {
		if k := after.KindAt(t); k.Interceptable && k.Attack.Exists() {
			royal := pieceOn(after, after.Royal(c.us))
			return fmt.Sprintf("leaves %s without cover from the air", royal), c.played[:1]
		}
	}
	return "", nil
}

// mobility notices that the move leaves far fewer moves than the best one.
func (c comparison) mobility() (string, line) {
	count := func(l line) int {
		p := l[:1].end().Clone()
		p.Pass()
		return p.CountMoves()
	}
	if over(c.played[:1].end()) || over(c.best[:1].end()) {
		return "", nil
	}
	played, best := count(c.played), count(c.best)
	// The gap must be at least three moves, and a tenth of the best count.
	if played+3 > best || played*10 > best*9 {
		return "", nil
	}
	text := fmt.Sprintf("leaves %s's army %d moves to choose from, where %s leaves %d",
		c.us, played, c.best[0].move, best)
	return text, c.played[:1]
}

// Hint names the piece that acts.
func Hint(p *rules.Position, m rules.Move) game.Hint {
	return game.Hint{Text: "Look at " + pieceOn(p, m.From()), Cells: []string{m.From().String()}}
}
