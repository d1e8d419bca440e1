package engine

import (
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

func TestTheShortestSearchOpensFromTheBookAtEverySize(t *testing.T) {
	for size := rules.MinSize; size <= rules.MaxSize; size++ {
		p := (&rules.RuleSet{Size: size, PieRule: true}).Start()
		var played rules.Set
		for seed := range uint64(20) {
			e := New(Options{Resources: game.DefaultResources}, seed)
			first := e.Search(t.Context(), &p, nil, game.Limits{Nodes: 1}, func(Result) {}).Lines[0].Moves[0]
			played = played.Or(rules.Only(first.Point()))
			e.Release()
		}
		if book := evenStones()[size]; played != book || book.Count() != 3 {
			t.Errorf("on size %d it played %v, and the book has %v", size, played, book)
		}
	}
}
