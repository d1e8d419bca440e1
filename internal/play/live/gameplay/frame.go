package gameplay

import "quarrel/internal/game"

// RulesInfo describes a rule set.
type RulesInfo struct {
	Game    string    `json:"game"`
	Title   string    `json:"title"` // the game's
	Name    string    `json:"name"`
	Goals   [2]string `json:"goals"` // Black's, then White's
	CanDraw bool      `json:"canDraw"`
	View    any       `json:"view"`
}

// Frame is the board after a number of plies.
type Frame struct {
	Ply      int           `json:"ply"`
	Position string        `json:"position"`
	Turn     game.Color    `json:"turn"`
	Colors   [2]game.Color `json:"colors"` // by seat
	View     any           `json:"view"`
}

// DescribeRules describes a rule set for the page.
func DescribeRules(r game.Rules) RulesInfo {
	return RulesInfo{
		Game: r.Game().ID(), Title: r.Game().Title(), Name: r.Name(),
		Goals: [2]string{r.Goal(game.Black), r.Goal(game.White)}, CanDraw: r.CanDraw(), View: r.View(),
	}
}

// NewFrame draws a state that stands after a number of plies.
func NewFrame(s game.State, ply int) Frame {
	colors := [2]game.Color{game.ColorOf(s, game.First), game.ColorOf(s, game.Second)}
	return Frame{Ply: ply, Position: s.Position(), Turn: s.Turn(), Colors: colors, View: s.View()}
}
