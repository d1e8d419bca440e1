// Package metrics counts what happens in games of Quax, and says what follows for its rules.
package metrics

import (
	"context"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/rules"
)

// Metrics is about one rule set.
type Metrics struct{ Set *rules.RuleSet }

// The counts.
const (
	placed    = "placed" // stones and tiles
	tiles     = "tiles"
	tiled     = "tiled" // 1 if the game had a tile
	swapped   = "swapped"
	wonByTile = "won by tile" // 1 if the winner's stones alone do not join its edges
)

// Schema lists all that Observe may count.
func (Metrics) Schema() metrics.Schema {
	return metrics.Schema{Counters: []metrics.Counter{
		{Name: placed, PerPly: 1},
		{Name: tiles, PerPly: 1},
		{Name: tiled, PerGame: 1},
		{Name: swapped, PerGame: 1},
		{Name: wonByTile, PerGame: 1},
	}}
}

// Observe counts a game. positions has one more entry than moves.
func (Metrics) Observe(
	ctx context.Context, positions []rules.Position, moves []rules.Move,
) (metrics.Observation, error) {
	counts := map[string]float64{}
	for _, m := range moves {
		if m == rules.Swap {
			counts[swapped] = 1
			continue
		}
		counts[placed]++
		if m.IsTile() {
			counts[tiles]++
			counts[tiled] = 1
		}
	}
	if needsTile(&positions[len(moves)]) {
		counts[wonByTile] = 1
	}
	leads, err := findLeads(ctx, positions, moves)
	return metrics.Observation{Counts: counts, Leads: leads}, err
}

func needsTile(end *rules.Position) bool {
	winner, won := end.Winner()
	if !won {
		return false
	}
	edges := end.Edges[winner]
	return !rules.Flood(edges[0], end.Stones(winner), rules.Set{}).Meets(edges[1])
}

// The network's look at every few plies says who leads. The length of a side's shortest path would say too little.
const (
	leadPlies    = 4
	leadNodes    = 1
	clearChances = 0.85
)

func findLeads(ctx context.Context, positions []rules.Position, moves []rules.Move) ([]game.Color, error) {
	searcher := engine.New(engine.Options{Resources: game.DefaultResources}, 1)
	defer searcher.Release()
	var leads []game.Color
	for ply := leadPlies; ply < len(moves); ply += leadPlies {
		p := &positions[ply]
		found := searcher.Search(ctx, p, moves[:ply], game.Limits{Nodes: leadNodes}, func(engine.Result) {})
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		chances := found.Lines[0].Chances
		if chances >= clearChances {
			leads = append(leads, p.Turn())
		} else if chances <= 1-clearChances {
			leads = append(leads, p.Turn().Other())
		}
	}
	return leads, nil
}
