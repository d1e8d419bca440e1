package war

import (
	"context"

	"quarrel/internal/game"
	"quarrel/internal/games/war/classic"
)

var classicKind = game.BotKind{
	Name:    "classic",
	Title:   "Classic",
	Summary: "The designer's own bot: a short look ahead, and a taste for attack.",
	Version: 1,
	Options: []game.Option{
		{
			Name: "depth", Label: "Depth (above 6, a move takes seconds)",
			Min: 1, Max: classic.MaxDepth, Default: float64(classic.Defaults.Depth), Step: 1,
		},
		weightOption("material", "Weight of destroying pieces", classic.Defaults.Material),
		weightOption("approach", "Weight of closing in", classic.Defaults.Approach),
		weightOption("lead", "Weight of leading with cheap pieces", classic.Defaults.Lead),
		weightOption("noise", "Weight of noise", classic.Defaults.Noise),
		{Name: "walk", Label: "Chance of a random walk", Max: 1, Default: classic.Defaults.WalkChance, Step: 0.05},
		{
			Name: "walk_length", Label: "Length of a random walk",
			Max: 20, Default: float64(classic.Defaults.WalkLength), Step: 1,
		},
	},
	New: func(o map[string]float64, seed uint64) game.Bot {
		options := classic.Options{
			Depth:      int(o["depth"]),
			Material:   o["material"],
			Approach:   o["approach"],
			Lead:       o["lead"],
			Noise:      o["noise"],
			WalkChance: o["walk"],
			WalkLength: int(o["walk_length"]),
		}
		return classicBot{classic.New(options, seed)}
	},
}

func weightOption(name, label string, byDefault float64) game.Option {
	return game.Option{Name: name, Label: label, Max: 10, Default: byDefault, Step: 0.1}
}

type classicBot struct{ bot *classic.Bot }

func (b classicBot) Search(
	ctx context.Context, s game.State, limits game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	if s.Outcome().Over() {
		return game.SearchResult{}, game.ErrOver
	}
	if _, most := limits.Budget(); most > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, most)
		defer cancel()
	}
	choice := b.bot.Choose(ctx, s.(*State).position, limits.Depth)
	found := game.Choice(choice.Move.String(), choice.Chances)
	found.Depth, found.Nodes = choice.Depth, choice.Nodes
	return found, nil
}

func (b classicBot) Rate(ctx context.Context, s game.State) []game.Rating {
	if s.Outcome().Over() {
		return nil
	}
	return game.Map(b.bot.Rate(ctx, s.(*State).position), func(r classic.Rating) game.Rating {
		return game.Rating{Move: r.Move.String(), Percent: r.Percent}
	})
}
