package engine

import (
	_ "embed"
	"math/rand/v2"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// LevelNodes is each level's budget. The top level has a time instead.
var LevelNodes = [game.Levels - 1]int64{100, 100, 120, 200, 400, 1200, 5000, 25_000, 160_000}

// LevelRatings is the scale on which bots are rated. Those below the top level are fixed, so a change of the engine
// must keep each of those levels at its strength. The top level's is an estimate, to be renewed with the engine.
var LevelRatings = [game.Levels]int{400, 635, 822, 1128, 1423, 1836, 2053, 2305, 2587, 3150}

//go:embed level_weights.txt
var levelText string

var levelWeights = builtInWeights(levelText)

// LevelOptions sets up the engine of a level. Those below the top one have weights of their own, and do without some
// techniques, so that a stronger engine does not change what a win against them means.
func LevelOptions(level int) Options {
	if level == game.Levels {
		return Options{}
	}
	return Options{
		Weights: levelWeights(), leastFullCount: 16,
		Without: Tactics | Promise | Fighting, Noise: LevelHandicaps[level-1].Noise,
	}
}

// Handicap is how a low level goes wrong.
type Handicap struct {
	// Noise is the most by which it misjudges a position.
	Noise int
	// Haste is the chance of a move made without a thought for the reply.
	Haste float64
}

// LevelHandicaps holds each level's handicap. The levels above these have none.
var LevelHandicaps = [game.Levels]Handicap{
	{Noise: 400, Haste: 0.6},
	{Noise: 320, Haste: 0.33},
	{Noise: 260, Haste: 0.2},
	{Noise: 180, Haste: 0.09},
	{Noise: 90, Haste: 0.025},
}

// HastyMove is what a beginner plays: it takes what it can, and otherwise advances, blind to the reply.
func HastyMove(p *rules.Position, random *rand.Rand) (best rules.Move) {
	goal, bestScore := p.Royal(p.Turn().Other()), 0
	for i, m := range p.AppendMoves(nil) {
		score := random.IntN(100)
		switch effect := p.EffectOf(m); {
		case effect.Victim == goal:
			return m
		case effect.Victim != rules.NoTile && p.Claiming(p.Turn().Other()).Has(effect.Victim), claims(p, m):
			score += 80
		case effect.Intercepted || m.Digs() || m.From() == p.Royal(p.Turn()):
			score -= 40
		case effect.Victim != rules.NoTile:
			score += 60
		case rules.KingSteps(m.To(), goal) < rules.KingSteps(m.From(), goal):
			score += 30
		}
		if i == 0 || score > bestScore {
			best, bestScore = m, score
		}
	}
	return best
}
