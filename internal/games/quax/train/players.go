package train

import (
	"context"
	"math"
	"math/rand/v2"

	"quarrel/internal/game"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/quax/rules"
)

// newEngine keeps no tree between moves, since that would have visits that the next search did not give.
func newEngine(net *network.Network, seed uint64) *engine.Engine {
	options := engine.Options{Resources: game.DefaultResources, Without: engine.Reuse | engine.Solving, Network: net}
	return engine.New(options, seed)
}

// explorer plays the games of self-play.
type explorer struct {
	*engine.Engine
	nodes  int64
	random *rand.Rand
	policy map[string]int64
}

func newExplorer(net *network.Network, nodes int64, seed uint64) *explorer {
	return &explorer{Engine: newEngine(net, seed), nodes: nodes, random: rand.New(rand.NewPCG(seed, 1))}
}

// One move in strayOdds is a random stone or tile, since people play moves that the engine never would.
const strayOdds = 70

// Visits gives the policy that the last search found, which serves in place of its visits.
func (b *explorer) Visits() map[string]int64 { return b.policy }

func (b *explorer) Search(
	_ context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	p := quax.PositionOf(s)
	lesson := b.Explore(&p, b.nodes, b.random)
	b.policy = map[string]int64{}
	for m, share := range lesson.Policy {
		if rounded := int64(math.Round(share * wholePolicy)); rounded > 0 {
			b.policy[p.Spell(m)] = rounded
		}
	}
	if b.random.IntN(strayOdds) == 0 {
		moves := p.AppendMoves(nil)
		if stray := moves[b.random.IntN(len(moves))]; stray != rules.Swap {
			lesson.Move = stray
		}
	}
	return game.Choice(p.Spell(lesson.Move), lesson.Chances), nil
}

// Contender is the engine with one of the two networks of a gating match.
type Contender struct {
	Network *network.Network
	Nodes   int64
}

func (c Contender) String() string { return c.Network.Name() }

// New makes the bot for one game.
func (c Contender) New(_ game.Rules, seed uint64) game.Bot {
	return contender{newEngine(c.Network, seed), c.Nodes}
}

type contender struct {
	*engine.Engine
	nodes int64
}

func (b contender) Search(
	ctx context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	p := quax.PositionOf(s)
	best := b.Engine.Search(ctx, &p, nil, game.Limits{Nodes: b.nodes}, func(engine.Result) {}).Lines[0]
	return game.Choice(p.Spell(best.Moves[0]), best.Chances), nil
}
