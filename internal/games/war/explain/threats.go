package explain

import (
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// An exchange is searched this many plies deep, and with this many attacks at each ply.
const exchangePlies, exchangeWidth = 4, 6

func over(p *rules.Position) bool { return p.Outcome(1).Over() }

// turnOf is a position with a color to move, as if the other had passed.
func turnOf(p *rules.Position, c game.Color) *rules.Position {
	if p.Turn() != c {
		p = p.Clone()
		p.Pass()
	}
	return p
}

// attacks lists the attacks of the side to move, first those that gain the most at once.
func attacks(p *rules.Position, at *places) []step {
	all := game.Map(p.AppendAttacks(nil), func(m rules.Move) step { return newStep(p, at, m) })
	slices.SortStableFunc(all, func(a, b step) int { return b.net() - a.net() })
	return all
}

// bestExchange finds the attacks by which the side to move gains the most. Either side may stop at any time.
func bestExchange(p *rules.Position, at *places, plies int) (gain int, exchange line) {
	if plies == 0 || over(p) {
		return 0, nil
	}
	all := attacks(p, at)
	for _, s := range all[:min(len(all), exchangeWidth)] {
		answer, rest := bestExchange(s.after(), s.placesAfter(), plies-1)
		if net := s.net() - answer; net > gain {
			gain, exchange = net, append(line{s}, rest...)
		}
	}
	return gain, exchange
}

// takingBack is the attacks on the piece that has just acted, first those that risk the least.
func (s step) takingBack() []step {
	if s.Spent {
		return nil
	}
	p, at := s.after(), s.placesAfter()
	if over(p) {
		return nil
	}
	var found []step
	for _, m := range p.AppendAttacks(nil) {
		if answer := newStep(p, at, m); answer.Victim == s.end() {
			found = append(found, answer)
		}
	}
	slices.SortStableFunc(found, func(a, b step) int { return worth(a.actor().Kind) - worth(b.actor().Kind) })
	return found
}

// profit is what an attack gains if both sides then go on taking back, for as long as that pays.
func (s step) profit() int { return s.profitWithin(exchangePlies) }

// profitWithin is bounded, since guns that shell each other can take back in very many orders.
func (s step) profitWithin(plies int) int {
	if plies == 0 {
		return s.net()
	}
	const mostAnswers = 2
	answers, loss := s.takingBack(), 0
	for _, answer := range answers[:min(len(answers), mostAnswers)] {
		loss = max(loss, answer.profitWithin(plies-1))
	}
	return s.net() - loss
}

// isTrade reports whether an attack costs its piece, or the opponent does well to take back.
func (s step) isTrade() bool { return s.Spent || s.profit() < s.net() }

// threatsOf lists the attacks by which a color would gain if it were to move, one for each victim, the best first.
func threatsOf(c game.Color, p *rules.Position, at *places) (found []step) {
	if over(p) {
		return nil
	}
	all := attacks(turnOf(p, c), at)
	all = slices.DeleteFunc(all, func(s step) bool { return !s.destroys() || s.profit() <= 0 })
	slices.SortStableFunc(all, func(a, b step) int { return b.profit() - a.profit() })
	for _, s := range all {
		if _, known := against(found, s.victim()); !known {
			found = append(found, s)
		}
	}
	return found
}

// against finds the threat to one piece.
func against(threats []step, victim piece) (_ step, ok bool) {
	i := slices.IndexFunc(threats, func(s step) bool { return s.victim() == victim })
	if i < 0 {
		return step{}, false
	}
	return threats[i], true
}

// threats lists what the mover threatens after the move, and did not threaten before it.
func (s step) threats() []step {
	old := threatsOf(s.us(), s.before, s.places)
	return slices.DeleteFunc(threatsOf(s.us(), s.after(), s.placesAfter()), func(threat step) bool {
		_, isOld := against(old, threat.victim())
		return isOld
	})
}

// dangers lists what the opponent threatens before the move, and dangersAfter what it threatens after it.
func (s step) dangers() []step      { return threatsOf(s.us().Other(), s.before, s.places) }
func (s step) dangersAfter() []step { return threatsOf(s.us().Other(), s.after(), s.placesAfter()) }

// isTrapped reports whether the victim of a threat would still be lost after any move of its own. cliffs is the
// tiles next to it that only their height keeps it from.
func (s step) isTrapped() (trapped bool, cliffs rules.Set) {
	p := turnOf(s.before, s.us().Other())
	for _, m := range p.AppendMoves(nil) {
		if m.From() != s.Victim {
			continue
		}
		escape := newStep(p, s.places, m)
		_, stillLost := against(escape.dangersAfter(), s.victim())
		if escape.net() >= s.taken() || !stillLost && !escape.Spent {
			return false, cliffs
		}
	}
	if k := s.victim(); !k.Flies && k.Move.Exists() {
		for t := range rules.Beside(s.Victim, k.Move.Lines).And(p.Tiles()).Without(p.Occupied()).All() {
			if !p.CanStep(s.Victim, t) {
				cliffs = cliffs.Or(rules.Only(t))
			}
		}
	}
	return true, cliffs
}

// guardOf is the piece that makes a capture fail in a position: by intercepting it, or by taking back.
// The pieces must stand there as they do for the capture.
func guardOf(capture step, p *rules.Position, at *places) (guard piece, intercepts, ok bool) {
	p = turnOf(p, capture.us())
	if !p.Allows(capture.move) || pieceOn(p, at, capture.move.To()) != capture.victim() {
		return guard, false, false
	}
	tried := newStep(p, at, capture.move)
	if tried.Intercepted && tried.Guard != capture.Victim {
		return tried.piece(tried.Guard), true, true
	}
	// A gun stays where it is, so whatever takes it afterward does not guard its target.
	if back := tried.takingBack(); tried.Lands && len(back) > 0 && tried.profit() <= 0 {
		return back[0].actor(), false, true
	}
	return guard, false, false
}

// heldOff is an enemy beside a piece that would have it within its charge, if the piece did not stand too high.
func heldOff(p *rules.Position, at *places, high rules.Tile) (_ piece, ok bool) {
	for t := range rules.Around(high, 1).And(p.Army(p.At(high).Color().Other())).All() {
		k := p.KindAt(t)
		couldCharge := k.Attack.Exists() && k.AttackKind == rules.Charge && k.Attack.From(t).Has(high)
		if couldCharge && !p.Covers(t).Has(high) && p.Height(high)-p.Height(t) > p.Rules().MaxClimb {
			return pieceOn(p, at, t), true
		}
	}
	return piece{}, false
}

// heldOffBy is heldOff for the tile to which a piece moves.
func (s step) heldOffBy() (_ piece, ok bool) {
	if !s.Lands {
		return piece{}, false
	}
	return heldOff(s.after(), s.placesAfter(), s.end())
}

// Survey marks what each side threatens.
func Survey(p *rules.Position) (marks []game.Mark) {
	for _, threat := range threatsOf(p.Turn().Other(), p, asShown()) {
		marks = append(marks, threat.arrow(game.Threat))
	}
	for _, chance := range threatsOf(p.Turn(), p, asShown()) {
		marks = append(marks, chance.arrow(game.Plan))
	}
	return marks
}
