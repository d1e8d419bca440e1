package metrics_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/wartest"
)

func observe(t *testing.T, final game.State) metrics.Observation {
	t.Helper()
	o, err := metrics.Observe(t.Context(), metrics.For(final.Rules()), final)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// A count that the schema lacks would be lost on its way from a worker.
func TestTheSchemaCarriesAllThatIsCounted(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		rules := wartest.RandomRules(t, seed)
		s := rules.Start()
		plies := 0
		for ; plies < 400 && !s.Outcome().Over(); plies++ {
			moves := s.Moves()
			s, _ = s.Play(moves[random.IntN(len(moves))])
		}
		want, schema := observe(t, s), metrics.For(rules).Schema()
		got, err := schema.Unpack(schema.Pack(want), plies)
		maps.DeleteFunc(want.Counts, func(_ string, count float64) bool { return count == 0 })
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: got %v, %v\nwant %v", seed, got, err, want)
		}
	}
}

func TestAnInterceptionCountsForBothPieces(t *testing.T) {
	end := wartest.Position(t, `
		. . . I C
		. . T D .
		. . . . .
		. . . . e
		c . b . .`).Play("c1c4 d5c5 e2e3+").State
	counts := observe(t, end).Counts
	for name, want := range map[string]float64{
		"duel bomber>air_defense": 1, "duel air_defense>bomber": 1, "interceptions": 1,
		"losses tank": 0, "losses bomber": 1, "fielded bomber": 1, "lost": 2, "lost at d4": 1,
		"digs": 1, "turns": 3, "turns excavator": 1, "on c1": 1, "on c4": 3,
	} {
		if counts[name] != want {
			t.Errorf("%s is %g, want %g", name, counts[name], want)
		}
	}
}

func TestInspection(t *testing.T) {
	const walled = `setup = "C...T\n.....\n.....\n.....\nc...t"
terrain.heights = "00000\n00000\n44444\n00022\n00020"
`
	const sniperAsTank = `[pieces.sniper]
move = { lines = 'straight', range = [1, 2] }
attack = { lines = 'straight', range = [1, 2], kind = 'charge' }`
	for changes, want := range map[string]string{
		"":     "[]",
		walled: "[{setup The Tank cannot move from e1 on this ground.} {setup The armies cannot meet.}]",
		strings.Replace(walled, "c...t", "c..b.", 1): "[{setup The armies are not equal.}]",
		"[pieces.rock]\nletter = 'R'":                "[{pieces.rock The Rock cannot move.}]",
		sniperAsTank:                                 "[{pieces.sniper The Sniper acts just like the Tank.}]",
	} {
		if got := fmt.Sprint(metrics.For(wartest.Rules(t, changes)).Inspect().Warnings); got != want {
			t.Errorf("%q gave %s", changes, got)
		}
	}
	census := metrics.For(wartest.Rules(t, "")).Inspect().Census
	if got := fmt.Sprint(census[1:]); got != "[[Move 11 2 6 0] [Attack 6 10 1 2]]" {
		t.Errorf("the census is %s", got)
	}
}
