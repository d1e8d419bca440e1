package engine

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/quax/rules"
)

// Book holds, by size, the first stones that are the best under the pie rule. A short search misjudges them, and then
// loses most games to the swap.
type Book [rules.MaxSize + 1]rules.Set

//go:embed even_stones.txt
var bookText string

var evenStones = sync.OnceValue(func() (book Book) {
	for line := range strings.Lines(bookText) {
		words := strings.Fields(line)
		size, err := strconv.Atoi(words[0])
		if err != nil {
			continue // It is a comment.
		}
		for stone := range lowerLeftQuarter(size).All() {
			if slices.Contains(words, stone.String()) {
				book[size] = book[size].Or(rules.Only(stone))
			}
		}
	}
	return book
})

// opensFromBook is false for a level, whose strength must not change, and for a network in training.
func (s *search) opensFromBook() bool {
	isFullEngine := s.options.Temperature == 0 && s.options.Network == nil && !s.isExploring
	isFirstMove := s.position.EmptyOctagons() == s.position.Octagons
	return isFullEngine && isFirstMove && s.limits.Lines == 1 && network.MaySwapNext(s.position)
}

// FindEvenStones searches each first stone of each size.
func FindEvenStones(ctx context.Context, nodes int64) (book Book) {
	const most = 3
	for size := rules.MinSize; size <= rules.MaxSize; size++ {
		bias := map[rules.Point]float64{}
		for stone := range lowerLeftQuarter(size).All() {
			p := (&rules.RuleSet{Size: size}).Start()
			p.Apply(rules.Stone(stone))
			e := New(Options{Resources: game.DefaultResources}, 1)
			// A search for several lines adds no chance.
			found := e.Search(ctx, &p, nil, game.Limits{Nodes: nodes, Lines: 2}, func(Result) {})
			e.Release()
			bias[stone] = math.Abs(found.Lines[0].Chances - 0.5)
		}
		byBias := slices.SortedStableFunc(lowerLeftQuarter(size).All(), func(a, b rules.Point) int {
			return cmp.Compare(bias[a], bias[b])
		})
		for _, stone := range byBias[:most] {
			book[size] = book[size].Or(rules.Only(stone))
		}
	}
	return book
}

func (b Book) String() string {
	var text strings.Builder
	for size := rules.MinSize; size <= rules.MaxSize; size++ {
		fmt.Fprintln(&text, size, strings.Join(game.Map(slices.Collect(b[size].All()), rules.Point.String), " "))
	}
	return text.String()
}
