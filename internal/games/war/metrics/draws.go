package metrics

import (
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
)

var (
	standOff = metrics.DrawKind{
		Name:    "an early stand-off",
		Meaning: "In an early stand-off, each side still has over half of its pieces.",
	}
	unconverted = metrics.DrawKind{
		Name:    "a lead that was not converted",
		Meaning: "A lead counts if one side's armed pieces are worth two of the cheapest pieces more at the end.",
	}
	tradedAway = metrics.DrawKind{
		Name:    "armies that were traded away",
		Meaning: "In all other draws, the armies were traded away about evenly.",
	}
)

// DrawKinds lists the kinds of draw.
func (*Metrics) DrawKinds() []metrics.DrawKind {
	return []metrics.DrawKind{standOff, unconverted, tradedAway}
}

// kindOfDraw judges by the last position.
func (s *Metrics) kindOfDraw(end *rules.Position) metrics.DrawKind {
	armedValue := func(c game.Color) (value int) {
		for t := range end.Armed(c).All() {
			value += end.KindAt(t).Value
		}
		return value
	}
	keepsMost := func(c game.Color) bool { return 2*end.Army(c).Count() > s.start.Army(c).Count() }
	switch {
	case keepsMost(game.Black) && keepsMost(game.White):
		return standOff
	case s.isClear(armedValue(game.Black) - armedValue(game.White)):
		return unconverted
	}
	return tradedAway
}
