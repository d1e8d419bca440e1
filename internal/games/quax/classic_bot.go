package quax

import (
	"context"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/classic"
)

var classicKind = game.BotKind{
	Name:    "classic",
	Title:   "Classic",
	Summary: "The original bot: it plays where both sides' shortest paths cross.",
	Version: 1,
	Options: []game.Option{
		{Name: "swap", Label: "Chance of swapping as White", Max: 1, Default: classic.DefaultSwapChance, Step: 0.05},
	},
	New: func(o map[string]float64, seed uint64) game.Bot { return classicBot{classic.New(o["swap"], seed)} },
}

// classicBot needs no context, since it does not search: a move takes it microseconds.
type classicBot struct{ bot *classic.Bot }

func (b classicBot) Search(
	_ context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	if s.Outcome().Over() {
		return game.SearchResult{}, game.ErrOver
	}
	p := &s.(*State).position
	return game.UnscoredChoice(p.Spell(b.bot.Choose(p))), nil
}

func (classicBot) Rate(_ context.Context, s game.State) []game.Rating {
	p := &s.(*State).position
	return game.Map(classic.Rate(p), func(r classic.Rating) game.Rating {
		return game.Rating{Move: p.Spell(r.Move), Percent: r.Percent}
	})
}
