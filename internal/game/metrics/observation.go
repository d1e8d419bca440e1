package metrics

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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
	Counts     Numbers      `json:"counts"` // in the order of the schema
	Leads      []game.Color `json:"leads,omitempty"`
	Traits     Numbers      `json:"traits,omitempty"` // row after row
	LegalMoves int64        `json:"legalMoves"`
}

// Numbers is written as one text, with spaces. Reading a game's hundreds of numbers as a JSON array would take a fifth
// of a coordinator's time.
type Numbers []int

// MarshalText writes the numbers for JSON.
func (n Numbers) MarshalText() ([]byte, error) {
	return []byte(strings.Join(game.Map(n, strconv.Itoa), " ")), nil
}

// UnmarshalText reads the numbers from JSON.
func (n *Numbers) UnmarshalText(text []byte) error {
	*n = nil
	for word := range strings.FieldsSeq(string(text)) {
		number, err := strconv.Atoi(word)
		if err != nil {
			return err
		}
		*n = append(*n, number)
	}
	return nil
}

// maxLegalMoves is more than any position has.
const maxLegalMoves = 1 << 16

// Pack prepares an observation for sending.
func (s Schema) Pack(o Observation) Packed {
	return Packed{
		Counts:     game.Map(s.Counters, func(c Counter) int { return int(o.Counts[c.Name]) }),
		Leads:      o.Leads,
		Traits:     game.Map(slices.Concat(o.Traits...), func(trait int8) int { return int(trait) }),
		LegalMoves: o.LegalMoves,
	}
}

// Unpack is the inverse of Pack. It refuses numbers that no game of this many plies can have.
func (s Schema) Unpack(p Packed, plies int) (Observation, error) {
	if err := s.check(p, plies); err != nil {
		return Observation{}, err
	}
	o := Observation{Counts: make(map[string]float64, len(s.Counters)), Leads: p.Leads, LegalMoves: p.LegalMoves}
	for i, count := range p.Counts {
		if count > 0 {
			o.Counts[s.Counters[i].Name] = float64(count)
		}
	}
	if len(p.Traits) > 0 {
		traits := game.Map(p.Traits, func(trait int) int8 { return int8(trait) })
		o.Traits = slices.Collect(slices.Chunk(traits, s.Traits))
	}
	return o, nil
}

func (s Schema) check(p Packed, plies int) error {
	overflows := func(trait int) bool { return trait < math.MinInt8 || trait > math.MaxInt8 }
	switch {
	case len(p.Counts) != len(s.Counters):
		return fmt.Errorf("it has %d counts, and these rules have %d", len(p.Counts), len(s.Counters))
	case p.LegalMoves < int64(plies) || p.LegalMoves > int64(plies)*maxLegalMoves:
		return fmt.Errorf("it counts %d legal moves in %d plies", p.LegalMoves, plies)
	case len(p.Leads) > plies:
		return fmt.Errorf("it counts %d leads in %d plies", len(p.Leads), plies)
	case len(p.Traits) > plies*s.Traits || len(p.Traits)%max(s.Traits, 1) != 0:
		return fmt.Errorf("it has %d traits in %d plies, and a position has %d", len(p.Traits), plies, s.Traits)
	case slices.ContainsFunc(p.Traits, overflows):
		return errors.New("one of its traits is out of range")
	}
	for i, counter := range s.Counters {
		if count := p.Counts[i]; count < 0 || count > counter.PerGame+counter.PerPly*plies {
			return fmt.Errorf("it counts %d for %q in %d plies", count, counter.Name, plies)
		}
	}
	return nil
}
