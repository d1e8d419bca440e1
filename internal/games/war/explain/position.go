package explain

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// These reasons hold even where the engine's lines end with equal material.

// unansweredThreat is a piece that is under attack after the move, and would not be after the best one.
func (c comparison) unansweredThreat() game.Reason {
	spared := c.best[0].dangersAfter()
	for _, danger := range c.played[0].dangersAfter() {
		if _, anyway := against(spared, danger.victim()); !anyway && danger.profit() > c.played[0].net() {
			l := line{c.played[0], danger}
			return with(c.describeCapture(l), danger.arrow(game.Threat))
		}
	}
	return none
}

// passedUp notices that the best move is an attack, whether or not it wins more than it costs.
func (c comparison) passedUp() game.Reason {
	best := c.best[0]
	if best.taken() <= c.played[0].taken() {
		return none
	}
	return c.passesUp(best.themeOfCapture(), c.best)
}

// replyThreats lists the new threats of the reply, against pieces that the best move's reply leaves alone.
func (c comparison) replyThreats() (found []step) {
	if len(c.played) < 2 {
		return nil
	}
	for _, threat := range c.played[1].threats() {
		if len(c.best) > 1 {
			if _, anyway := against(c.best[1].threats(), threat.victim()); anyway {
				continue
			}
		}
		found = append(found, threat)
	}
	return found
}

func (c comparison) openCommander() game.Reason {
	threats := c.replyThreats()
	if len(threats) == 0 || !threats[0].victim().Royal {
		return none
	}
	r := because(commander, c.opening(), "leaves %s open to an attack by %s", threats[0].victim(), c.played[1].move)
	return with(r, c.played[1].arrow(game.Threat), threats[0].arrow(game.Threat))
}

// airCover notices that the move leaves the Commander unprotected by interceptors, while the enemy can still use that.
func (c comparison) airCover() game.Reason {
	covered := func(p *rules.Position) bool {
		shielded, _ := p.Shielded(c.us)
		return shielded.Has(p.Royal(c.us))
	}
	first := c.played[0]
	after := first.after()
	if !covered(first.before) || covered(after) || !covered(c.best[0].after()) {
		return none
	}
	for t := range after.Army(c.them).All() {
		if k := after.KindAt(t); k.Interceptable && k.Attack.Exists() {
			royal := first.piece(first.before.Royal(c.us))
			return because(commander, c.opening(), "leaves %s without cover from the air", royal)
		}
	}
	return none
}

// describeThreats words what a move newly attacks.
func describeThreats(s step, threats []step, kind game.MarkKind) game.Reason {
	l, main := line{s}, threats[0]
	trapped, cliffs := main.isTrapped()
	r := because(hanging, l, "attacks %s", main.victim())
	switch {
	case len(threats) > 1:
		r = with(because(forks, l, "attacks both %s and %s", main.victim(), threats[1].victim()),
			threats[1].arrow(kind))
	case s.move.Digs():
		r = because(digging, l, "digs a way at %s, by which %s attacks %s", s.move.To(), main.actor(), main.victim())
	case main.victim().Royal:
		r.Theme = commander
	case trapped && cliffs.Any():
		r = with(because(traps, l, "traps %s against the cliffs: it has no safe move", main.victim()), zone(cliffs))
	case trapped:
		r = because(traps, l, "traps %s: it has no safe move", main.victim())
	case main.fires():
		r = because(guns, l, "gets %s into the line of fire of %s", main.victim(), main.actor())
		r = with(r, lineOfFire(main))
	}
	return with(r, s.arrow(kind), main.arrow(kind))
}

func (c comparison) allowedThreat() game.Reason {
	threats := c.replyThreats()
	if len(threats) == 0 {
		return none
	}
	r := describeThreats(c.played[1], threats, game.Threat)
	r.Text = "allows " + c.played[1].move.String() + ", which " + r.Text
	r.Moves = c.opening().moves()
	return r
}

func (c comparison) missedThreat() game.Reason {
	threats := c.best[0].threats()
	if len(threats) == 0 || len(c.played[0].threats()) > 0 {
		return none
	}
	r := describeThreats(c.best[0], threats, game.Plan)
	r.Text = "misses a move that " + r.Text
	r.Moves = c.opening().moves()
	return r
}

// leftHighGround is a step down from a tile that an enemy beside it could not attack.
func (c comparison) leftHighGround() game.Reason {
	first := c.played[0]
	from := first.move.From()
	if !first.Lands || first.before.Height(first.end()) >= first.before.Height(from) || c.best[0].move.From() == from {
		return none
	}
	below, ok := heldOff(first.before, first.places, from)
	if !ok {
		return none
	}
	r := because(highGround, c.opening(), "takes %s down from %s, where %s could not reach it",
		first.actor(), from, below)
	return with(r, zone(rules.Only(from)))
}

// missedDig is a wall that the best move would raise against an attack.
func (c comparison) missedDig() game.Reason {
	best := c.best[0]
	if !best.move.Digs() {
		return none
	}
	r := best.rescues()
	if r.Text == "" {
		return none
	}
	r.Text = "misses a move that " + r.Text
	r.Moves = c.opening().moves()
	return r
}
