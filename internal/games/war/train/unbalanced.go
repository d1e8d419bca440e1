package train

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
)

// Unbalanced describes positions in which Black leads. Between equal engines, even positions are mostly drawn, and so
// say little of which is better.
type Unbalanced struct {
	Lead      int // in armed pieces, which are taken from White at random
	MostArmed int // that Black may have
}

// Position plays games until one reaches an even, quiet position with few enough pieces, and gives Black the lead.
func (u Unbalanced) Position(ctx context.Context, set game.Rules, seed uint64) (*rules.Position, error) {
	const mostGames = 200
	random := rand.New(rand.NewPCG(seed, 0))
	for range mostGames {
		p := u.evenPosition(ctx, set, random)
		if p == nil {
			continue
		}
		for range u.Lead {
			armed := slices.Collect(p.Armed(game.White).All())
			p = p.Without(armed[random.IntN(len(armed))])
		}
		// As after any loss, no quiet ply has passed. Their number is the last word of a position.
		text := strings.TrimRight(p.String(), "0123456789") + "0"
		if s, err := set.SetUp(text); err == nil && !s.Outcome().Over() {
			return positionOf(s), nil
		}
	}
	return nil, errors.Join(ctx.Err(), errors.New("no game reached such a position"))
}

// evenPosition returns nil if its game has none.
func (u Unbalanced) evenPosition(ctx context.Context, set game.Rules, random *rand.Rand) *rules.Position {
	const firstPly, evenScore, nodes = 16, 150, 150
	// A level's engine never changes, so every version of the full engine is measured on the same positions.
	options := engine.LevelOptions(game.Levels - 1)
	options.Resources = game.DefaultResources
	player := engine.New(options, 0)
	defer player.Release()
	p := positionOf(set.(war.Rules).Opening(random, 8))
	for ply := 0; ply < game.MaxPlies/10 && ctx.Err() == nil && !p.Outcome(1).Over(); ply++ {
		best := player.Search(ctx, p, nil, game.Limits{Nodes: nodes}, nil).Lines[0]
		armed := p.Armed(game.Black).Count()
		fits := armed == p.Armed(game.White).Count() && armed >= u.Lead && armed <= u.MostArmed
		even := max(best.Score, -best.Score) < evenScore && isQuiet(p, best.Moves[0], best.Score)
		if ply >= firstPly && fits && even {
			return p
		}
		p = p.After(best.Moves[0])
	}
	return nil
}
