package war

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/engine"
)

// styleOptions are the options of the engine and the levels that set how they like to play.
var styleOptions = []game.Option{
	game.OneOf("style", "Style", game.Map(engine.Styles, func(s engine.NamedStyle) game.Alternative {
		return s.Alternative
	})),
	leaning("aggression", "Aggression"),
	leaning("trading", "Liking for trades"),
	leaning("contempt", "Dislike of draws"),
	leaning("terrain", "Liking for high ground"),
}

func leaning(name, label string) game.Option {
	const most = engine.MostLeaning
	return game.Option{Name: name, Label: label, Min: -most, Max: most, Step: 1, Unlisted: true}
}

// styleOf adds the single leanings to those of the named style.
func styleOf(options map[string]float64) engine.Style {
	return engine.Styles[int(options["style"])].Plus(engine.Style{
		Aggression: int(options["aggression"]),
		Trading:    int(options["trading"]),
		Contempt:   int(options["contempt"]),
		Terrain:    int(options["terrain"]),
	})
}
