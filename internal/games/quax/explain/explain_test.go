package explain_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/grid"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/quaxtest"
)

// These checks count paths cell by cell, on what the page is shown of each state.

type claim = gametest.Claim

const never = 1000

// gap is the fewest empty cells on a path of a color between two sets of octagons.
func gap(s game.State, c game.Color, from, to func(file, rank int) bool) int {
	view, best := s.View().(quax.View), never
	cost := func(cell string) int {
		switch owner, taken := view.Taken[cell]; {
		case !taken:
			return 1
		case owner == c:
			return 0
		default:
			return never
		}
	}
	known := map[[2]int]int{}
	var queue [][3]int
	for i := range view.Size * view.Size {
		if file, rank := i%view.Size, i/view.Size; from(file, rank) {
			queue = append(queue, [3]int{file, rank, 0})
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		file, rank := queue[0][0], queue[0][1]
		distance := queue[0][2] + cost(grid.Name(file, rank))
		offBoard := min(file, rank) < 0 || max(file, rank) >= view.Size
		if old, seen := known[[2]int{file, rank}]; offBoard || distance >= never || seen && old <= distance {
			continue
		}
		known[[2]int{file, rank}] = distance
		if to(file, rank) {
			best = min(best, distance)
		}
		for i := range 9 {
			f, r, tile := file+i%3-1, rank+i/3-1, 0
			if f != file && r != rank {
				tile = cost(grid.Name(min(f, file), min(r, rank)) + grid.Name(max(f, file), max(r, rank)))
			}
			queue = append(queue, [3]int{f, r, distance + tile})
		}
	}
	return best
}

func colorOf(name string) game.Color {
	return game.Color(slices.Index([]string{"Black", "White"}, name))
}

func needs(s game.State, name string) int {
	c, last := colorOf(name), s.View().(quax.View).Size-1
	on := func(edge int) func(int, int) bool {
		return func(file, rank int) bool { return [2]int{rank, file}[c] == edge }
	}
	return gap(s, c, on(0), on(last))
}

func number(word string) int {
	if n, err := strconv.Atoi(word); err == nil {
		return n
	}
	return slices.Index(strings.Fields("no one two three four five six seven eight nine ten eleven twelve"), word)
}

const cost = `, after which (\w+) (?:needs (\w+) more moves? than before|can no longer join its edges)`

func costs(c claim, color, more string) bool {
	if more == "" {
		return colorOf(color) == c.Mover() && needs(c.Last(), color) == never
	}
	return colorOf(color) == c.Mover() && needs(c.Last(), color)-needs(c.States[0], color) == number(more)
}

func played(c claim) bool { return c.Move(1) == c.Played }

func after(c claim, move string) game.State {
	s, _ := c.States[0].Play(move)
	return s
}

const (
	needsMoves = `(\w+) needs (\w+) moves?`
	slowness   = `(?:does not hold \w+ back|wastes time): `
)

var checks = map[string]func(claim) bool{
	`misses (\S+), which joins \w+'s edges at once`: func(c claim) bool {
		return c.Move(1) == c.Words[1] && c.WonBy(c.Mover())
	},
	`lets (\w+) join its edges with (\S+)`: func(c claim) bool {
		return played(c) && c.Move(2) == c.Words[2] && c.WonBy(colorOf(c.Words[1]))
	},
	`lets (\w+) cut (\S+) from (\S+) with (\w+)(` + cost + `)?`: func(c claim) bool {
		at := func(cell string) func(int, int) bool {
			return func(file, rank int) bool { return grid.Name(file, rank) == cell }
		}
		apart := func(s game.State) int { return gap(s, c.Mover(), at(c.Words[2]), at(c.Words[3])) }
		ply := slices.IndexFunc(c.States[1:], func(s game.State) bool { return s.Last().Move == c.Words[4] }) + 1
		return played(c) && ply%2 == 0 && apart(c.States[ply-1]) == 1 && apart(c.States[ply]) > 2 &&
			(c.Words[5] == "" || costs(c, c.Words[6], c.Words[7]))
	},
	`lets (\w+) block at (\w+)` + cost: func(c claim) bool {
		step := c.Last().Last()
		return played(c) && step.Move == c.Words[2] && step.Color == colorOf(c.Words[1]) &&
			costs(c, c.Words[3], c.Words[4])
	},
	`lets \w+ answer (\S+) and get ahead, after which ` + needsMoves + ` and ` + needsMoves: func(c claim) bool {
		theirs, ours := number(c.Words[3]), number(c.Words[5])
		return played(c) && c.Move(2) == c.Words[1] &&
			needs(c.Last(), c.Words[2]) == theirs && needs(c.Last(), c.Words[4]) == ours && theirs < ours
	},
	`lets \w+ take (\S+), the cell that both sides want`: func(c claim) bool {
		return played(c) && c.Move(2) == c.Words[1] &&
			c.Last().View().(quax.View).Last == after(c, c.Best).View().(quax.View).Last
	},
	`spends a turn on a tile that joins no stones`: func(c claim) bool {
		view := c.States[1].View().(quax.View)
		file, rank, rest, _ := grid.CutName(view.Last)
		own := func(file, rank int) bool {
			owner, taken := view.Taken[grid.Name(file, rank)]
			return taken && owner == c.Mover()
		}
		joins := own(file, rank) && own(file+1, rank+1) || own(file+1, rank) && own(file, rank+1)
		return played(c) && rest != "" && !joins
	},
	`plays on the rim, (\d+) cells from the better spot at (\S+)`: func(c claim) bool {
		file, rank, _, _ := grid.CutName(c.Played)
		f, r, _, _ := grid.CutName(c.Words[2])
		last := c.Last().View().(quax.View).Size - 1
		return (file%last == 0 || rank%last == 0) && c.Words[2] == c.Best &&
			max(file-f, f-file, rank-r, r-rank) == number(c.Words[1])
	},
	slowness + needsMoves + ` to connect, and would need (\w+) after (\S+)`: func(c claim) bool {
		return needs(after(c, c.Played), c.Words[1]) == number(c.Words[2]) &&
			needs(after(c, c.Words[4]), c.Words[1]) == number(c.Words[3]) &&
			needs(c.States[0], c.Words[1]) == number(c.Words[2])
	},
	`leaves \w+'s way open: ` + needsMoves + ` to connect, and (\S+) would stand on that way`: func(c claim) bool {
		taken, err := after(c, c.Played).Play(c.Words[3])
		return err == nil && c.Words[3] == c.Best &&
			needs(after(c, c.Played), c.Words[1]) == number(c.Words[2]) &&
			needs(taken, c.Words[1]) == number(c.Words[2])-1
	},
	`takes over a weak opening, and leaves (\S+) to the opponent`: func(c claim) bool {
		return c.Played == "swap" && c.Move(2) == c.Best
	},
	`misses the swap, which would take over Black's strong opening`: func(c claim) bool { return c.Best == "swap" },
	`lets the opponent swap, and take over (\S+)`: func(c claim) bool {
		return c.Words[1] == c.Played && c.Move(2) == "swap"
	},
	`is slower than (\S+), in the engine's judgment`: func(c claim) bool { return c.Words[1] == c.Best },
}

func TestEveryReasonIsBorneOut(t *testing.T) {
	used := map[string]int{}
	for seed := range uint64(27) {
		rules := quaxtest.Rules(t, fmt.Sprintf("size = %d\n%s", 3+seed%9, strings.Repeat(quaxtest.Taylor, int(seed%2))))
		maps.Copy(used, gametest.CheckClaims(t, rules.Start(), seed, 60, checks))
	}
	// A swap of a weak opening is rare in whole games.
	weakOpening := gametest.Play(t, quaxtest.Rules(t, "size = 3").Start(), "a1")
	for seed := range uint64(40) {
		maps.Copy(used, gametest.CheckClaims(t, weakOpening, seed, 1, checks))
	}
	for pattern := range checks {
		if used[pattern] == 0 {
			t.Errorf("no reason was of the kind %s", pattern)
		}
	}
}

func TestAHintHoldsItsMove(t *testing.T) {
	for _, size := range []int{3, 4, 11} {
		rules := quaxtest.Rules(t, fmt.Sprint("pie_rule = false\nsize = ", size))
		for _, s := range gametest.RandomGame(t, rules, 1, 6) {
			for _, move := range s.Moves() {
				file, rank, rest, _ := grid.CutName(move)
				cells := quax.Game{}.Coach().Hint(s, move).Cells
				if !slices.Contains(cells, grid.Name(file, rank)) || rest != "" && !slices.Contains(cells, rest) {
					t.Fatalf("the hint for %s is %s", move, cells)
				}
			}
		}
	}
}
