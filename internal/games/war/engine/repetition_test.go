package engine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

// A Tank can take the Infantry by a2a3.
const farApart = "6C/6T/7/7/I6/t6/c1t4 0000000/0000000/0000000/0000000/0000000/0000000/0000000 b - "

func setUp(t testing.TB, quiet int) *rules.Position {
	t.Helper()
	p, err := wartest.Rules(t, "[end]\nquiet_plies = 0").Set.ParsePosition(fmt.Sprint(farApart, quiet))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestRepetitionsAreCountedBeforeAndWithinASearch(t *testing.T) {
	const thereAndBack = "c1d1 g7f7 d1c1 f7g7"
	for _, c := range []struct {
		name, played, searched string
		want                   int
	}{
		{"a new position", thereAndBack, "c1c2", 1},
		{"once before the root", thereAndBack, "c1d1", 2},
		{"twice before the root", thereAndBack + " " + thereAndBack, "c1d1", 3},
		{"the root itself", "", thereAndBack, math.MaxInt},
		{"below the root", "c1c2", "g6g5 c2d2 g7f7 d2c2 f7g7", math.MaxInt},
		{"after a capture", "", "a2a3 g7f7 c1d1 f7g7 d1c1", math.MaxInt},
		{"with the other side to move", "", "c1d1 g7f7 d1e1 f7g7 e1c1", 1},
	} {
		p := setUp(t, 0)
		var earlier []uint64
		for text := range strings.FieldsSeq(c.played) {
			earlier = append(earlier, p.Key())
			p = p.After(parse(t, p, text))
		}
		e := newEngine()
		e.Search(t.Context(), p, earlier, game.Limits{Nodes: 1}, quietly)
		var line []rules.Move
		for text := range strings.FieldsSeq(c.searched) {
			m := parse(t, p, text)
			line = append(line, m)
			p = p.After(m)
		}
		if got := e.TimesSeenAfter(line); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}

func parse(t *testing.T, p *rules.Position, text string) rules.Move {
	t.Helper()
	m, err := p.ParseMove(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// BenchmarkQuietRun searches after quiet runs of several lengths, which should all be about as fast.
func BenchmarkQuietRun(b *testing.B) {
	for _, plies := range []int{0, 100, game.MaxPlies} {
		b.Run(fmt.Sprint(plies), func(b *testing.B) {
			p, earlier := setUp(b, plies), make([]uint64, plies)
			random := rand.New(rand.NewPCG(1, 1))
			for i := range earlier {
				earlier[i] = random.Uint64()
			}
			e := newEngine()
			for b.Loop() {
				e.Release()
				e.Search(b.Context(), p, earlier, game.Limits{Nodes: 50_000}, quietly)
			}
		})
	}
}
