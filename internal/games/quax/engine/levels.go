package engine

import (
	"math"
	"math/rand/v2"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// LevelPlayouts is each level's budget. The top level has a time instead.
var LevelPlayouts = [game.Levels - 1]int64{8, 8, 8, 20, 70, 400, 2500, 12_000, 70_000}

// LevelRatings is the scale on which bots are rated. Those below the top level are fixed, so a change of the engine
// must keep each of those levels at its strength. The top level's is an estimate, to be renewed with the engine.
var LevelRatings = [game.Levels]int{400, 570, 773, 975, 1216, 1502, 1777, 1919, 2119, 2319}

// LevelHaste is each level's chance of a move made without a thought for the opponent.
var LevelHaste = [game.Levels]float64{0.85, 0.45, 0.2, 0.07}

// HastyMove is what a beginner plays: it extends its own shortest path, and never blocks.
func HastyMove(p *rules.Position, random *rand.Rand) rules.Move {
	var k connector
	if own := k.connect(p, p.Turn()); own.strength != unconnected {
		return own.key
	}
	var slack [rules.Points]uint8
	measureSlack(p, p.Turn(), &slack)
	moves, near := worthTrying(p), rules.Corners(rules.Beside(p.Stones(p.Turn())).And(p.Rhombi))
	best, bestScore := rules.Tile(moves.rhombi.First()), math.MinInt
	for point := range moves.octagons.All() {
		score := random.IntN(100) - 60*int(slack[point])
		if near.Has(point) {
			score += 70
		}
		if score > bestScore {
			best, bestScore = rules.Stone(point), score
		}
	}
	return best
}
