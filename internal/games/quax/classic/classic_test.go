package classic_test

import (
	"maps"
	"slices"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax/classic"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/games/quax/rules"
)

// choices counts the bot's moves over many seeds.
func choices(t *testing.T, s game.State) map[string]int {
	t.Helper()
	p, counts := quaxtest.Concrete(t, s), map[string]int{}
	for seed := range uint64(200) {
		counts[p.Spell(classic.New(classic.DefaultSwapChance, seed).Choose(p))]++
	}
	return counts
}

func wantChoices(t *testing.T, s game.State, want ...string) {
	t.Helper()
	if got := slices.Sorted(maps.Keys(choices(t, s))); !slices.Equal(got, want) {
		t.Errorf("chose among %v, want %v, in\n%s", got, want, s.Diagram())
	}
}

func ratings(t *testing.T, s game.State) map[string]int {
	t.Helper()
	p, percents := quaxtest.Concrete(t, s), map[string]int{}
	for _, rating := range classic.Rate(p) {
		percents[p.Spell(rating.Move)] = rating.Percent
	}
	return percents
}

func TestItWinsAndOtherwiseBlocks(t *testing.T) {
	wantChoices(t, quaxtest.Position(t, "", `
		b . . .
		b . . .
		. w w w
		b . . .`), "a2")
	threatened := quaxtest.Position(t, "", `
		. . . .
		w w . .
		. b w w
		. . . .`)
	wantChoices(t, threatened, "b2c3", "c3")
	if got := ratings(t, threatened); got["c3"] != 95 || got["b2c3"] != 95 {
		t.Errorf("got %v", got)
	}
}

func TestItOpensOnOneOfTheThreeCellsNearestTheCenter(t *testing.T) {
	wantChoices(t, quaxtest.Rules(t, "").Start(), "e6", "f5", "f6")
}

func TestItSwapsHalfTheTime(t *testing.T) {
	swaps := choices(t, gametest.Play(t, quaxtest.Rules(t, "").Start(), "f6"))["swap"]
	if swaps < 80 || swaps > 120 {
		t.Errorf("swapped %d times of 200", swaps)
	}
}

func TestRatings(t *testing.T) {
	got := ratings(t, quaxtest.Position(t, "", `
		. . . . .
		. . b . w
		. b . . .
		b b . . .
		. . . . .`))
	percents := slices.Collect(maps.Values(got))
	if slices.Max(percents) != 90 || slices.Min(percents) != 10 {
		t.Errorf("ratings run from %d to %d", slices.Min(percents), slices.Max(percents))
	}
	if got["b3c4"] == 0 || got["a2b3"] != 0 || got["d1e2"] != 0 {
		t.Errorf("only a tile that joins two groups is a candidate: %v", got)
	}
	if win := ratings(t, quaxtest.Position(t, "", "b . .\n. b .\n. b ."))["a3b2"]; win != 100 {
		t.Errorf("a win is rated %d", win)
	}
}

func TestACellThatOneColorCannotUseRanksLast(t *testing.T) {
	got := ratings(t, quaxtest.Position(t, "", `
		. . . . .
		. . . . .
		. . . . .
		. b b b .
		. b . b .`))
	for move, percent := range got {
		if (percent == 10) != (move == "c1") {
			t.Errorf("%s is rated %d", move, percent)
		}
	}
}

// BenchmarkChoose is the mean time of a move, over the positions of a game against itself.
func BenchmarkChoose(b *testing.B) {
	var positions []rules.Position
	bot, p := classic.New(0, 1), quaxtest.Rules(b, "").Set.Start()
	for len(p.AppendMoves(nil)) > 0 {
		positions = append(positions, p)
		p.Apply(bot.Choose(&p))
	}
	for i := 0; b.Loop(); i++ {
		bot.Choose(&positions[i%len(positions)])
	}
}
