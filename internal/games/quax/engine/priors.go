package engine

import (
	_ "embed"
	"slices"
	"sync"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

const (
	slackSteps  = 6
	offsetSteps = 6
	edgeSteps   = 5
)

// The weights whose sum is a move's logit.
const (
	// By the pattern of each of the nine blocks that hold the octagon, and its place there.
	priorBlocks = 0
	// By how far the move is off each color's shortest path, and by who is ahead.
	priorSlack = priorBlocks + blocks*9
	// By the files and ranks from the last move, and from the one before.
	priorLast   = priorSlack + 3*slackSteps*slackSteps
	priorBefore = priorLast + offsetSteps*offsetSteps
	// By the distances from the edges.
	priorEdges = priorBefore + offsetSteps*offsetSteps
	// For a tile, by the same slacks, and by whether the last move made its crossing.
	priorTile = priorEdges + edgeSteps*edgeSteps
	// PriorWeights is their number.
	PriorWeights = priorTile + 2*slackSteps*slackSteps
)

//go:embed priors.txt
var priorsText string

// learnedPriors holds the weights with those of each block's mirror images filled in.
var learnedPriors = sync.OnceValue(func() Learned {
	standard := embedded(priorsText, PriorWeights)
	weights := slices.Clone(standard)
	for index, weight := range standard[:priorSlack] {
		for m := 1; m < len(mirrors) && weight != 0; m++ {
			image := 0
			for from, to := range &mirrors[m] {
				image += digit(index/9, from) * powers[to]
			}
			weights[image*9+mirrors[m][index%9]] = weight
		}
	}
	return weights
})

// recent is the last move, and the one before it. Either may be noStone.
type recent [2]rules.Move

// featureFinder finds the features of a position's moves.
type featureFinder struct {
	view     *view
	size     int
	turn     game.Color
	recent   recent
	patterns [tileRows][tileRows]uint16 // by the lower left octagon of the block
	slack    [2][rules.Points]uint8     // the mover's, then the opponent's
	race     int                        // 0, 1 or 2 as the mover's path is shorter, as long, or longer
}

func (s *featureFinder) prepare(p *rules.Position, b *board, moves recent) {
	s.view = &views[p.Turn()]
	s.size = p.Size
	s.turn = p.Turn()
	s.recent = moves
	for y := range uint(p.Size + 2) {
		for x := range uint(p.Size + 2) {
			s.patterns[y%tileRows][x%tileRows] = b.patternAt(s.view, y, 2*x)
		}
	}
	own := measureSlack(p, p.Turn(), &s.slack[0])
	enemy := measureSlack(p, p.Turn().Other(), &s.slack[1])
	s.race = 1 + min(max(own-enemy, -1), 1)
}

// measureSlack finds, for each octagon, how many more stones a color's shortest path needs if it must go through it.
// Open rhombi count as free, since a diagonal nearly always holds. It returns the length of the shortest path.
func measureSlack(p *rules.Position, c game.Color, slack *[rules.Points]uint8) (shortest int) {
	const unreached = 100
	stones, empty := p.Stones(c), p.EmptyOctagons()
	tiles := p.Rhombi.Without(p.Tiles(c.Other()))
	var distance [2][rules.Points]uint8
	for side, edge := range p.Edges[c] {
		// A distance is stored as unreached minus the distance, so that an octagon that is never reached can stay 0.
		reached := rules.Flood(edge, stones, tiles)
		for layer, steps := reached, uint8(1); steps == 1 || layer.Any(); steps++ {
			fresh := rules.Spread(layer, tiles).Or(edge).And(empty).Without(reached)
			layer = rules.Flood(fresh, stones.Without(reached).Or(fresh), tiles)
			reached = reached.Or(layer)
			for point := range layer.All() {
				distance[side][point] = unreached - min(steps, unreached)
			}
		}
	}
	last := rules.PointAt(p.Size-1, p.Size-1)
	best := uint8(0)
	for point := range empty.All() {
		best = max(best, distance[0][point]+distance[1][point])
	}
	for point := range last + 1 {
		slack[point] = min(best-min(distance[0][point]+distance[1][point], best), slackSteps-1)
	}
	return 2*unreached - int(best)
}

// axes turns an offset into an index, by its size along the mover's direction and then across it.
func (s *featureFinder) axes(files, ranks, steps int) int {
	if s.turn == game.White {
		files, ranks = ranks, files
	}
	return min(max(ranks, -ranks), steps-1)*steps + min(max(files, -files), steps-1)
}

// slackIndex is the index into a table by some case, the mover's slack and the opponent's slack.
func slackIndex(which int, own, enemy uint8) int {
	return (which*slackSteps+int(own))*slackSteps + int(enemy)
}

const maxFeatures = 13

// features appends the indexes of the weights that apply to a move.
func (s *featureFinder) features(indexes []int32, m rules.Move) []int32 {
	point := m.Point()
	file, rank := point.File(), point.Rank()
	if m.IsTile() {
		fresh, slacks := 0, [2]uint8{slackSteps - 1, slackSteps - 1}
		for _, corner := range [...]rules.Point{point, point + 1, point + rules.Stride, point + rules.Stride + 1} {
			slacks = [2]uint8{min(slacks[0], s.slack[0][corner]), min(slacks[1], s.slack[1][corner])}
			if rules.Stone(corner) == s.recent[0] {
				fresh = 1
			}
		}
		return append(indexes, int32(priorTile+slackIndex(fresh, slacks[0], slacks[1])))
	}
	for place, step := range &around {
		y := uint(rank + 1 - step[s.turn.Other()&1])
		x := uint(file + 1 - step[s.turn&1])
		pattern := s.patterns[y%tileRows][x%tileRows]
		indexes = append(indexes, priorBlocks+int32(pattern)*9+int32(place))
	}
	for i, earlier := range s.recent {
		if earlier != noStone {
			offset := s.axes(file-earlier.Point().File(), rank-earlier.Point().Rank(), offsetSteps)
			indexes = append(indexes, int32(priorLast+i*(priorBefore-priorLast)+offset))
		}
	}
	return append(indexes,
		int32(priorSlack+slackIndex(s.race, s.slack[0][point], s.slack[1][point])),
		int32(priorEdges+s.axes(min(file, s.size-1-file), min(rank, s.size-1-rank), edgeSteps)))
}

// rated holds a logit in its high bits and a move in its low nine, so that comparing two compares their logits.
type rated int32

func (r rated) move() rules.Move { return rules.Move(r & 511) }
func (r rated) logit() int       { return int(r >> 9) }

// rate appends the moves with their logits, the most promising first.
func (s *featureFinder) rate(list []rated, moves cells, weights Learned) []rated {
	var buffer [maxFeatures]int32
	first := len(list)
	for layer, points := range [...]rules.Set{moves.octagons, moves.rhombi} {
		for point := range points.All() {
			m := rules.Move(layer*rules.Points) + rules.Stone(point) // a stone, or in the second layer a tile
			logit := 0
			for _, index := range s.features(buffer[:0], m) {
				logit += int(weights[index])
			}
			list = append(list, rated(logit<<9)|rated(m))
		}
	}
	slices.Sort(list[first:])
	slices.Reverse(list[first:])
	return list
}

// Features lists the indexes of the weights that apply to each move, with mirror images as one, for learning them.
func Features(p *rules.Position, history []rules.Move, moves []rules.Move) [][]int32 {
	var b board
	var s featureFinder
	b.load(p)
	s.prepare(p, &b, recentOf(history))
	return game.Map(moves, func(m rules.Move) []int32 {
		indexes := s.features(nil, m)
		for i, index := range indexes {
			if index < priorSlack {
				pattern, place := standardForm(int(index)/9, int(index)%9)
				indexes[i] = int32(pattern*9 + place)
			}
		}
		return indexes
	})
}

func recentOf(history []rules.Move) recent {
	moves := recent{noStone, noStone}
	for _, m := range history {
		if m != rules.Swap {
			moves = recent{m, moves[0]}
		}
	}
	return moves
}
