package quax

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/rules"
)

func (Game) Bots() []game.BotKind { return []game.BotKind{levelKind, classicKind, engineKind} }

// techniques names the bits of engine.Technique, in order.
var techniques = []string{"reuse", "solver"}

// retired names the options that switched parts of earlier searches. They are accepted, and have no effect.
var retired = []string{"connections", "rave", "priors", "patterns"}

// engineVersion is raised by any change to the play of the engine, or of the levels that are made of it.
const engineVersion = 5

var (
	engineKind = game.EngineKind(engineVersion, slices.Concat(techniques, retired), newEngineBot)
	levelKind  = game.LevelKind(engineVersion, engine.LevelNodes, engine.LevelRatings, newLevelBot)
)

func newEngineBot(s game.EngineSettings) game.Bot {
	options := engine.Options{Resources: s.Resources, Without: engine.Technique(s.Without)}
	return &engineBot{Engine: engine.New(options, s.Seed), bounds: s.Bounds}
}

func newLevelBot(s game.EngineSettings) game.Bot {
	handicap := engine.LevelHandicaps[s.Level-1]
	return &engineBot{
		Engine: engine.New(engine.Options{Resources: s.Resources, Temperature: handicap.Temperature}, s.Seed),
		bounds: s.Bounds,
		haste:  handicap.Haste,
		random: rand.New(rand.NewPCG(s.Seed, 0)),
	}
}

// engineBot adapts the engine to the contract.
type engineBot struct {
	*engine.Engine
	bounds game.Limits // its own, which hold beside those of each search
	haste  float64     // the chance of a hasty move
	random *rand.Rand
	// The state of the last search, and the best move that it found.
	searched *State
	best     rules.Move
}

func (b *engineBot) Search(
	ctx context.Context, state game.State, limits game.Limits, progress func(game.SearchResult),
) (game.SearchResult, error) {
	s := state.(*State)
	if s.Outcome().Over() {
		return game.SearchResult{}, game.ErrOver
	}
	report := func(r engine.Result) { progress(s.resultOf(r)) }
	result := b.Engine.Search(ctx, &s.position, s.history(), limits.Within(b.bounds), report)
	b.searched, b.best = s, result.Lines[0].Moves[0]
	if b.haste > 0 && b.random.Float64() < b.haste {
		move := engine.HastyMove(&s.position, b.random)
		result.Lines = []engine.Line{{Moves: []rules.Move{move}, Chances: result.Lines[0].Chances}}
	}
	found := s.resultOf(result)
	progress(found)
	return found, nil
}

// mostVisited is the number of moves that Visits lists. The others get few visits, and would fill a checkpoint.
const mostVisited = 32

// Visits says how often the last search tried the moves that it tried most.
func (b *engineBot) Visits() map[string]int64 {
	all := b.RootVisits()
	moves := slices.SortedFunc(maps.Keys(all), func(a, b rules.Move) int {
		return cmp.Or(cmp.Compare(all[b], all[a]), cmp.Compare(a, b))
	})
	// A proof or a swap can choose another move than the most visited, and then the visits would mislead.
	if all[b.best] == 0 || all[b.best] < all[moves[0]] {
		return map[string]int64{b.searched.position.Spell(b.best): 1}
	}
	visits := map[string]int64{}
	for _, m := range moves[:min(len(moves), mostVisited)] {
		if all[m] > 0 {
			visits[b.searched.position.Spell(m)] = all[m]
		}
	}
	return visits
}

func (s *State) history() (moves []rules.Move) {
	for ; s.previous != nil; s = s.previous {
		moves = append(moves, s.move)
	}
	slices.Reverse(moves)
	return moves
}

func (s *State) resultOf(r engine.Result) game.SearchResult {
	return game.SearchResult{Depth: r.Depth, Nodes: r.Nodes, Lines: game.Map(r.Lines, s.lineOf)}
}

// lineOf plays through a line, since a tile's spelling depends on the position.
func (s *State) lineOf(l engine.Line) game.Line {
	line := game.Line{Chances: inOwnGames(l.Chances), Score: game.ScoreOf(l.Chances), Mate: l.Mate}
	p := s.position
	for _, m := range l.Moves {
		line.Moves = append(line.Moves, p.Spell(m))
		p.Apply(m)
	}
	return line
}

// inOwnGames turns the network's chances into those of the engine against itself. The network has learned from games
// with random moves in them, in which a lead is less safe, and it is a little too hopeful for the side to move.
func inOwnGames(chances float64) float64 {
	const sureness, hope = 1.75, 1.12
	win, loss := math.Pow(chances, sureness)/hope, math.Pow(1-chances, sureness)
	return win / (win + loss)
}

// Rating every move takes the nodes that a level spends on ratingMoves moves, up to a limit that lets the ratings
// keep up with the game.
const ratingMoves, mostRatingNodes = 250, 3000

// ratingSpread is the gap in score between even chances and about one in five.
const ratingSpread = 350

func (b *engineBot) Rate(ctx context.Context, state game.State) []game.Rating {
	s := state.(*State)
	if s.Outcome().Over() {
		return nil
	}
	nodes := min(ratingMoves*cmp.Or(b.bounds.Nodes, mostRatingNodes), mostRatingNodes)
	limits := game.Limits{Lines: rules.MoveSlots, Nodes: nodes}
	result := b.Engine.Search(ctx, &s.position, s.history(), limits, func(engine.Result) {})
	return s.resultOf(result).Ratings(ratingSpread)
}
