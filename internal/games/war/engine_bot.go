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

// engineVersion is raised by any change to the play of the engine, or of the levels that are made of it.
const engineVersion = 2

var (
	engineKind = game.EngineKind(engineVersion, techniques, newEngineBot)
	levelKind  = game.LevelKind(engineVersion, engine.LevelNodes, engine.LevelRatings, newLevelBot)
)

func newEngineBot(bounds game.Limits, resources game.Resources, without uint, seed uint64) game.Bot {
	options := engine.Options{Resources: resources, Without: engine.Technique(without)}
	return &engineBot{Engine: engine.New(options, seed), bounds: bounds}
}

func newLevelBot(level int, bounds game.Limits, seed uint64) game.Bot {
	handicap := engine.LevelHandicaps[level-1]
	return &engineBot{
		Engine: engine.New(engine.Options{Resources: game.DefaultResources, Noise: handicap.Noise}, seed),
		bounds: bounds,
		budget: bounds.Nodes,
		haste:  handicap.Haste,
		random: rand.New(rand.NewPCG(seed, 0)),
	}
}

// engineBot adapts the engine to the contract.
type engineBot struct {
	*engine.Engine
	bounds game.Limits // its own, which hold beside those of each search
	budget int64       // a level's nodes, which the engine takes as a budget and not as a limit
	haste  float64     // the chance of a hasty move
	random *rand.Rand
}

func (b *engineBot) Search(
	ctx context.Context, state game.State, limits game.Limits, progress func(game.SearchResult),
) (game.SearchResult, error) {
	s := state.(*State)
	if s.outcome.Over() {
		return game.SearchResult{}, game.ErrOver
	}
	report := func(r engine.Result) { progress(resultOf(r)) }
	within := limits.Within(b.bounds)
	if b.budget > 0 {
		within.Nodes = limits.Nodes
	}
	found := resultOf(b.SearchOnBudget(ctx, s.position, s.earlierKeys(), within, b.budget, report))
	if b.haste > 0 && b.random.Float64() < b.haste {
		move := engine.HastyMove(s.position, b.random)
		found.Lines = game.Choice(move.String(), found.Lines[0].Chances).Lines
	}
	return found, nil
}

func resultOf(r engine.Result) game.SearchResult {
	return game.SearchResult{Depth: r.Depth, Nodes: r.Nodes, Lines: game.Map(r.Lines, lineOf)}
}

func lineOf(l engine.Line) game.Line {
	return game.Line{Moves: game.Map(l.Moves, rules.Move.String), Chances: l.Chances(), Score: l.Score, Mate: l.Mate()}
}

// ratingNodes is the most that a rating of every move may take, so that the ratings keep up with the game.
const ratingNodes = 600_000

// ratingSpread is about the worth of an Infantry.
const ratingSpread = 100

func (b *engineBot) Rate(ctx context.Context, state game.State) []game.Rating {
	s := state.(*State)
	if s.Outcome().Over() {
		return nil
	}
	moves := len(s.Moves())
	limits := game.Limits{Lines: moves, Nodes: ratingNodes}
	if b.bounds.Nodes > 0 {
		limits.Nodes = min(b.bounds.Nodes*int64(moves), ratingNodes)
	}
	result := b.Engine.Search(ctx, s.position, s.earlierKeys(), limits, func(engine.Result) {})
	return resultOf(result).Ratings(ratingSpread)
}
