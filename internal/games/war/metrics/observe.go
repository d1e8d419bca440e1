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

// New prepares a study.
func New(set *rules.RuleSet) *Metrics {
	s := &Metrics{set: set, start: set.Start()}
	for i := range set.Kinds {
		if k := &set.Kinds[i]; s.start.OfKind(i).Any() {
			if s.fielded = append(s.fielded, k); !k.Royal {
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
	// A position counts as quiet this long after a piece was lost, when an exchange is over,
	calmAfter = 2
	// and is taken for the regression again at this interval for as long as the calm lasts.
	sampleGap = 60
)

// Observe counts a game. positions has one more entry than moves.
func (s *Metrics) Observe(positions []*rules.Position, moves []rules.Move) metrics.Observation {
	o := metrics.Observation{Counts: map[string]float64{}}
	var presence [rules.TileSlots]float64
	for ply, m := range moves {
		p := positions[ply]
		countMove(o.Counts, p, m)
		for t := range p.Occupied().All() {
			presence[t.Slot()]++
		}
		if p.Quiet()%sampleGap == calmAfter {
			s.weigh(&o, p)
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
	lose := func(t rules.Tile, to *rules.Kind) {
		counts["lost"]++
		counts["lost at "+t.String()]++
		if counts["losses "+p.KindAt(t).Name]++; to != nil {
			counts["kills "+to.Name]++
			counts["duel "+to.Name+">"+p.KindAt(t).Name]++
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
	if effect.Victim != rules.NoTile {
		lose(effect.Victim, actor)
	}
	var guard *rules.Kind
	if effect.Intercepted {
		counts["interceptions"]++
		guard = p.KindAt(effect.Victim)
	}
	if effect.Spent {
		lose(m.From(), guard)
	}
}

// weigh notes the armies of a quiet position. The last trait is Black's advantage by itself.
func (s *Metrics) weigh(o *metrics.Observation, p *rules.Position) {
	traits, lead := make([]int8, len(s.valued)+1), 0
	traits[len(s.valued)] = 1
	for t := range p.Occupied().All() {
		if i := slices.Index(s.valued, p.KindAt(t)); i >= 0 {
			sign := 1 - 2*int(p.At(t).Color())
			traits[i], lead = traits[i]+int8(sign), lead+sign*s.valued[i].Value
		}
	}
	o.Traits = append(o.Traits, traits)
	for i, k := range s.valued {
		if traits[i] != 0 {
			o.Counts["uneven "+k.Name] = 1
		}
	}
	if len(s.valued) > 0 && max(lead, -lead) >= clearLead*max(s.valued[s.unit].Value, 1) {
		leader := game.Black
		if lead < 0 {
			leader = game.White
		}
		o.Leads = append(o.Leads, leader)
	}
}

// clearLead is in cheapest pieces.
const clearLead = 2

// handicapShare is the number of games with a piece taken away, for each ordinary game.
const handicapShare = 0.6

// Trials starts games with one piece of each kind taken from either side in turn.
func (s *Metrics) Trials() (trials []metrics.Trial) {
	for _, k := range s.valued {
		trial := metrics.Trial{Name: "without " + k.Title(), Share: handicapShare / float64(len(s.valued)), Varied: true}
		var bySide [2][]metrics.Start
		for t := range s.start.Occupied().All() {
			if short := s.start.Without(t); s.start.KindAt(t) == k && !short.Outcome(1).Over() {
				c := s.start.At(t).Color()
				bySide[c] = append(bySide[c], metrics.Start{Position: short.String(), Subject: c})
			}
		}
		for i := range max(len(bySide[0]), len(bySide[1])) {
			for _, starts := range bySide {
				if len(starts) > 0 {
					trial.Starts = append(trial.Starts, starts[i%len(starts)])
				}
			}
		}
		trials = append(trials, trial)
	}
	return trials
}
