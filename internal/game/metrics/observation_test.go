package metrics_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/game/metrics"
)

func TestOnlyPossibleCountsAreUnpacked(t *testing.T) {
	const plies = 2
	counters := []metrics.Counter{{Name: "once", PerGame: 1}, {Name: "often", PerPly: 3}}
	schema := metrics.Schema{Counters: counters, Traits: 2}
	largest := metrics.Observation{
		Counts:     map[string]float64{"once": 1, "often": 6},
		Leads:      []game.Color{game.White, game.Black},
		Traits:     [][]int8{{-1, 1}, {0, 1}},
		LegalMoves: 40,
	}
	var received metrics.Packed
	sent, _ := json.Marshal(schema.Pack(largest))
	if err := json.Unmarshal(sent, &received); err != nil {
		t.Fatal(err)
	}
	if got, err := schema.Unpack(received, plies); err != nil || !reflect.DeepEqual(got, largest) {
		t.Errorf("got %+v, %v", got, err)
	}
	for cause, change := range map[string]func(*metrics.Packed){
		`2 for "once"`:    func(p *metrics.Packed) { p.Counts[0]++ },
		`7 for "often"`:   func(p *metrics.Packed) { p.Counts[1]++ },
		`-1 for "once"`:   func(p *metrics.Packed) { p.Counts[0] = -1 },
		"it has 1 counts": func(p *metrics.Packed) { p.Counts = p.Counts[:1] },
		"1 legal moves":   func(p *metrics.Packed) { p.LegalMoves = 1 },
		"3 leads":         func(p *metrics.Packed) { p.Leads = make([]game.Color, 3) },
		"6 traits":        func(p *metrics.Packed) { p.Traits = make([]int, 6) },
		"3 traits":        func(p *metrics.Packed) { p.Traits = make([]int, 3) },
		"out of range":    func(p *metrics.Packed) { p.Traits[0] = 128 },
	} {
		packed := schema.Pack(largest)
		change(&packed)
		_, err := schema.Unpack(packed, plies)
		gametest.WantError(t, err, cause)
	}
}
