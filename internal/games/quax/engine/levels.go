package engine

import (
	"math"
	"math/rand/v2"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// LevelNodes is each level's budget. The top level has a time instead. The network's first look is stronger than
// these levels are meant to be, so their handicaps are what sets them apart.
var LevelNodes = [game.Levels - 1]int64{1, 1, 1, 1, 1, 1, 1, 1, 1}

// LevelRatings is the scale on which bots are rated. Those below the top level are fixed, so a change of the engine
// must keep each of those levels at its strength. The top level's is an estimate, to be renewed with the engine.
var LevelRatings = [game.Levels]int{400, 619, 786, 913, 1116, 1253, 1357, 1397, 1452, 1940}

// Handicap is how a level goes wrong.
type Handicap struct {
	// Temperature has it draw one of the most promising moves at random. The higher, the less it prefers the best.
	Temperature float32
	// Haste is the chance of a move made without a thought for the opponent.
	Haste float64
}

// LevelHandicaps holds each level's handicap. The top level has none.
var LevelHandicaps = [game.Levels]Handicap{
	{Temperature: 2.2, Haste: 0.8},
	{Temperature: 2.2, Haste: 0.32},
	{Temperature: 2.2, Haste: 0.16},
	{Temperature: 2.2, Haste: 0.07},
	{Temperature: 1.96},
	{Temperature: 1.5},
	{Temperature: 1.22},
	{Temperature: 1.05},
	{Temperature: 0.84},
}

// plausibleMoves is how many moves a level draws from. Its mistakes are then moves that a person might think of too.
const plausibleMoves = 8

// draw returns one of the moves, by their shares.
func draw(moves []rated, random *rand.Rand) []rated {
	left := random.Float32()
	for i, m := range moves {
		left -= m.promise
		if left < 0 {
			return moves[i : i+1]
		}
	}
	return moves[:1]
}

// A beginner finds all detours of this many stones equally useless.
const longestDetour = 5

// HastyMove is what a beginner plays: it extends its own shortest path, and never blocks.
func HastyMove(p *rules.Position, random *rand.Rand) rules.Move {
	var k connector
	if own := k.connect(p, p.Turn()); own.strength != unconnected {
		return own.key
	}
	var paths rules.Paths
	paths.Measure(p, p.Turn())
	moves, near := worthTrying(p), rules.Corners(rules.Beside(p.Stones(p.Turn())).And(p.Rhombi))
	best, bestScore := rules.Tile(moves.Rhombi.First()), math.MinInt
	for point := range moves.Octagons.All() {
		detour := longestDetour
		if paths.Usable.Has(point) {
			detour = min(paths.Detour(point), longestDetour)
		}
		score := random.IntN(100) - 60*detour
		if near.Has(point) {
			score += 70
		}
		if score > bestScore {
			best, bestScore = rules.Stone(point), score
		}
	}
	return best
}
