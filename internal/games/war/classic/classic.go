// Package classic is War's original bot: a minimax over the sum of the scores of a line's moves.
package classic

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// MaxDepth is the deepest search.
const MaxDepth = 8

// Options tune the bot.
type Options struct {
	Depth int
	// The weights of the four parts of a move's score.
	Material, Approach, Lead, Noise float64
	// A quiet move at the last depth goes on as a random walk with this chance, for this many plies.
	WalkChance float64
	WalkLength int
}

// Defaults are the designer's settings.
var Defaults = Options{Depth: 3, Material: 1, Approach: 1, Lead: 1, Noise: 1, WalkChance: 0.05, WalkLength: 1}

// Bot is the classic bot.
type Bot struct {
	options Options
	random  *rand.Rand
	moves   []rules.Move // a stack, with the moves of each open ply

	position *rules.Position
	depth    int
	nodes    int64
	ceiling  int64
	done     <-chan struct{}
	stopped  bool
}

// New makes a bot whose choices depend on the seed alone.
func New(options Options, seed uint64) *Bot {
	return &Bot{options: options, random: rand.New(rand.NewPCG(seed, 0))}
}

// Choice is the outcome of a search.
type Choice struct {
	Move    rules.Move
	Score   float64 // of its line
	Chances float64 // a rough expected score, from the armies' values
	Depth   int
	Nodes   int64
}

// Choose searches a position that has a move. A depthLimit above 0 caps the bot's own depth.
// If ctx ends first, it chooses among the moves that it has finished.
func (b *Bot) Choose(ctx context.Context, p *rules.Position, depthLimit int) (best Choice) {
	moves := p.AppendMoves(nil)
	b.search(ctx, p, depthLimit, func() {
		best = Choice{Move: moves[0], Score: math.Inf(-1), Depth: b.depth}
		for _, m := range moves {
			score := b.line(m, 1, best.Score, math.Inf(1))
			if b.stopped {
				break
			}
			if score > best.Score {
				best.Move, best.Score = m, score
			}
		}
	})
	best.Nodes, best.Chances = b.nodes, chances(p, best.Score)
	return best
}

// Rating is the bot's opinion of a move.
type Rating struct {
	Move    rules.Move
	Percent int
}

// Rate rates every move by the score of its line: 100% if it destroys the Commander, 0% if it loses its own,
// the same for the other wins that rules can have, and otherwise from 90% for the best down to 10%.
func (b *Bot) Rate(ctx context.Context, p *rules.Position) []Rating {
	moves := p.AppendMoves(nil)
	var scores []float64
	b.search(ctx, p, 0, func() {
		scores = game.Map(moves, func(m rules.Move) float64 { return b.line(m, 1, math.Inf(-1), math.Inf(1)) })
	})
	ratings := make([]Rating, len(moves))
	for i, m := range moves {
		ratings[i].Move = m
		next := p.After(m)
		switch {
		case next.Royal(next.Turn()) == rules.NoTile, otherWin(next) < 0:
			ratings[i].Percent = 100
		case canDestroyRoyal(next), otherWin(next) > 0:
			ratings[i].Percent = 0
		default:
			shortfall := scores[i] - slices.Max(scores)
			ratings[i].Percent = 10 + int(math.Round(80*math.Exp(shortfall)))
		}
	}
	return ratings
}

func canDestroyRoyal(p *rules.Position) bool {
	royal := p.Royal(p.Turn().Other())
	return slices.ContainsFunc(p.AppendAttacks(nil), func(m rules.Move) bool { return p.EffectOf(m).Victim == royal })
}

// otherWin is 1 if the side to move has won by an objective, by arms or by the tiebreak, and -1 if it has so lost.
// The designer's bot knows none of these, so they count as much as the Commander does to it.
func otherWin(p *rules.Position) int {
	ending, loser := p.Verdict(1)
	switch {
	case ending != rules.Claimed && ending != rules.Unarmed && !ending.ByTiebreak():
		return 0
	case loser == p.Turn():
		return -1
	default:
		return 1
	}
}

// endScore is the worth of a position without moves, to the side to move.
func (b *Bot) endScore() float64 {
	p := b.position
	return float64(b.options.Material * float64(otherWin(p)*p.Rules().RoyalKind(p.Turn()).Value))
}

// A search of depth 3 may take this many nodes, and each further ply this many times more. Only a board on which
// everything attacks everything comes near that, and there a move would take minutes.
const nodeCeiling, ceilingGrowth = 1_000_000, 40

// search runs a pass over the moves. If the pass takes more nodes than the ceiling, it tries again with a ply less.
func (b *Bot) search(ctx context.Context, p *rules.Position, depthLimit int, pass func()) {
	b.position = p.Clone()
	b.depth = b.options.Depth
	b.done = ctx.Done()
	b.nodes = 0
	if depthLimit > 0 {
		b.depth = min(b.depth, depthLimit)
	}
	for {
		growth := int64(math.Pow(ceilingGrowth, float64(max(b.depth-3, 0))))
		b.ceiling = b.nodes + nodeCeiling*growth
		b.stopped = false
		pass()
		if b.nodes <= b.ceiling || b.depth == 1 {
			return
		}
		b.depth--
	}
}

// line scores a move at a depth, less the opponent's best answer. Scores outside the window are only bounds:
// cutting those lines short never changes which move minimax picks.
func (b *Bot) line(m rules.Move, depth int, alpha, beta float64) float64 {
	b.nodes++
	score := b.score(m, depth)
	deeper := depth < b.depth || depth == b.depth && m.Action() == rules.Attack
	if !deeper && (depth > b.depth || b.random.Float64() >= b.options.WalkChance) {
		return score
	}
	var undo rules.Undo
	b.position.Apply(m, &undo)
	if deeper {
		score -= b.bestLine(depth+1, score-beta, score-alpha)
	} else {
		score -= b.walk(depth+1, b.options.WalkLength)
	}
	b.position.Revert(&undo)
	return score
}

// pushMoves adds the moves of the side to move to the stack. A finished game has none.
func (b *Bot) pushMoves() (moves []rules.Move, base int) {
	base = len(b.moves)
	if ending, _ := b.position.Verdict(1); ending == rules.NotOver {
		b.moves = b.position.AppendMoves(b.moves)
	}
	return b.moves[base:], base
}

func (b *Bot) bestLine(depth int, alpha, beta float64) float64 {
	select {
	case <-b.done:
		b.stopped = true
		return 0
	default:
	}
	b.stopped = b.nodes > b.ceiling
	if b.stopped {
		return 0
	}
	moves, base := b.pushMoves()
	if len(moves) == 0 {
		return b.endScore()
	}
	best := 0.0
	for i, m := range moves {
		score := b.line(m, depth, alpha, beta)
		if i == 0 || score > best {
			best, alpha = score, max(alpha, score)
		}
		if best >= beta || b.stopped {
			break
		}
	}
	b.moves = b.moves[:base]
	return best
}

func (b *Bot) walk(depth, plies int) float64 {
	if plies == 0 {
		return 0
	}
	moves, base := b.pushMoves()
	if len(moves) == 0 {
		return 0
	}
	m := moves[b.random.IntN(len(moves))]
	b.moves = b.moves[:base]
	score := b.score(m, depth)
	var undo rules.Undo
	b.position.Apply(m, &undo)
	score -= b.walk(depth+1, plies-1)
	b.position.Revert(&undo)
	return score
}

// score is a move's own score. Each product is rounded by itself, so that every processor gets the same sum.
func (b *Bot) score(m rules.Move, depth int) float64 {
	p, o := b.position, &b.options
	effect, mover := p.EffectOf(m), p.KindAt(m.From())
	material, approach := 0, 0.0
	if effect.Victim != rules.NoTile {
		material = p.KindAt(effect.Victim).Value
	}
	if effect.Spent {
		material -= mover.Value
	}
	if effect.Lands {
		goals := rules.Only(p.Royal(p.Turn().Other()))
		if mover.Claims {
			goals = goals.Or(p.Rules().Objectives)
		}
		approach = (distance(m.From(), goals) - distance(m.To(), goals)) / 10
	}
	noise := (b.random.Float64() - 0.5) / 5 / float64(depth)
	return float64(o.Material*float64(material)) +
		float64(o.Approach*approach) +
		float64(o.Lead*mover.LeadBonus) +
		float64(o.Noise*noise)
}

// distance is that to the nearest of some goals, as the crow flies.
func distance(from rules.Tile, goals rules.Set) float64 {
	least := math.MaxInt
	for ; goals.Any(); goals = goals.Rest() {
		files, ranks := from.File()-goals.First().File(), from.Rank()-goals.First().Rank()
		least = min(least, files*files+ranks*ranks)
	}
	return math.Sqrt(float64(least))
}

// chances turns the lead in pieces after a line into an expected score, which is what answers a draw offer.
func chances(p *rules.Position, lineScore float64) float64 {
	worth := [2]int{p.Material(game.Black), p.Material(game.White)}
	lead := float64(worth[p.Turn()] - worth[p.Turn().Other()])
	if !math.IsInf(lineScore, 0) {
		lead += math.Round(lineScore)
	}
	// A lead counts for more as the armies shrink.
	scale := 1 + float64(worth[0]+worth[1])/16
	return 1 / (1 + math.Exp(-lead/scale))
}
