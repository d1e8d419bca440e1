package engine

import (
	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// Style is what an engine likes, beside winning. Each leaning runs from -MostLeaning to MostLeaning, and 0 is none.
type Style struct {
	Aggression int // to advance, and to crowd the enemy Commander
	Trading    int // to exchange pieces
	Contempt   int // to avoid draws
	Terrain    int // to stand on high ground
}

// MostLeaning is the strongest that a leaning can be.
const MostLeaning = 100

// NamedStyle is a mix of leanings.
type NamedStyle struct {
	game.Alternative
	Style
}

// Styles lists the named styles, the usual one first.
var Styles = []NamedStyle{
	{Alternative: game.Alternative{Name: "balanced", Title: "Balanced", Summary: "Plays only to win."}},
	{
		game.Alternative{Name: "raider", Title: "Raider", Summary: "Marches on your Commander, and hates a draw."},
		Style{Aggression: 100, Trading: -30, Contempt: 80},
	},
	{
		game.Alternative{Name: "trader", Title: "Trader", Summary: "Exchanges pieces whenever it can."},
		Style{Aggression: 20, Trading: 100},
	},
	{
		game.Alternative{Name: "defender", Title: "Defender", Summary: "Stays at home, and waits for your mistake."},
		Style{Aggression: -50, Trading: -40, Contempt: -25},
	},
	{
		game.Alternative{Name: "climber", Title: "Climber", Summary: "Takes the high ground, and digs to get it."},
		Style{Terrain: 100},
	},
}

// Plus adds two styles, within the limits.
func (s Style) Plus(o Style) Style {
	add := func(a, b int) int { return min(max(a+b, -MostLeaning), MostLeaning) }
	return Style{
		Aggression: add(s.Aggression, o.Aggression),
		Trading:    add(s.Trading, o.Trading),
		Contempt:   add(s.Contempt, o.Contempt),
		Terrain:    add(s.Terrain, o.Terrain),
	}
}

// These are the points of score that the strongest leanings give.
const (
	perStepForward = 14
	perPressure    = 8
	perLevelHigher = 16
	mostContempt   = 160
	// Both armies' worth is divided by this, so an even exchange gains a third of what one of the pieces is worth.
	tradedPerPoint = 6
)

// liking is what a style adds to the score of its own color. It reads the armies that evaluate has filled in.
func (e *evaluator) liking(p *rules.Position, s *Style, c game.Color) int {
	own, enemy := &e.armies[c], &e.armies[c.Other()]
	score := s.Aggression * (perStepForward*own.advance() + perPressure*own.pressure)
	score -= s.Trading * (own.material + enemy.material) / tradedPerPoint
	if s.Terrain != 0 {
		for pieces := p.Army(c); pieces.Any(); pieces = pieces.Rest() {
			score += s.Terrain * perLevelHigher * p.Height(pieces.First())
		}
	}
	return score / MostLeaning
}
