package war

import (
	"context"
	"math/rand/v2"

	"quarrel/internal/game"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
)

func (Game) Bots() []game.BotKind { return []game.BotKind{levelKind(), classicKind, engineKind()} }

// techniques names the bits of engine.Technique, in order.
var techniques = []string{
	"null_move", "futility", "move_count", "reductions", "details", "tactics", "promise", "fighting",
}

// engineVersion is raised by any change to the play of the engine, or of the levels that are made of it.
const engineVersion = 4

func engineKind() game.BotKind {
	kind := engineKindWith(nil)
	kind.ReadWeights = readWeights
	return kind
}

// engineKindWith takes nil for the built-in weights.
func engineKindWith(weights *engine.Weights) game.BotKind {
	kind := game.EngineKind(engineVersion, techniques, func(s game.EngineSettings) game.Bot {
		options := engine.Options{
			Resources: s.Resources, Weights: weights, Without: engine.Technique(s.Without), Style: styleOf(s.Options),
		}
		return &engineBot{Engine: engine.New(options, s.Seed), bounds: s.Bounds}
	})
	kind.Options = append(kind.Options, styleOptions...)
	return kind
}

func readWeights(text string) (game.Trained, error) {
	trained, err := engine.ParseTrained(text)
	if err != nil {
		return game.Trained{}, err
	}
	return game.Trained{
		Text:       trained.String(),
		CheckRules: func(r game.Rules) error { return trained.CheckRules(r.(Rules).Set) },
		New:        engineKindWith(trained.Weights).New,
	}, nil
}

func levelKind() game.BotKind {
	kind := game.LevelKind(engineVersion, engine.LevelNodes, engine.LevelRatings, newLevelBot)
	kind.Options = append(kind.Options, styleOptions...)
	return kind
}

func newLevelBot(s game.EngineSettings) game.Bot {
	options := engine.LevelOptions(s.Level)
	options.Resources, options.Style = s.Resources, styleOf(s.Options)
	return &engineBot{
		Engine: engine.New(options, s.Seed),
		bounds: s.Bounds,
		budget: s.Bounds.Nodes,
		haste:  engine.LevelHandicaps[s.Level-1].Haste,
		random: rand.New(rand.NewPCG(s.Seed, 0)),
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
