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

// ideas names the bits of engine.Idea, in order.
var ideas = []string{"rave", "priors", "patterns", "connections", "reuse", "solver"}

var engineKind = game.EngineKind(ideas, func(bounds game.Limits, resources game.Resources, without uint, seed uint64) game.Bot {
	return &engineBot{Engine: engine.New(engine.Options{Resources: resources, Without: engine.Idea(without)}, seed), bounds: bounds}
})

var levelKind = game.LevelKind(engine.LevelPlayouts, func(level int, bounds game.Limits, seed uint64) game.Bot {
	return &engineBot{
		Engine: engine.New(engine.Options{Resources: game.Modest}, seed),
		bounds: bounds, haste: engine.LevelHaste[level-1], random: rand.New(rand.NewPCG(seed, 0)),
	}
})

type engineBot struct {
	*engine.Engine
	bounds game.Limits
	haste  float64
	random *rand.Rand
}

func (b *engineBot) Think(ctx context.Context, state game.State, limits game.Limits, progress func(game.Thought)) (game.Thought, error) {
	s := state.(*State)
	if s.Outcome().Over() {
		return game.Thought{}, game.ErrOver
	}
	result := b.Search(ctx, &s.position, s.history(), limits.Within(b.bounds), func(r engine.Result) { progress(s.thoughtOf(r)) })
	if b.haste > 0 && b.random.Float64() < b.haste {
		result.Lines = []engine.Line{{Moves: []rules.Move{engine.HastyMove(&s.position, b.random)}, Chances: result.Lines[0].Chances}}
	}
	thought := s.thoughtOf(result)
	progress(thought)
	return thought, nil
}

func (s *State) history() (moves []rules.Move) {
	for ; s.previous != nil; s = s.previous {
		moves = append(moves, s.move)
	}
	slices.Reverse(moves)
	return moves
}

func (s *State) thoughtOf(r engine.Result) game.Thought {
	return game.Thought{Depth: r.Depth, Nodes: r.Playouts, Lines: game.Map(r.Lines, func(l engine.Line) game.Line {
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
	return s.thoughtOf(b.Search(ctx, &s.position, s.history(), limits, func(engine.Result) {})).Ratings(ratingSpread)
}
