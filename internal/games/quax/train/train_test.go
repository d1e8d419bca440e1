package train

import (
	"encoding/binary"
	"maps"
	"math"
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/quax/rules"
)

func advise(chances float64, m rules.Move) Lesson {
	return Lesson{Chances: chances, Policy: map[rules.Move]int64{m: wholePolicy}}
}

func TestATargetBlendsTheLaterSearchesUpToAStrayMove(t *testing.T) {
	g := Game{
		Size: 5, Moves: []rules.Move{0, 1, 2, 3, 4},
		Lessons: []Lesson{advise(0.5, 1), advise(0.3, 16), advise(0.9, 3), advise(0, 4)},
	}
	want := []float64{0.13*0.5 + 0.87*0.7, 0.3, 0.13*0.9 + 0.87*1, 0}
	for i, got := range g.targets() {
		if math.Abs(got-want[i]) > 1e-9 {
			t.Errorf("lesson %d: got %g, want %g", i, got, want[i])
		}
	}
}

func TestASampleIsSeenByTheSideToMove(t *testing.T) {
	b1, c1 := rules.Stone(rules.PointAt(1, 0)), rules.Stone(rules.PointAt(2, 0))
	record, err := Game{Size: 3, Moves: []rules.Move{b1, c1}, Lessons: []Lesson{advise(0.25, c1)}}.AppendSamples(nil)
	const cells, enemyStonePlane = 9, 3
	if err != nil || len(record) != cells*(network.Planes+4)+4 {
		t.Fatal(len(record), err)
	}
	// White is to move, so b1 is at the start of the second row, and c1 at the start of the third.
	stone := record[3*network.Planes+enemyStonePlane]
	share := binary.LittleEndian.Uint16(record[cells*network.Planes+4*6:])
	chances := math.Float32frombits(binary.LittleEndian.Uint32(record[len(record)-4:]))
	if stone == 0 || share != wholePolicy || chances != 0.25 {
		t.Error(stone, share, chances)
	}
}

func TestOnlyACornerLosesOnTheSmallestBoard(t *testing.T) {
	wins := map[string]bool{}
	err := SolveFirstStones(t.Context(), bot.NewPool(1), 3, 1<<16, func(p Proof) { wins[p.Stone] = p.Solved && p.Wins })
	if want := map[string]bool{"b2": true, "a2": true, "b1": true, "a1": false}; err != nil || !maps.Equal(wins, want) {
		t.Error(wins, err)
	}
}
