package explain_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/grid"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/quaxtest"
)

type claim = gametest.Claim

const (
	cell     = `([a-o]\d+)`
	move     = `([a-o]\d+(?:[a-o]\d+)?)`
	edge     = `the (top|bottom|left|right) edge`
	goal     = `(?:top to bottom|left to right)`
	color    = `(?:Black|White)`
	linkName = `(the (?:(?:diagonal|jump|knight's move) from \w+ to \w+|edge link of \w+))`
	manner   = `by (one step|a safe (?:diagonal|jump|knight's move))`
)

var shapes = map[[2]int]string{{1, 1}: "diagonal", {2, 0}: "jump", {2, 1}: "knight's move"}

func shapeOf(a, b spot) string {
	files, ranks := max(a.file-b.file, b.file-a.file), max(a.rank-b.rank, b.rank-a.rank)
	return shapes[[2]int{max(files, ranks), min(files, ranks)}]
}

// strength judges a link that a reason names, and that it must also have drawn.
func strength(c claim, s game.State, owner game.Color, name string) string {
	b, words := sideOf(s, owner), strings.Fields(name)
	to := spotOf(words[len(words)-1])
	if !strings.HasPrefix(name, "the edge link") {
		from := spotOf(words[len(words)-3])
		if !strings.Contains(name, shapeOf(from, to)+" from") || !c.HasMark(from.name(), to.name()) {
			return "misnamed"
		}
		return b.strength(b.between(from, to))
	}
	for _, edge := range b.edges() {
		drawn := slices.ContainsFunc(c.Marks, func(m game.Mark) bool {
			return len(m.Cells) == 2 && m.Cells[0] == to.name() && b.linesTo(spotOf(m.Cells[1]), edge) == 0
		})
		if drawn && b.linesTo(to, edge) <= 2 {
			return b.strength(b.toEdge(to, edge))
		}
	}
	return "misnamed"
}

// goes reports whether a link has two strengths, before and after a move.
func goes(c claim, after game.State, owner game.Color, name, from, to string) bool {
	got := strength(c, after.Previous(), owner, name) + " " + strength(c, after, owner, name)
	return got == from+" "+to || got == "unknown unknown"
}

// winsBy plays a proven win out, against the engine and against the classic bot.
func winsBy(c claim, s game.State, winner game.Color) bool {
	for seed := range uint64(3) {
		players := [2]game.Bot{}
		players[winner] = gametest.NewBot(gametest.Kind(c.T, quax.Game{}, "engine"), seed)
		opponent := []string{"engine", "classic"}[seed%2]
		players[winner.Other()] = gametest.NewBot(gametest.Kind(c.T, quax.Game{}, opponent), seed)
		end := s
		for !end.Outcome().Over() {
			found, _ := players[end.Turn()].Search(c.T.Context(), end, game.Limits{Nodes: 1}, game.NoProgress)
			end = gametest.Play(c.T, end, found.Move())
		}
		if won, _ := end.Outcome().Winner(); won != winner {
			return false
		}
	}
	return true
}

// isAhead reports whether a move stands between an enemy stone and one of that stone's edges.
func isAhead(after game.State, runner, edge string) bool {
	b, at := sideOf(after, after.Turn()), spotOf(after.Last().Move)
	from := spotOf(runner)
	ahead := b.linesTo(from, edge) - b.linesTo(at, edge)
	aside := [2]int{at.file - from.file, at.rank - from.rank}[b.color]
	return len(after.Last().Move) < 4 && b.owns(runner) && slices.Contains(b.edges(), edge) &&
		ahead > 0 && ahead <= 4 && max(aside, -aside) <= min(ahead, 2)
}

// gain is the number of lines by which a move, safely tied to a stone, is nearer to an edge. It is 0 if it is not tied.
func gain(after game.State, from, edge string) int {
	b, at := sideOf(after, after.Last().Color), spotOf(after.Last().Move)
	if !b.isTied(at, spotOf(from)) || !slices.Contains(b.edges(), edge) {
		return 0
	}
	return b.linesTo(spotOf(from), edge) - b.linesTo(at, edge)
}

func bridges(after game.State, a, b string) bool {
	own, at := sideOf(after, after.Last().Color), spotOf(after.Last().Move)
	before := sideOf(after.Previous(), own.color)
	return own.isTied(at, spotOf(a)) && own.isTied(at, spotOf(b)) &&
		!slices.Contains(before.reach(spotOf(a), before.owns), spotOf(b))
}

func lands(after game.State, from, edge string) bool {
	b, at := sideOf(after, after.Last().Color), spotOf(after.Last().Move)
	return b.isTied(at, spotOf(from)) && slices.Contains(b.edges(), edge) && b.linesTo(at, edge) <= 2 &&
		slices.Contains([]string{"safe", "unknown"}, b.strength(b.toEdge(at, edge)))
}

// runs checks a ladder on the board at its end: three stones in a row, of which two are blocked head-on.
func runs(s game.State, runner game.Color, first, third, escape string) bool {
	b, from, to := sideOf(s, runner), spotOf(first), spotOf(third)
	middle := spot{(from.file + to.file) / 2, (from.rank + to.rank) / 2}
	isBlocked := func(ahead int) bool {
		for _, at := range []spot{from, middle} {
			blocker := [2]spot{{at.file, at.rank + ahead}, {at.file + ahead, at.rank}}[runner]
			if !sideOf(s, runner.Other()).owns(blocker.name()) {
				return false
			}
		}
		return true
	}
	isFurtherOn := escape == "" || b.owns(escape) && spotOf(escape).distance(from) >= spotOf(escape).distance(middle)
	return from.distance(to) == 2 && b.owns(first) && b.owns(middle.name()) && b.owns(third) && isFurtherOn &&
		(isBlocked(1) || isBlocked(-1))
}

func fromCenter(s game.State) float64 {
	middle, at := float64(s.View().(quax.View).Size-1)/2, spotOf(s.Last().Move)
	return max(float64(at.file)-middle, middle-float64(at.file), float64(at.rank)-middle, middle-float64(at.rank))
}

// isUseless reports whether a stone opens no way: it cannot reach both edges, or a group touches all that it does.
func isUseless(c claim) bool {
	b, at := sideOf(c.States[0], c.Mover()), spotOf(c.Played)
	mayOwn := func(cell string) bool { return b.owns(cell) || b.isEmpty(cell) }
	within := b.reach(at, mayOwn)
	for _, edge := range b.edges() {
		if !slices.ContainsFunc(within, func(s spot) bool { return b.linesTo(s, edge) == 0 }) {
			return true
		}
	}
	neighbors := slices.DeleteFunc(within[1:], func(s spot) bool {
		return s.distance(at) > 1 || shapeOf(s, at) == "diagonal" && !mayOwn(rhombusBetween(s, at))
	})
	return slices.ContainsFunc(neighbors, func(stone spot) bool {
		return b.owns(stone.name()) && !slices.ContainsFunc(neighbors, func(other spot) bool {
			withOther := func(cell string) bool { return b.owns(cell) || cell == other.name() }
			return !slices.Contains(b.reach(stone, withOther), other)
		})
	})
}

// deeds checks what is said of a good move, given the state after it and the words of the pattern.
var deeds = map[string]func(c claim, after game.State, w []string) bool{
	`joins ` + goal: func(_ claim, after game.State, _ []string) bool { return after.Outcome().Over() },
	`makes a chain from ` + goal + ` that cannot be cut`: func(c claim, after game.State, _ []string) bool {
		return winsBy(c, after, after.Last().Color)
	},
	`takes over Black's first move`: func(_ claim, after game.State, _ []string) bool {
		return after.Last().Move == "swap"
	},
	`is about even, so that a swap gains little`: func(_ claim, after game.State, _ []string) bool {
		return slices.Contains(after.Moves(), "swap")
	},
	`attacks both ` + linkName + ` and ` + linkName: func(c claim, after game.State, w []string) bool {
		return w[0] != w[1] && goes(c, after, after.Turn(), w[0], "safe", "weak") &&
			goes(c, after, after.Turn(), w[1], "safe", "weak")
	},
	`saves ` + linkName + `(?:, and cuts ` + linkName + `)?`: func(c claim, after game.State, w []string) bool {
		return goes(c, after, after.Last().Color, w[0], "weak", "safe") &&
			(w[1] == "" || goes(c, after, after.Turn(), w[1], "weak", "cut"))
	},
	`cuts ` + linkName: func(c claim, after game.State, w []string) bool {
		return goes(c, after, after.Turn(), w[0], "weak", "cut")
	},
	`links ` + cell + ` with ` + cell: func(_ claim, after game.State, w []string) bool {
		return bridges(after, w[0], w[1])
	},
	`links ` + cell + ` to ` + edge: func(_ claim, after game.State, w []string) bool {
		return lands(after, w[0], w[1])
	},
	`breaks into the chain with which ` + color +
		` threatens to win`: func(c claim, after game.State, _ []string) bool {
		return slices.Contains(c.Marks[0].Cells, after.View().(quax.View).Last)
	},
	`attacks ` + linkName + `, and so gains a stone before playing ` +
		move: func(c claim, after game.State, w []string) bool {
		return goes(c, after, after.Turn(), w[0], "safe", "weak") && c.Move(3) == w[1] &&
			goes(c, c.States[2], after.Turn(), w[0], "weak", "safe")
	},
	`stands in the way from ` + cell + ` to ` + edge + `(?:, and extends from ` + cell + ` toward ` + edge + ` ` +
		manner + `)?`: func(
		_ claim, after game.State, w []string,
	) bool {
		return isAhead(after, w[0], w[1]) && (w[2] == "" || gain(after, w[2], w[3]) > 0)
	},
	`extends from ` + cell + ` toward ` + edge + ` ` + manner: func(_ claim, after game.State, w []string) bool {
		shape := shapeOf(spotOf(w[0]), spotOf(after.Last().Move))
		return gain(after, w[0], w[1]) > 0 && (w[2] == "a safe "+shape || w[2] == "one step")
	},
	`runs a ladder from ` + cell + ` through ` + cell + `(?:, with ` + cell + ` as its escape)?`: func(
		c claim, after game.State, w []string,
	) bool {
		return runs(c.Last(), after.Last().Color, w[0], w[1], w[2])
	},
	`takes the middle, .*`: func(_ claim, after game.State, _ []string) bool {
		return fromCenter(after) <= float64(after.View().(quax.View).Size)/4
	},
}

// does checks a deed within a reason.
func does(c claim, after game.State, deed string) bool {
	for pattern, check := range deeds {
		if words := gametest.Match(pattern, deed); words != nil && check(c, after, words[1:]) {
			return true
		}
	}
	return false
}

var faults = map[string]func(claim) bool{
	`misses a move that joins ` + goal + ` at once`: func(c claim) bool { return c.AfterBest().Outcome().Over() },
	`lets ` + color + ` join ` + goal + ` with ` + move: func(c claim) bool {
		return c.Move(2) == c.Words[1] && c.WonBy(c.Mover().Other())
	},
	`takes over a weak first move, .*`:     func(c claim) bool { return c.Played == "swap" },
	`leaves Black a strong first move, .*`: func(c claim) bool { return c.Best == "swap" },
	`is so strong a first move that .*`:    func(c claim) bool { return c.Move(2) == "swap" },
	`is a weaker first move .* plays ` + move: func(c claim) bool {
		return slices.Contains(c.States[1].Moves(), "swap") && c.Move(2) == c.Words[1]
	},
	`ignores ` + color + `'s threat to win with ` + move + `: every move outside .* loses`: func(c claim) bool {
		isInside := slices.Contains(c.Marks[0].Cells, c.States[1].View().(quax.View).Last)
		return !isInside && c.Move(2) == c.Words[1] && winsBy(c, c.Last(), c.Mover().Other())
	},
	`misses a sure win: .*`: func(c claim) bool { return winsBy(c, c.AfterBest(), c.Mover()) },
	`does not stop ` + color + `, whose chain from ` + goal + ` cannot be cut after ` + move: func(c claim) bool {
		return c.Move(2) == c.Words[1] && winsBy(c, c.Last(), c.Mover().Other())
	},
	`spends a turn on a tile that joins no stones`: func(c claim) bool {
		b, at := sideOf(c.States[0], c.Mover()), spotOf(c.States[1].View().(quax.View).Last)
		own := func(files, ranks int) bool { return b.owns(grid.Name(at.file+files, at.rank+ranks)) }
		joins := own(0, 0) && own(1, 1) || own(1, 0) && own(0, 1)
		return len(c.Played) >= 4 && !joins
	},
	`fills a cell that no longer matters: .*`: isUseless,
	`does not save ` + linkName + `, which ` + color + ` now cuts with ` + move: func(c claim) bool {
		return c.Move(2) == c.Words[2] && goes(c, c.States[2], c.Mover(), c.Words[1], "weak", "cut")
	},
	`does not save ` + linkName + `, which needed a move`: func(c claim) bool {
		return goes(c, c.AfterBest(), c.Mover(), c.Words[1], "weak", "safe") &&
			goes(c, c.States[1], c.Mover(), c.Words[1], "weak", "weak")
	},
	`leaves ` + linkName + `, which could be cut, for ` + color + ` to save`: func(c claim) bool {
		return goes(c, c.AfterBest(), c.Mover().Other(), c.Words[1], "weak", "cut") &&
			goes(c, c.States[1], c.Mover().Other(), c.Words[1], "weak", "weak")
	},
	`fills in ` + linkName + `, which was safe and needed no move`: func(c claim) bool {
		return goes(c, c.States[1], c.Mover(), c.Words[1], "safe", "safe") &&
			slices.Contains(c.Marks[1].Cells, c.States[1].View().(quax.View).Last)
	},
	`counts on ` + linkName + `, which is not safe: ` + color + ` cuts it with ` + move: func(c claim) bool {
		return slices.Contains(strings.Fields(c.Words[1]), c.Played) && c.Move(2) == c.Words[2] &&
			goes(c, c.States[2], c.Mover(), c.Words[1], "weak", "cut")
	},
	`allows ` + move + `, which (.*)`: func(c claim) bool {
		return c.Move(2) == c.Words[1] && does(c, c.States[2], c.Words[2])
	},
	`leaves the key cell ` + move + ` to ` + color + `, whose stone there (.*)`: func(c claim) bool {
		return c.Move(2) == c.Words[1] && c.Best == c.Words[1] && does(c, c.States[2], c.Words[2])
	},
	`passes up a move that (.*)`: func(c claim) bool { return does(c, c.AfterBest(), c.Words[1]) },
	`lets ` + color + ` run a ladder from ` + cell + ` through ` + cell + `(?:, with ` + cell +
		` as its escape)?`: func(c claim) bool {
		return runs(c.Last(), c.Mover().Other(), c.Words[1], c.Words[2], c.Words[3])
	},
	`passes up a ladder from ` + cell + ` through ` + cell + `(?:, with ` + cell +
		` as its escape)?`: func(c claim) bool {
		return slices.ContainsFunc(c.BestStates, func(s game.State) bool {
			return runs(s, c.Mover(), c.Words[1], c.Words[2], c.Words[3])
		})
	},
	`attacks ` + linkName + `, which is safe: ` + color + ` just answers ` + move: func(c claim) bool {
		return c.Move(2) == c.Words[2] && goes(c, c.States[1], c.Mover().Other(), c.Words[1], "safe", "weak") &&
			goes(c, c.States[2], c.Mover().Other(), c.Words[1], "weak", "safe")
	},
	`(does not hold|blocks too close to) ` + cell + `(?: back)?: ` + color + ` gets past with ` + cell + `, ` +
		manner: func(c claim) bool {
		b, block, reply := sideOf(c.States[2], c.Mover().Other()), spotOf(c.Played), spotOf(c.Words[3])
		isPast := slices.ContainsFunc(b.edges(), func(edge string) bool {
			return isAhead(c.States[1], c.Words[2], edge) && b.linesTo(reply, edge) <= b.linesTo(block, edge)
		})
		return c.Move(2) == c.Words[3] && isPast &&
			(c.Words[1] == "does not hold" || block.distance(spotOf(c.Words[2])) == 1)
	},
	`leaves ` + cell + ` and ` + cell + ` apart, though one stone could link them`: func(c claim) bool {
		return bridges(c.AfterBest(), c.Words[1], c.Words[2]) && !bridges(c.States[1], c.Words[1], c.Words[2])
	},
	`leaves ` + cell + ` short of ` + edge + `, though one stone could link it there`: func(c claim) bool {
		return lands(c.AfterBest(), c.Words[1], c.Words[2])
	},
	`gains only one line toward ` + edge + `, where a safe (.*) from ` + cell + ` gains two`: func(c claim) bool {
		b := sideOf(c.States[1], c.Mover())
		return gain(c.AfterBest(), c.Words[3], c.Words[1]) == 2 &&
			shapeOf(spotOf(c.Words[3]), spotOf(c.Best)) == c.Words[2] &&
			b.linesTo(spotOf(c.Played), c.Words[1]) == b.linesTo(spotOf(c.Best), c.Words[1])+1
	},
	`(?:plays at the rim while the middle is open|leaves the middle to ` + color + `): .*`: func(c claim) bool {
		return fromCenter(c.States[1]) >= fromCenter(c.AfterBest())+2
	},
	`adds to the end that is already linked to ` + edge + `, while the chain's open end is at ` +
		cell: func(c claim) bool {
		b := sideOf(c.States[1], c.Mover())
		return b.owns(c.Words[2]) && b.linesTo(spotOf(c.Played), c.Words[1]) < b.linesTo(spotOf(c.Words[2]), c.Words[1])
	},
	`does not block the way from ` + cell + ` to ` + edge + `(?:, and ` + color + ` runs on to ` + cell +
		`)?`: func(c claim) bool {
		return isAhead(c.AfterBest(), c.Words[1], c.Words[2]) && !isAhead(c.States[1], c.Words[1], c.Words[2]) &&
			(c.Words[3] == "" || c.Move(2) == c.Words[3])
	},
	`blocks beside the way from ` + cell + ` to ` + edge + `, and not straight across it`: func(c claim) bool {
		runner, at := spotOf(c.Words[1]), spotOf(c.Played)
		return isAhead(c.States[1], c.Words[1], c.Words[2]) && runner.file != at.file && runner.rank != at.rank
	},
	`lets ` + color + ` block the way from ` + cell + ` to ` + edge + ` with ` + cell: func(c claim) bool {
		return c.Move(2) == c.Words[3] && isAhead(c.States[2], c.Words[1], c.Words[2])
	},
	`takes no chain nearer to an edge, while ` + cell + ` could go on toward ` + edge: func(c claim) bool {
		return gain(c.AfterBest(), c.Words[1], c.Words[2]) > 0 && gain(c.States[1], c.Words[1], c.Words[2]) <= 0
	},
	gametest.Unexplained: gametest.IsUnexplained,
}

func TestEveryReasonIsBorneOut(t *testing.T) {
	checks := gametest.Checks{Faults: faults, Purposes: map[string]func(claim) bool{}}
	for pattern, check := range deeds {
		checks.Purposes[pattern] = func(c claim) bool { return check(c, c.States[1], c.Words[1:]) }
	}
	used := map[string]int{}
	for seed := range uint64(gametest.Scaled(6, 24)) {
		tiles := strings.Repeat(quaxtest.Taylor, int(seed/6%2))
		rules := quaxtest.Rules(t, fmt.Sprintf("size = %d\n%s", 4+seed%6, tiles))
		maps.Copy(used, checks.Run(t, rules.Start(), seed, 36))
	}
	// A swap of a weak opening is rare in whole games.
	weakOpening := gametest.Play(t, quaxtest.Rules(t, "size = 3").Start(), "a1")
	for seed := range uint64(40) {
		maps.Copy(used, checks.Run(t, weakOpening, seed, 1))
	}
	opened := gametest.Play(t, quaxtest.Rules(t, "").Start(), "b2 f6")
	maps.Copy(used, checks.Plant(t, opened, "h8 b9", "h6 b9"))
	maps.Copy(used, checks.Plant(t, gametest.Play(t, opened, "c4 j10"), "c5 k1", "c6 k1"))
	checks.WantAllUsed(t, used)
}

func TestTheSurveyDrawsEachLinkWithItsStrength(t *testing.T) {
	drawn := map[game.MarkKind]int{}
	for _, s := range gametest.RandomGame(t, quaxtest.Rules(t, "size = 7"), 1, 60) {
		for _, mark := range (quax.Game{}).Coach().Survey(s) {
			drawn[mark.Kind]++
			if mark.Kind == game.Zone {
				continue
			}
			b := sideOf(s, s.View().(quax.View).Taken[mark.Cells[0]])
			from, to := spotOf(mark.Cells[0]), spotOf(mark.Cells[1])
			got := []string{}
			if b.owns(to.name()) {
				got = append(got, b.strength(b.between(from, to)))
			}
			for _, edge := range b.edges() {
				if b.linesTo(to, edge) == 0 {
					got = append(got, b.strength(b.toEdge(from, edge)))
				}
			}
			want := strings.TrimSuffix(string(mark.Kind), "-link")
			if !slices.Contains(got, want) && !slices.Contains(got, "unknown") {
				t.Errorf("in %s, %v is %s", s.Position(), mark, got)
			}
		}
	}
	if len(drawn) != 3 {
		t.Error("it drew", drawn)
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
