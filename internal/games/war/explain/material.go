package explain

import "quarrel/internal/game"

// These reasons are about the pieces that one line loses, or the other wins.

func (c comparison) material() game.Reason {
	lost, missed := -c.settledPlayed.gain(), c.settledBest.gain()
	best := c.best[0]
	switch {
	// A line that loses a Commander without being proven holds a move that nobody would play.
	case lost+missed <= 0, max(lost, -lost, missed, -missed) > royalValue/2:
		return none
	// A piece that could simply be taken is the main point, unless the move gives up a larger one at once.
	case best.destroys() && best.profit() > 0 && !c.losesAtOnce(best.profit()) && c.played[0].taken() < best.taken():
		return c.passesUp(best.themeOfCapture(), c.best)
	case lost > 0 && lost >= missed:
		return firstOf(c.spentPiece, c.takenAtOnce, c.allowedTactic, c.missedTactic)
	case missed > 0:
		return firstOf(c.missedTactic, c.takenAtOnce, c.allowedTactic)
	}
	return none
}

// losesAtOnce reports whether the reply wins more than some material.
func (c comparison) losesAtOnce(than int) bool {
	return len(c.played) > 1 && c.played[1].destroys() && c.played[1].profit()-c.played[0].net() > than
}

func (s step) themeOfCapture() string {
	_, isHeldOff := s.heldOffBy()
	switch {
	case s.stopsClaim():
		return objectives
	case s.Intercepted:
		return airDefense
	case s.fires():
		return guns
	case s.isTrade():
		return trades
	case isHeldOff:
		return highGround
	}
	return captures
}

// passesUp words an attack that was not made.
func (c comparison) passesUp(theme string, best line) game.Reason {
	s := best[0]
	deed := "simply have taken"
	if s.isTrade() && s.taken() != royalValue {
		deed = "have been traded for"
	}
	r := because(theme, c.opening(), "misses that %s could %s %s", s.actor(), deed, s.victim())
	if s.actor().shownOn != s.move.From() {
		r.Text += " from " + s.move.From().String()
	}
	return with(r, s.arrow(game.Plan))
}

// spentPiece is an attack that costs more than it destroys.
func (c comparison) spentPiece() game.Reason {
	first := c.played[0]
	switch {
	case !first.Spent || first.net() >= 0:
		return none
	case first.Intercepted:
		r := because(airDefense, c.played[:1], "loses %s to an interception by %s",
			first.actor(), first.piece(first.Guard))
		return with(r, first.arrow(game.Threat))
	}
	return with(because(trades, c.played[:1], "spends %s on %s", first.actor(), first.victim()),
		first.arrow(game.Threat))
}

// takenAtOnce is a reply that takes a piece, and keeps a gain.
func (c comparison) takenAtOnce() game.Reason {
	l := c.settledPlayed
	if len(l) < 2 || !l[1].destroys() || l.gain() >= 0 || l[1].profit() <= l[0].net() {
		return none
	}
	return with(c.describeCapture(l), l[1].arrow(game.Threat))
}

// describeCapture says how the first move of a line has given the second its victim.
func (c comparison) describeCapture(l line) game.Reason {
	first, capture := l[0], l[1]
	victim, attacker := capture.victim(), capture.actor()
	hasMoved := first.Lands && capture.Victim == first.end()
	guard, intercepts, wasGuarded := guardOf(capture, first.before, first.places)
	switch {
	case hasMoved && first.destroys():
		return because(trades, l, "gives up %s for only the %s: %s takes back",
			victim, first.victim().Title(), attacker)
	case wasGuarded && guard == first.actor() && intercepts:
		return because(airDefense, l, "takes %s away from covering %s, which falls to %s", guard, victim, attacker)
	case wasGuarded && guard == first.actor():
		return because(guards, l, "takes %s away from guarding %s, which falls to %s", guard, victim, attacker)
	case capture.Intercepted:
		return because(airDefense, l, "lets %s draw out and destroy %s", attacker, victim)
	case capture.fires() && hasMoved:
		return with(because(guns, l, "puts %s into the line of fire of %s", victim, attacker), lineOfFire(capture))
	case capture.fires():
		return with(because(guns, l, "leaves %s in the line of fire of %s", victim, attacker), lineOfFire(capture))
	}
	r := because(hanging, l, "leaves %s to %s", victim, attacker)
	if below, ok := capture.heldOffBy(); ok {
		more := because(highGround, l, ", and %s stands too low to take back", below)
		r.Theme = highGround
		return andThen(r, more)
	}
	if capture.isTrade() {
		r.Text += ", and taking back does not make up for it"
	}
	return r
}

func (c comparison) allowedTactic() game.Reason {
	l := c.settledPlayed
	if len(l) < 2 || l.gain() >= 0 {
		return none
	}
	t, ok := tacticIn(l[1:], game.Threat)
	if !ok {
		return none
	}
	r := t.idea()
	if r.Text == "" {
		return none
	}
	r.Text = "allows " + l[1].move.String() + ", which " + r.Text
	r.Moves = l.moves()
	return r
}

func (c comparison) missedTactic() game.Reason {
	l := c.settledBest
	if l.gain() <= 0 {
		return none
	}
	if l.biggestCapture(0) == 0 && c.played[0].taken() < l[0].taken() {
		return c.passesUp(l[0].themeOfCapture(), l)
	}
	t, ok := tacticIn(l, game.Plan)
	if !ok {
		return none
	}
	r := t.idea()
	if r.Text == "" {
		return none
	}
	r.Text = "misses a move that " + r.Text
	r.Moves = c.opening().moves()
	return r
}

// wastedShell notices a shell that an interceptor stops and survives.
func (c comparison) wastedShell() game.Reason {
	first := c.played[0]
	if !first.Intercepted || first.destroys() || first.Spent {
		return none
	}
	return because(airDefense, c.played[:1], "wastes a shell, which %s stops unharmed", first.piece(first.Guard))
}

// unexplainedLoss is a piece that the line loses, for no cause that can be named.
func (c comparison) unexplainedLoss() game.Reason {
	l := c.settledPlayed
	at := l.biggestCapture(1)
	if at < 0 || l.gain() >= 0 || l[at].taken() == royalValue {
		return none
	}
	return because(game.NoTheme, l, "loses %s, though only the engine's search shows it", l[at].victim())
}
