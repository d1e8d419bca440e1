// Package metrics counts what happens in games of War, and says what follows for its rules.
package metrics

import (
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
)

// Metrics is about one rule set.
type Metrics struct {
	set   *rules.RuleSet
	start *rules.Position
	// fielded holds the kinds that stand on the board, and valued those of them that are not royal.
	fielded, valued []*rules.Kind
	// unit is the index in valued of the kind by which the others are measured: the cheapest.
	unit int
}

// New returns the metrics of a rule set.
func New(set *rules.RuleSet) *Metrics {
	s := &Metrics{set: set, start: set.Start()}
	for i := range set.Kinds {
		if k := &set.Kinds[i]; s.start.OfKind(i).Any() {
			s.fielded = append(s.fielded, k)
			if !k.Royal {
				s.valued = append(s.valued, k)
			}
		}
	}
	for i, k := range s.valued {
		if cheapest := s.valued[s.unit].Value; k.Value > 0 && (cheapest == 0 || k.Value < cheapest) {
			s.unit = i
		}
	}
	return s
}

const (
	// quietAfter is how many plies after the loss of a piece an exchange counts as over. The regression takes the
	// position then.
	quietAfter = 2
	// sampleGap is how many plies later it takes another, if no piece has been lost since.
	sampleGap = 60
)

// Schema lists all that Observe may count.
func (s *Metrics) Schema() metrics.Schema {
	schema := metrics.Schema{Traits: len(s.valued) + 1}
	declare := func(perGame, perPly int, names ...string) {
		for _, name := range names {
			schema.Counters = append(schema.Counters, metrics.Counter{Name: name, PerGame: perGame, PerPly: perPly})
		}
	}
	pieces := s.start.Occupied().Count()
	declare(1, 0, "dug")
	for _, ending := range s.ownEndings() {
		declare(1, 0, ending.count)
	}
	declare(0, 1, "turns", "digs", "shells", "missiles", "interceptions")
	declare(0, 1, alongLines)
	for _, d := range directions {
		declare(0, 1, d.turns, d.moves, d.attacks)
	}
	declare(1, 0, game.Map(s.DrawKinds(), metrics.DrawKind.Count)...)
	declare(pieces, 0, "lost")
	for _, k := range s.fielded {
		declare(1, 0, "uneven "+k.Name)
		declare(0, 1, "turns "+k.Name)
		declare(pieces, 0, "fielded "+k.Name, "losses "+k.Name, "kills "+k.Name)
		for _, victim := range s.fielded {
			declare(pieces, 0, "duel "+k.Name+">"+victim.Name)
		}
	}
	for t := range s.start.Tiles().All() {
		declare(0, 1, "on "+t.String())
		declare(pieces, 0, "lost at "+t.String())
	}
	return schema
}

// Observe counts a game. positions has one more entry than moves.
func (s *Metrics) Observe(positions []*rules.Position, moves []rules.Move, ending rules.Ending) metrics.Observation {
	o := metrics.Observation{Counts: map[string]float64{}}
	s.countEnding(o.Counts, ending)
	// A game that the rules have not ended was drawn at the study's limit of plies.
	if end := positions[len(moves)]; ending.Drawn() || ending == rules.NotOver && !end.Outcome(1).Over() {
		o.Counts[s.kindOfDraw(end).Count()] = 1
	}
	var presence [rules.TileSlots]float64
	for ply, m := range moves {
		p := positions[ply]
		countMove(o.Counts, p, m)
		for t := range p.Occupied().All() {
			presence[t.Slot()]++
		}
		if p.Quiet()%sampleGap == quietAfter {
			s.noteArmies(&o, p)
		}
	}
	for t := range s.start.Tiles().All() {
		o.Counts["on "+t.String()] = presence[t.Slot()]
	}
	for t := range positions[0].Occupied().All() {
		o.Counts["fielded "+positions[0].KindAt(t).Name]++
	}
	return o
}

func countMove(counts map[string]float64, p *rules.Position, m rules.Move) {
	actor, effect := p.KindAt(m.From()), p.EffectOf(m)
	counts["turns"]++
	counts["turns "+actor.Name]++
	lose := func(t rules.Tile, killer *rules.Kind) {
		counts["lost"]++
		counts["lost at "+t.String()]++
		counts["losses "+p.KindAt(t).Name]++
		if killer != nil {
			counts["kills "+killer.Name]++
			counts["duel "+killer.Name+">"+p.KindAt(t).Name]++
		}
	}
	switch {
	case m.Digs():
		counts["digs"]++
		counts["dug"] = 1
	case m.Action() == rules.Attack && actor.AttackKind == rules.Shell:
		counts["shells"]++
	case m.Action() == rules.Attack && actor.AttackKind == rules.Missile:
		counts["missiles"]++
	}
	if !m.Digs() {
		countDirection(counts, m)
	}
	if effect.Victim != rules.NoTile {
		lose(effect.Victim, actor)
	}
	var guard *rules.Kind
	if effect.Intercepted {
		counts["interceptions"]++
		guard = p.KindAt(effect.Guard)
	}
	if effect.Spent {
		lose(m.From(), guard)
	}
}

// noteArmies notes the armies of a quiet position. The last trait is Black's advantage by itself.
func (s *Metrics) noteArmies(o *metrics.Observation, p *rules.Position) {
	lead := 0
	traits := make([]int8, len(s.valued)+1)
	traits[len(s.valued)] = 1
	for t := range p.Occupied().All() {
		if i := slices.Index(s.valued, p.KindAt(t)); i >= 0 {
			sign := 1 - 2*int(p.At(t).Color())
			traits[i] += int8(sign)
			lead += sign * s.valued[i].Value
		}
	}
	o.Traits = append(o.Traits, traits)
	for i, k := range s.valued {
		if traits[i] != 0 {
			o.Counts["uneven "+k.Name] = 1
		}
	}
	if s.isClear(lead) {
		leader := game.Black
		if lead < 0 {
			leader = game.White
		}
		o.Leads = append(o.Leads, leader)
	}
}

// isClear reports whether a lead in nominal value is as large as two of the cheapest pieces.
func (s *Metrics) isClear(lead int) bool {
	return len(s.valued) > 0 && max(lead, -lead) >= 2*max(s.valued[s.unit].Value, 1)
}
