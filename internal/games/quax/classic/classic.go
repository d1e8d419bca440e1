// Package classic is Quax's original bot, which plays where the shortest paths of both colors cross.
package classic

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// DefaultSwapChance is how often the original swaps as White.
const DefaultSwapChance = 0.5

// Costs that sort before every sum of distances.
const (
	winCost   = -2
	blockCost = -1
)

// Bot is the classic bot.
type Bot struct {
	swapChance float64
	random     *rand.Rand
}

// New makes a bot whose choices depend on the seed alone.
func New(swapChance float64, seed uint64) *Bot {
	return &Bot{swapChance: swapChance, random: rand.New(rand.NewPCG(seed, 0))}
}

// Choose picks a move in a game that is not over.
func (b *Bot) Choose(p *rules.Position) rules.Move {
	if p.CanSwap() && b.random.Float64() < b.swapChance {
		return rules.Swap
	}
	ranked := rank(p)
	if len(ranked) == 0 {
		// Only tiles that join nothing of its own are left.
		moves := p.AppendMoves(nil)
		return moves[b.random.IntN(len(moves))]
	}
	equals := 1
	for equals < min(len(ranked), 3) && ranked[equals].cost == ranked[0].cost {
		equals++
	}
	return ranked[b.random.IntN(equals)].move
}

// Rating is the bot's opinion of a move.
type Rating struct {
	Move    rules.Move
	Percent int
}

// Rate rates the moves that the bot would consider, the best first. It uses no chance, so it cannot change play.
func Rate(p *rules.Position) []Rating {
	ranked := rank(p)
	// Costs are spaced by their order, because the gap before cells that one color cannot use has no size.
	var costs []int
	for _, c := range ranked {
		if c.cost > blockCost && !slices.Contains(costs, c.cost) {
			costs = append(costs, c.cost)
		}
	}
	ratings := make([]Rating, len(ranked))
	for i, c := range ranked {
		percent := 90 - 80*slices.Index(costs, c.cost)/max(len(costs)-1, 1)
		switch c.cost {
		case winCost:
			percent = 100
		case blockCost:
			percent = 95
		}
		ratings[i] = Rating{c.move, percent}
	}
	return ratings
}

type candidate struct {
	move      rules.Move
	cost      int
	offCenter int
}

// rank lists the candidates from the lowest cost to the highest, and among equals from the center outward.
func rank(p *rules.Position) []candidate {
	all, us := findPaths(p), p.Turn()
	var candidates []candidate
	for _, m := range p.AppendMoves(nil) {
		var cost int
		switch {
		case m == rules.Swap:
			continue
		case all.wins(us, m):
			cost = winCost
		case all.wins(us.Other(), m):
			cost = blockCost
		case !m.IsTile():
			cost = all.cost(m)
		case shortens(p, us, m.Point()):
			cost = 2 * closed
			for corner := range rules.Corners(rules.Only(m.Point())).All() {
				cost = min(cost, all.cost(rules.Stone(corner)))
			}
		default:
			continue
		}
		candidates = append(candidates, candidate{m, cost, offCenter(p.Size, m)})
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.cost-b.cost, a.offCenter-b.offCenter, cmp.Compare(a.move, b.move))
	})
	return candidates
}

// shortens reports whether a tile would join two stones that are not yet joined, even by way of an edge.
func shortens(p *rules.Position, c game.Color, rhombus rules.Point) bool {
	apart := func(a, b rules.Point) bool {
		if !p.Stones(c).Has(a) || !p.Stones(c).Has(b) {
			return false
		}
		group := p.Group(c, rules.Only(a))
		for _, edge := range p.Edges[c] {
			if group.And(edge).Any() {
				group = group.Or(p.Group(c, edge))
			}
		}
		return !group.Has(b)
	}
	return apart(rhombus.Rising()) || apart(rhombus.Falling())
}

// offCenter is the square of a cell's distance from the center, in half steps.
func offCenter(size int, cell rules.Move) int {
	x, y := 2*cell.Point().File()-(size-1), 2*cell.Point().Rank()-(size-1)
	if cell.IsTile() {
		x, y = x+1, y+1
	}
	return x*x + y*y
}
