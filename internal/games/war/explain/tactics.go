package explain

import (
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// tactic is a settled line in which the side that begins it wins material, though not with its first move alone.
// Each of its reasons is a clause about that move, for whichever side the player has.
type tactic struct {
	line
	at   int           // the index of the main capture
	kind game.MarkKind // of its arrows
}

func (t tactic) prize() piece { return t.line[t.at].victim() }

// idea says how the first move leads to the main capture.
func (t tactic) idea() game.Reason {
	r := firstOf(t.removesGuard, t.digs, t.fork, t.trap, t.skewer, t.luresGuard, t.gainsTime, t.aims)
	if r.Text == "" {
		return none
	}
	return with(r, t.line[0].arrow(t.kind))
}

func (t tactic) fork() game.Reason {
	threats := t.line[0].threats()
	main, ok := against(threats, t.prize())
	i := slices.IndexFunc(threats, func(s step) bool { return s.victim() != t.prize() })
	if !ok || i < 0 {
		return none
	}
	r := because(forks, t.line, "attacks both %s and %s", threats[i].victim(), t.prize())
	return with(r, threats[i].arrow(t.kind), main.arrow(t.kind))
}

func (t tactic) trap() game.Reason {
	threat, ok := against(t.line[0].threats(), t.prize())
	if !ok {
		return none
	}
	trapped, cliffs := threat.isTrapped()
	switch {
	case !trapped:
		return none
	case cliffs.Any():
		r := because(traps, t.line, "traps %s against the cliffs: it has no safe move", t.prize())
		return with(r, threat.arrow(t.kind), zone(cliffs))
	}
	return with(because(traps, t.line, "traps %s: it has no safe move", t.prize()), threat.arrow(t.kind))
}

func (t tactic) digs() game.Reason {
	dig := t.line[0].move
	// A dig can also be a mere waiting move. Then the line has nothing to do with its tile.
	isUsed := func(s step) bool {
		from, to := s.move.From(), s.move.To()
		return rules.KingSteps(from, dig.To())+rules.KingSteps(dig.To(), to) == rules.KingSteps(from, to)
	}
	if !dig.Digs() || !slices.ContainsFunc(t.line[1:t.at+1], isUsed) {
		return none
	}
	return because(digging, t.line, "digs at %s, and goes on to win %s", dig.To(), t.prize())
}

// skewer is an attack on a piece that stands in front of the prize.
func (t tactic) skewer() game.Reason {
	if t.at != 2 || !t.line[1].Lands {
		return none
	}
	front, capture := t.line[1], t.line[2]
	_, attacked := against(t.line[0].threats(), front.actor())
	if !attacked || front.actor() == t.prize() || turnOf(front.before, capture.us()).Allows(capture.move) {
		return none
	}
	r := because(forks, t.line, "attacks %s, with %s behind it", front.actor(), t.prize())
	return with(r, capture.arrow(t.kind))
}

// guardBefore is the piece that would have made the main capture fail at an earlier ply.
func (t tactic) guardBefore(ply int) (_ piece, ok bool) {
	guard, _, ok := guardOf(t.line[t.at], t.line[ply].before, t.line[ply].places)
	return guard, ok
}

func (t tactic) removesGuard() game.Reason {
	guard, ok := t.guardBefore(0)
	if first := t.line[0]; !ok || !first.destroys() || first.victim() != guard {
		return none
	}
	return because(guards, t.line, "destroys %s, the guard of %s", guard, t.prize())
}

func (t tactic) luresGuard() game.Reason {
	guard, ok := t.guardBefore(1)
	if !ok || t.line[1].actor() != guard {
		return none
	}
	return because(guards, t.line, "draws %s away from guarding %s", guard, t.prize())
}

// gainsTime is an attack that must be answered, from where the attacker goes on to the prize.
func (t tactic) gainsTime() game.Reason {
	threats := t.line[0].threats()
	if len(threats) == 0 || threats[0].victim() == t.prize() {
		return none
	}
	theme := forks
	if threats[0].victim().Royal {
		theme = commander
	}
	r := because(theme, t.line, "attacks %s, and so gains the time to win %s", threats[0].victim(), t.prize())
	return with(r, threats[0].arrow(t.kind))
}

// aims is a plain attack on the prize, which the line shows to be lost.
func (t tactic) aims() game.Reason {
	threat, ok := against(t.line[0].threats(), t.prize())
	switch {
	case !ok:
		return none
	case threat.fires():
		r := because(guns, t.line, "gets %s into the line of fire of %s, and wins it", t.prize(), threat.actor())
		return with(r, threat.arrow(t.kind), lineOfFire(threat))
	}
	return with(because(traps, t.line, "hunts down %s", t.prize()), threat.arrow(t.kind))
}

// lineOfFire marks the tiles that a gun covers in the direction of its target.
func lineOfFire(shot step) game.Mark {
	from, to := shot.move.From(), shot.move.To()
	direction := func(t rules.Tile) [2]int {
		return [2]int{min(max(t.File()-from.File(), -1), 1), min(max(t.Rank()-from.Rank(), -1), 1)}
	}
	var tiles rules.Set
	for t := range shot.before.Covers(from).All() {
		if direction(t) == direction(to) {
			tiles = tiles.Or(rules.Only(t))
		}
	}
	return zone(tiles.Or(rules.Only(to)))
}

// tacticIn finds the tactic of a settled line, if its first player gains by a later capture.
func tacticIn(l line, kind game.MarkKind) (_ tactic, ok bool) {
	at := l.biggestCapture(0)
	return tactic{l, at, kind}, at > 0 && l[at].taken() < royalValue
}
