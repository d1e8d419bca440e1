package war

import (
	"context"
	"math/rand/v2"

	"quarrel/internal/game"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
)

func (Game) Bots() []game.BotKind { return []game.BotKind{levelKind, classicKind, engineKind} }

// techniques names the bits of engine.Idea, in order.
var techniques = []string{"null_move", "futility", "move_count", "reductions", "details"}

var engineKind = game.EngineKind(techniques, func(bounds game.Limits, resources game.Resources, without uint, seed uint64) game.Bot {
	return &engineBot{Engine: engine.New(engine.Options{Resources: resources, Without: engine.Technique(without)}, seed), bounds: bounds}
})

var levelKind = game.LevelKind(engine.LevelNodes, func(level int, bounds game.Limits, seed uint64) game.Bot {
	handicap := engine.LevelHandicaps[level-1]
	return &engineBot{
		Engine: engine.New(engine.Options{Resources: game.DefaultResources, Noise: handicap.Noise}, seed),
		bounds: bounds, haste: handicap.Haste, random: rand.New(rand.NewPCG(seed, 0)),
	}
})

type engineBot struct {
	*engine.Engine
	bounds game.Limits
	haste  float64
	random *rand.Rand
}

func (b *engineBot) Search(ctx context.Context, state game.State, limits game.Limits, progress func(game.SearchResult)) (game.SearchResult, error) {
	s := state.(*State)
	if s.outcome.Over() {
		return game.SearchResult{}, game.ErrOver
	}
	found := resultOf(b.Engine.Search(ctx, s.position, s.earlierKeys(), limits.Within(b.bounds), func(r engine.Result) { progress(resultOf(r)) }))
	if b.haste > 0 && b.random.Float64() < b.haste {
		found.Lines = game.Choice(engine.HastyMove(s.position, b.random).String(), found.Lines[0].Chances).Lines
	}
	return found, nil
}

func resultOf(r engine.Result) game.SearchResult {
	return game.SearchResult{Depth: r.Depth, Nodes: r.Nodes, Lines: game.Map(r.Lines, func(l engine.Line) game.Line {
		return game.Line{Moves: game.Map(l.Moves, rules.Move.String), Chances: l.Chances(), Score: l.Score, Mate: l.Mate()}
	})}
}

// ratingNodes is the most that a rating of every move may take, so that it follows the game.
const ratingNodes = 600_000

// ratingSpread is about an Infantry.
const ratingSpread = 100

func (b *engineBot) Rate(ctx context.Context, s game.State) []game.Rating {
	if s.Outcome().Over() {
		return nil
	}
	moves := len(s.Moves())
	limits := game.Limits{Lines: moves, Nodes: ratingNodes}
	if b.bounds.Nodes > 0 {
		limits.Nodes = min(b.bounds.Nodes*int64(moves), ratingNodes)
	}
	return resultOf(b.Engine.Search(ctx, s.(*State).position, s.(*State).earlierKeys(), limits, func(engine.Result) {})).Ratings(ratingSpread)
}
