// Package train is Quax's part of training: which games are played, and how the priors and the playouts are learned.
// tools/train runs it. See docs/engines.md.
package train

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/rules"
)

// Game is one line of the training data.
type Game struct {
	Size  int
	Moves []rules.Move
	// Visits holds, for each ply that was searched and not decided, how often the search tried each move.
	Visits []map[rules.Move]int64
}

// trainingRules has no pie rule, since the priors do not judge the swap.
func trainingRules(size int) *rules.RuleSet { return &rules.RuleSet{Size: size} }

type recipe struct{ playouts int64 }

// NewRecipe has the engine play itself with some playouts for each move.
func NewRecipe(playouts int64) (selfplay.Recipe, error) {
	if playouts < 1 {
		return nil, fault.Invalid.Errorf("a move needs at least one playout")
	}
	return recipe{playouts}, nil
}

func (r recipe) String() string { return fmt.Sprintf("engine:nodes=%d,reuse=0", r.playouts) }

func (r recipe) New(_ game.Rules, seed uint64) game.Bot {
	// A tree that was kept from the last move would have visits that this search did not give.
	options := engine.Options{Resources: game.DefaultResources, Without: engine.Reuse}
	return &player{engine: engine.New(options, seed), playouts: r.playouts, random: rand.New(rand.NewPCG(seed, 0))}
}

func (recipe) Start(random *rand.Rand) game.State {
	sizes := []int{7, 9, 9, 11, 11, 11}
	set := trainingRules(sizes[random.IntN(len(sizes))])
	return quax.Rules{Set: set}.Opening(random, 1+random.IntN(4))
}

func isProven(s selfplay.Search) bool { return s.Chances == 0 || s.Chances == 1 }

// Adjudicate ends a game whose result is proven.
func (recipe) Adjudicate(searched game.State, found selfplay.Search) game.Outcome {
	if !isProven(found) {
		return game.Unfinished
	}
	winner := searched.Turn()
	if found.Chances == 0 {
		winner = winner.Other()
	}
	return game.Win(winner, "the engine has proven the win")
}

func (recipe) Data(final game.State, searches []selfplay.Search) (any, error) {
	_, moves := game.History(final)
	opening := len(moves) - len(searches)
	p := final.Rules().(quax.Rules).Set.Start()
	data := Game{Size: p.Rules().Size}
	for ply, text := range moves {
		var search selfplay.Search
		if ply >= opening {
			search = searches[ply-opening]
			if isProven(search) {
				break
			}
		}
		m, err := p.ParseMove(text)
		if err != nil {
			return nil, err
		}
		visits, err := parseVisits(&p, search.Visits)
		if err != nil {
			return nil, err
		}
		data.Moves = append(data.Moves, m)
		data.Visits = append(data.Visits, visits)
		p.Apply(m)
	}
	return data, nil
}

func parseVisits(p *rules.Position, spelled map[string]int64) (map[rules.Move]int64, error) {
	if len(spelled) == 0 {
		return nil, nil
	}
	visits := map[rules.Move]int64{}
	for text, count := range spelled {
		m, err := p.ParseMove(text)
		if err != nil {
			return nil, err
		}
		visits[m] = count
	}
	return visits, nil
}

// player is the engine, but for a stray stone now and then, as people play them.
type player struct {
	engine   *engine.Engine
	playouts int64
	random   *rand.Rand
	visits   map[string]int64
}

// One move in strayOdds is a stray stone.
const strayOdds = 40

func (b *player) Release()                 { b.engine.Release() }
func (b *player) Visits() map[string]int64 { return b.visits }

func (b *player) Search(
	ctx context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	p, history, err := replay(s)
	if err != nil {
		return game.SearchResult{}, err
	}
	b.visits = nil
	empty := slices.Collect(p.EmptyOctagons().All())
	if len(empty) > 0 && b.random.IntN(strayOdds) == 0 {
		return game.Choice(p.Spell(rules.Stone(empty[b.random.IntN(len(empty))])), 0.5), nil
	}
	best := b.engine.Search(ctx, &p, history, game.Limits{Nodes: b.playouts}, func(engine.Result) {}).Lines[0]
	b.visits = map[string]int64{}
	for m, count := range b.engine.RootVisits() {
		b.visits[p.Spell(m)] = count
	}
	return game.Choice(p.Spell(best.Moves[0]), best.Chances), nil
}

// replay returns a state's position and moves, as the engine takes them.
func replay(s game.State) (p rules.Position, history []rules.Move, err error) {
	p = s.Rules().(quax.Rules).Set.Start()
	_, moves := game.History(s)
	for _, text := range moves {
		m, err := p.ParseMove(text)
		if err != nil {
			return p, nil, err
		}
		p.Apply(m)
		history = append(history, m)
	}
	return p, history, nil
}
