package engine

import (
	"cmp"
	"math"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// Line is a move with the play expected after it.
type Line struct {
	Moves   []rules.Move
	Chances float64 // for the side to move
	Mate    int     // plies to a win that ends the line, if it is proven and does
}

// Result is what a search has found.
type Result struct {
	Lines    []Line // best first
	Depth    int
	Playouts int64
}

// Playouts are far more even than real games, and favor the side that moved last. These numbers, fitted to self-play,
// turn their share of wins into winning chances.
const (
	evenValue    = 0.52
	chancesScale = 3.8
)

func chancesOf(value float64) float64 {
	logit := func(p float64) float64 { return math.Log(p / (1 - p)) }
	lead := logit(min(max(value, 0.001), 0.999)) - logit(evenValue)
	return 1 / (1 + math.Exp(-chancesScale*lead))
}

// rootMove is a move at the root, summed over the trees.
type rootMove struct {
	node
	rank float64
}

func (o *rootMove) value() float64 { return (float64(o.wins) + evenValue) / float64(o.visits+1) }

func (o *rootMove) chances() float64 {
	switch o.status {
	case won:
		return 1
	case lost:
		return 0
	default:
		return chancesOf(o.value())
	}
}

func (s *search) sumRoots(trees []*tree) []rootMove {
	moves := game.Map(trees[0].rootChildren(), func(n node) rootMove { return rootMove{node: n} })
	for _, t := range trees[1:] {
		for i, n := range t.rootChildren() {
			o := &moves[i]
			// Halved once they are large, so that many threads' counts fit.
			for uint64(o.visits)+uint64(n.visits) > maxPlayouts {
				o.visits, o.wins = o.visits/2, o.wins/2
				n.visits, n.wins = n.visits/2, n.wins/2
			}
			o.visits += n.visits
			o.wins += n.wins
			o.status = max(o.status, n.status)
		}
	}
	if v := &s.verdict; v.wins && !slices.ContainsFunc(moves, func(o rootMove) bool { return o.move == v.key }) {
		moves = append(moves, rootMove{node: node{move: v.key}})
	}
	return moves
}

func (s *search) result(trees []*tree) Result {
	moves := s.sumRoots(trees)
	balancing, v := trees[0].balancing, &s.verdict
	for i := range moves {
		o := &moves[i]
		o.rank = float64(o.visits) + float64(o.prior)
		switch {
		case balancing:
			// A first stone with a proven result is the least even, so it goes last.
			if o.status != unproven {
				o.rank = -o.rank
			}
		case v.wins && o.move == v.key:
			o.status, o.rank = won, math.Inf(1)
		case v.decided && !v.wins, v.threatened && !v.carrier.has(o.move):
			o.status = lost
		}
	}
	preference := [...]int{lost: 0, unproven: 1, won: 2}
	slices.SortStableFunc(moves, func(a, b rootMove) int {
		if balancing {
			return cmp.Compare(b.rank, a.rank)
		}
		return cmp.Or(preference[b.status]-preference[a.status], cmp.Compare(b.rank, a.rank))
	})
	result := Result{Playouts: max(s.playouts.Load(), 1), Depth: max(trees[0].deepest, 1)}
	for _, o := range moves[:min(len(moves), s.limits.Lines)] {
		result.Lines = append(result.Lines, s.lineOf(o, trees[0]))
	}
	if s.position.CanSwap() {
		result.Lines = withSwap(result.Lines, moves[0], s.limits.Lines)
	}
	return result
}

func (s *search) lineOf(o rootMove, t *tree) Line {
	line := Line{Moves: []rules.Move{o.move}, Chances: o.chances()}
	if t.balancing {
		// The opponent takes whichever side is better.
		line.Chances = min(line.Chances, 1-line.Chances)
		return line
	}
	after := *s.position
	after.Apply(o.move)
	if _, over := after.Winner(); over {
		line.Chances, line.Mate = 1, 1
	}
	// The line follows the most visited moves, for as long as they have enough visits to mean something.
	for n := o.node; n.children > 0; {
		n = slices.MaxFunc(t.childrenOf(&n), func(a, b node) int { return cmp.Compare(a.visits, b.visits) })
		if n.visits < 4 {
			break
		}
		line.Moves = append(line.Moves, n.move)
	}
	return line
}

// withSwap adds the swap, after which the opponent must find White's best move.
func withSwap(lines []Line, best rootMove, wanted int) []Line {
	swap := Line{Moves: append([]rules.Move{rules.Swap}, lines[0].Moves...), Chances: 1 - lines[0].Chances}
	at := 0
	if best.status == won || best.status == unproven && best.value() >= evenValue {
		at = 1
		for at < len(lines) && lines[at].Chances > swap.Chances {
			at++
		}
	}
	return slices.Insert(lines, at, swap)[:min(len(lines)+1, wanted)]
}

// RootVisits returns how often the last search's first thread tried each move, for learning the priors.
func (e *Engine) RootVisits() map[rules.Move]int64 {
	visits, t := map[rules.Move]int64{}, e.trees[0]
	for _, n := range t.rootChildren() {
		visits[n.move] = int64(n.visits)
	}
	return visits
}
