package bot

import (
	"context"
	"math/rand/v2"

	"quarrel/internal/game"
)

var randomKind = game.BotKind{
	Name: "random", Title: "Random", Summary: "Plays any legal move.", Version: 1,
	New: func(_ map[string]float64, seed uint64) game.Bot { return randomBot{rand.New(rand.NewPCG(seed, 0))} },
}

type randomBot struct{ random *rand.Rand }

func (b randomBot) Search(
	_ context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	moves := s.Moves()
	if len(moves) == 0 {
		return game.SearchResult{}, game.ErrOver
	}
	return game.UnscoredChoice(moves[b.random.IntN(len(moves))]), nil
}
