package explain

import (
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// Purpose says what the first move of a good line does.
func Purpose(p *rules.Position, best Line) game.Reason {
	l := newLine(p, asShown(), best.Moves)
	first := l[0]
	wins := func() game.Reason { return l.wins(best) }
	r := firstOf(
		wins, first.defends, l.settled().gains, first.rescues, first.takes,
		first.threatens, first.claims, first.climbs)
	if r.Moves == nil {
		r.Moves = l[:1].moves()
	}
	return r
}

func (l line) wins(best Line) game.Reason {
	first := l[0]
	if winner, won := best.Outcome.Winner(); !won || winner != first.us() || !best.Proven && len(l) > 1 {
		return none
	}
	r := because(l.themeOfWin(catching), l, "wins in %s%s", turns((len(l)+1)/2), l.byClaim())
	if first.taken() == royalValue {
		r = because(catching, l, "destroys %s", first.victim())
	}
	return with(r, first.arrow(game.Plan))
}

func (s step) defends() game.Reason {
	if !s.stopsClaim() {
		return none
	}
	return with(because(objectives, line{s}, "destroys %s, which was about to claim", s.victim()), s.arrow(game.Plan))
}

// gains is a settled line that wins material.
func (l line) gains() game.Reason {
	if l.gain() <= 0 || l.gain() > royalValue/2 {
		return none
	}
	if t, ok := tacticIn(l, game.Plan); ok && l[0].profit() <= 0 {
		t.line = l[:t.at+1]
		return t.idea()
	}
	return l[0].takes()
}

func (s step) takes() game.Reason {
	if !s.destroys() {
		return none
	}
	theme, l := s.themeOfCapture(), line{s}
	r := because(theme, l, "takes %s for nothing", s.victim())
	if s.isTrade() {
		r = because(theme, l, "trades the %s for %s", s.actor().Title(), s.victim())
	} else if below, ok := s.heldOffBy(); ok {
		r = because(theme, l, "takes %s, where %s stands too low to take back", s.victim(), below)
	}
	return with(r, s.arrow(game.Plan))
}

// rescues is a move after which a piece is no longer under attack.
func (s step) rescues() game.Reason {
	left := s.dangersAfter()
	for _, danger := range s.dangers() {
		if _, remains := against(left, danger.victim()); !remains && !s.destroys() {
			if r := s.describeRescue(danger); r.Text != "" {
				return with(r, danger.arrow(game.Threat), s.arrow(game.Plan))
			}
		}
	}
	return none
}

func (s step) describeRescue(danger step) game.Reason {
	l, victim, attacker := line{s}, danger.victim(), danger.actor()
	guard, intercepts, isGuarded := guardOf(danger, s.after(), s.placesAfter())
	_, isHigh := s.heldOffBy()
	stillAttacked := slices.ContainsFunc(attacks(s.after(), s.placesAfter()), func(a step) bool {
		return a.destroys() && a.actor() == attacker && a.victim() == victim
	})
	theme := hanging
	if victim.Royal {
		theme = commander
	}
	switch {
	case s.move.Digs() && !stillAttacked:
		return because(digging, l, "digs at %s, so that %s cannot get at %s", s.move.To(), attacker, victim)
	case s.actor() == victim && stillAttacked:
		return because(theme, l, "takes the %s to where %s cannot win it", victim.Title(), attacker)
	case s.actor() == victim && isHigh:
		return because(highGround, l, "takes the %s up to safety from %s", victim.Title(), attacker)
	case s.actor() == victim && danger.fires():
		return because(guns, l, "takes the %s out of the line of fire of %s", victim.Title(), attacker)
	case s.actor() == victim:
		return because(theme, l, "takes the %s out of the reach of %s", victim.Title(), attacker)
	case isGuarded && intercepts:
		return because(airDefense, l, "has the %s cover %s from %s", guard.Title(), victim, attacker)
	case isGuarded:
		return because(guards, l, "has the %s guard %s from %s", guard.Title(), victim, attacker)
	}
	if stillAttacked {
		return none
	}
	return because(theme, l, "shields %s from %s", victim, attacker)
}

func (s step) threatens() game.Reason {
	threats := s.threats()
	if len(threats) == 0 {
		return none
	}
	return describeThreats(s, threats, game.Plan)
}

func (s step) claims() game.Reason {
	if !s.threatensClaim() {
		return none
	}
	return with(because(objectives, line{s}, "threatens to claim %s", s.move.To()), s.arrow(game.Plan))
}

func (s step) climbs() game.Reason {
	below, ok := s.heldOffBy()
	if !ok {
		return none
	}
	return with(because(highGround, line{s}, "takes high ground that %s cannot attack", below), s.arrow(game.Plan))
}
