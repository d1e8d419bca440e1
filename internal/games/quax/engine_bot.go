package quax

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/rules"
)

func (Game) Bots() []game.BotKind { return []game.BotKind{levelKind, classicKind, engineKind} }

// techniques names the bits of engine.Idea, in order.
var techniques = []string{"rave", "priors", "patterns", "connections", "reuse", "solver"}

var engineKind = game.EngineKind(techniques, func(bounds game.Limits, resources game.Resources, without uint, seed uint64) game.Bot {
	return &engineBot{Engine: engine.New(engine.Options{Resources: resources, Without: engine.Technique(without)}, seed), bounds: bounds}
})

var levelKind = game.LevelKind(engine.LevelPlayouts, func(level int, bounds game.Limits, seed uint64) game.Bot {
	return &engineBot{
		Engine: engine.New(engine.Options{Resources: game.DefaultResources}, seed),
		bounds: bounds, haste: engine.LevelHaste[level-1], random: rand.New(rand.NewPCG(seed, 0)),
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
	if s.Outcome().Over() {
		return game.SearchResult{}, game.ErrOver
	}
	result := b.Engine.Search(ctx, &s.position, s.history(), limits.Within(b.bounds), func(r engine.Result) { progress(s.resultOf(r)) })
	if b.haste > 0 && b.random.Float64() < b.haste {
		result.Lines = []engine.Line{{Moves: []rules.Move{engine.HastyMove(&s.position, b.random)}, Chances: result.Lines[0].Chances}}
	}
	found := s.resultOf(result)
	progress(found)
	return found, nil
}

func (s *State) history() (moves []rules.Move) {
	for ; s.previous != nil; s = s.previous {
		moves = append(moves, s.move)
	}
	slices.Reverse(moves)
	return moves
}

func (s *State) resultOf(r engine.Result) game.SearchResult {
	return game.SearchResult{Depth: r.Depth, Nodes: r.Playouts, Lines: game.Map(r.Lines, func(l engine.Line) game.Line {
		p := s.position
		return game.Line{Chances: l.Chances, Score: game.ScoreOf(l.Chances), Mate: l.Mate, Moves: game.Map(l.Moves, func(m rules.Move) string {
			defer p.Apply(m)
			return p.Spell(m)
		})}
	})}
}

// A rating of every move takes many moves' worth of a level's playouts, but few enough to follow the game.
const ratingMoves, mostRatingPlayouts = 250, 100_000

// ratingSpread is the gap in score between even chances and about one in five.
const ratingSpread = 350

func (b *engineBot) Rate(ctx context.Context, state game.State) []game.Rating {
	s := state.(*State)
	if s.Outcome().Over() {
		return nil
	}
	playouts := min(ratingMoves*cmp.Or(b.bounds.Nodes, mostRatingPlayouts), mostRatingPlayouts)
	limits := game.Limits{Lines: rules.MoveSlots, Nodes: playouts}
	return s.resultOf(b.Engine.Search(ctx, &s.position, s.history(), limits, func(engine.Result) {})).Ratings(ratingSpread)
}
