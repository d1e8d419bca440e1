// Package train is Quax's part of training: which games the engine plays, and what the network is to learn from them.
// tools/train runs it. See docs/engines.md.
package train

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/quax/rules"
)

// Game is one line of the training data.
type Game struct {
	Size    int
	PieRule bool
	Start   string `json:",omitempty"` // a position in place of the empty board
	Moves   []rules.Move
	// Lessons has one for each of the last moves. Those before them were random.
	Lessons []Lesson
}

// Lesson is what the search before a move found.
type Lesson struct {
	Chances float64 // of the side to move
	// Policy is each good move's share of wholePolicy.
	Policy map[rules.Move]int64
}

const wholePolicy = 1000

type recipe struct {
	network *network.Network
	nodes   int64
	largest int
}

// NewRecipe has the engine play itself, with a network and some nodes for each move, on boards up to a size.
func NewRecipe(net *network.Network, nodes int64, largest int) (selfplay.Recipe, error) {
	if largest < rules.MinSize {
		return nil, fault.Invalid.Errorf("the smallest board has the size %d", rules.MinSize)
	}
	if nodes < 1 {
		return nil, fault.Invalid.Errorf("a move needs at least one node")
	}
	return recipe{net, nodes, largest}, nil
}

func (r recipe) String() string {
	return fmt.Sprintf("network %s, %d nodes, sizes up to %d", r.network.Name(), r.nodes, r.largest)
}

func (r recipe) New(_ game.Rules, seed uint64) game.Bot { return newExplorer(r.network, r.nodes, seed) }

// sizes lists each size as often as it is to be played. A game's cost grows with the fourth power of its size,
// so the standard size takes about half of the time, and the largest a sixth.
var sizes = func() (sizes []int) {
	for size, games := range []int{3: 1, 2, 4, 5, 8, 5, 8, 4, 40, 2, 3, 1, 4} {
		sizes = append(sizes, slices.Repeat([]int{size}, games)...)
	}
	return sizes
}()

// Start gives a fifth of the games the pie rule, from which the network learns even first stones. Most of the others
// start with a few random stones, and some with many.
func (r recipe) Start(random *rand.Rand) game.State {
	set := &rules.RuleSet{Size: min(sizes[random.IntN(len(sizes))], r.largest)}
	stones := random.IntN(4)
	switch random.IntN(10) {
	case 0, 1:
		set.PieRule, stones = true, 0
	case 2:
		stones = random.IntN(2 * set.Size)
	}
	return quax.Rules{Set: set}.Opening(random, stones)
}

// Adjudicate ends a decided game, but at a random ply, so that the network also sees some ends of games.
func (recipe) Adjudicate(searched game.State, found selfplay.Search) game.Outcome {
	var odds uint64
	switch doubt := math.Min(found.Chances, 1-found.Chances); {
	case doubt == 0:
		odds = 2
	case doubt < 0.02:
		odds = 7
	default:
		return game.Unfinished
	}
	if p := quax.PositionOf(searched); p.Key()%odds != 0 {
		return game.Unfinished
	}
	winner := searched.Turn()
	if found.Chances < 0.5 {
		winner = winner.Other()
	}
	return game.Win(winner, "the engine is sure of the result")
}

func (recipe) Data(final game.State, searches []selfplay.Search) (any, error) {
	_, moves := game.History(final)
	opening := len(moves) - len(searches)
	p := final.Rules().(quax.Rules).Set.Start()
	data := Game{Size: p.Size, PieRule: p.Rules().PieRule}
	for ply, text := range moves {
		m, err := p.ParseMove(text)
		if err != nil {
			return nil, err
		}
		if ply >= opening {
			lesson, err := lessonOf(&p, searches[ply-opening].Chances, searches[ply-opening].Visits)
			if err != nil {
				return nil, err
			}
			data.Lessons = append(data.Lessons, lesson)
		}
		data.Moves = append(data.Moves, m)
		p.Apply(m)
	}
	return data, nil
}

func lessonOf(p *rules.Position, chances float64, shares map[string]int64) (Lesson, error) {
	const digits = 1e4
	lesson := Lesson{Chances: math.Round(chances*digits) / digits, Policy: map[rules.Move]int64{}}
	for text, share := range shares {
		m, err := p.ParseMove(text)
		if err != nil {
			return lesson, err
		}
		lesson.Policy[m] = share
	}
	return lesson, nil
}
