package engine

import (
	"math/rand/v2"

	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/quax/rules"
)

// balances reports whether the opponent could swap after the move, which it cannot once the game is won.
func (s *search) balances() bool {
	if !network.MaySwapNext(s.position) {
		return false // This spares most searches the memory of a connector.
	}
	var k connector
	return !k.winsAtOnce(s.position)
}

// candidates is the moves that the root needs.
func (s *search) candidates() rules.Cells {
	p := s.position
	narrowed := s.verdict.candidates(p)
	switch {
	case s.limits.Lines > 1 || narrowed == rules.Cells{}:
		return worthTrying(p)
	case s.opensFromBook():
		return rules.Cells{Octagons: evenStones()[p.Size]}
	case p.EmptyOctagons() == p.Octagons && s.balances():
		return rules.Cells{Octagons: lowerLeftQuarter(p.Size)}
	default:
		return narrowed
	}
}

// lowerLeftQuarter holds enough first stones to search, since all others are their mirror images.
func lowerLeftQuarter(size int) (quarter rules.Set) {
	for file := range (size + 1) / 2 {
		for rank := range (size + 1) / 2 {
			quarter = quarter.Or(rules.Only(rules.PointAt(file, rank)))
		}
	}
	return quarter
}

// setRoot rates the root, which is the search's first node.
func (s *search) setRoot(history []rules.Move, candidates rules.Cells) {
	room := s.reserve(s.limits.ExpectedNodes(nodesPerSecond * float64(s.options.Threads)))
	var kept *node
	if s.options.Without&Reuse == 0 {
		kept = s.tree.find(s.position, history)
	}
	chances, moves := s.workers[0].rate(s.position, candidates)
	moves = s.weigh(moves)
	s.nodes.Store(1)
	s.tree.setRoot(s.position, chances, moves, kept, room)
	s.tree.lines, s.tree.balancing = s.limits.Lines, s.balances()
}

// rootNoise is the most that is added at random to the logit of a move at the root. It gives each seed its own game,
// which a study needs. The first stones get more, or most games would follow the same few openings.
const rootNoise, openingNoise float32 = 1, 6

// weigh turns the logits of the root's moves into their priors. A level keeps only the move that it has drawn.
func (s *search) weigh(moves []rated) []rated {
	random, isPlaying := rand.New(s.seeds), s.limits.Lines == 1 && !s.isExploring
	if temperature := s.options.Temperature; temperature > 0 && isPlaying {
		moves = keepBest(moves, plausibleMoves)
		toShares(moves, temperature)
		return draw(moves, random)
	}
	noise := rootNoise
	stones := s.position.Octagons.Without(s.position.EmptyOctagons()).Count()
	if stones < s.position.Size {
		noise = openingNoise
	}
	fromBook := s.opensFromBook()
	for i := 0; isPlaying && i < len(moves); i++ {
		if fromBook {
			moves[i].promise = 0 // The network favors the strongest stone, which would only be swapped.
		}
		moves[i].promise += float32(noise * random.Float32())
	}
	moves = keepBest(moves, len(moves))
	toShares(moves, 1)
	return moves
}
