package metrics

import (
	"context"
	"fmt"
	"slices"

	"quarrel/internal/game"
)

// Observation is what is counted of one game.
type Observation struct {
	// Counts holds whole numbers by name. One that is missing is 0.
	Counts map[string]float64
	// Leads lists who was clearly ahead, at each moment when one side was.
	Leads []game.Color
	// Traits describes some of its positions, for a regression of Black's result.
	Traits [][]int8
	// LegalMoves is the number of legal moves, summed over the plies. A game's own Metrics leave it out.
	LegalMoves int64
}

// Observe counts a game by its own metrics, and adds what is counted of every game.
// Its Leads name a side again only after the other has led.
func Observe(ctx context.Context, m Metrics, final game.State) (Observation, error) {
	o, err := m.Observe(ctx, final)
	if err != nil {
		return Observation{}, err
	}
	o.Leads = slices.Compact(o.Leads)
	for s := final.Previous(); s != nil; s = s.Previous() {
		o.LegalMoves += int64(s.Perft(ctx, 1))
	}
	return o, ctx.Err()
}

// Schema lists all that may be counted under one rule set. A worker's counts are sent in its order, without their
// names, and are checked against it.
type Schema struct {
	Counters []Counter
	// Traits is the length of each row of Observation.Traits.
	Traits int
}

// Counter declares a count, which is at most PerGame, and PerPly more for each ply of the game.
type Counter struct {
	Name            string
	PerGame, PerPly int
}

// Packed is an Observation as a worker sends it.
type Packed struct {
	Counts     []int        `json:"counts"` // in the order of the schema
	Leads      []game.Color `json:"leads,omitempty"`
	Traits     [][]int8     `json:"traits,omitempty"`
	LegalMoves int64        `json:"legalMoves"`
}

// maxLegalMoves is more than any position has.
const maxLegalMoves = 1 << 16

// Pack prepares an observation for sending.
func (s Schema) Pack(o Observation) Packed {
	counts := game.Map(s.Counters, func(c Counter) int { return int(o.Counts[c.Name]) })
	return Packed{Counts: counts, Leads: o.Leads, Traits: o.Traits, LegalMoves: o.LegalMoves}
}

// Unpack is the inverse of Pack. It refuses numbers that no game of this many plies can have.
func (s Schema) Unpack(p Packed, plies int) (Observation, error) {
	if err := s.checkSizes(p, plies); err != nil {
		return Observation{}, err
	}
	counts := make(map[string]float64, len(s.Counters))
	for i, counter := range s.Counters {
		count := p.Counts[i]
		if count < 0 || count > counter.PerGame+counter.PerPly*plies {
			return Observation{}, fmt.Errorf("it counts %d for %q in %d plies", count, counter.Name, plies)
		}
		if count > 0 {
			counts[counter.Name] = float64(count)
		}
	}
	return Observation{Counts: counts, Leads: p.Leads, Traits: p.Traits, LegalMoves: p.LegalMoves}, nil
}

func (s Schema) checkSizes(p Packed, plies int) error {
	hasWrongLength := func(row []int8) bool { return len(row) != s.Traits }
	switch {
	case len(p.Counts) != len(s.Counters):
		return fmt.Errorf("it has %d counts, and these rules have %d", len(p.Counts), len(s.Counters))
	case p.LegalMoves < int64(plies) || p.LegalMoves > int64(plies)*maxLegalMoves:
		return fmt.Errorf("it counts %d legal moves in %d plies", p.LegalMoves, plies)
	case len(p.Leads) > plies:
		return fmt.Errorf("it counts %d leads in %d plies", len(p.Leads), plies)
	case len(p.Traits) > plies:
		return fmt.Errorf("it describes %d positions in %d plies", len(p.Traits), plies)
	case slices.ContainsFunc(p.Traits, hasWrongLength):
		return fmt.Errorf("it describes a position by other than %d numbers", s.Traits)
	}
	return nil
}
