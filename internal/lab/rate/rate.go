// Package rate puts a bot on the scale of a game's levels, by a match against those that are nearest to its strength.
package rate

import (
	"fmt"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

// ProgramMoveTime is the time of a program for which no limit is given. Its usual second would take hours.
const ProgramMoveTime = 100 * time.Millisecond

// Prepare turns a match into the rating of a bot. The match's limits then bind only that bot, since a level has its
// rating only with its own budget.
func Prepare(m *match.Match, g game.Game, rated bot.Spec) (err error) {
	m.Rules, err = game.BuiltInRules(g, game.Standard)
	if err != nil {
		return err
	}
	m.Bots = []bot.Spec{rated}
	for level := 1; level <= game.Levels; level++ {
		opponent, err := bot.ParseBuiltIn(g, fmt.Sprint("level:", level))
		if err != nil {
			return err
		}
		m.Bots = append(m.Bots, opponent)
	}
	for _, kind := range g.Bots() {
		if kind.Ratings != nil {
			m.Ladder = kind.Ratings
		}
	}
	m.Gauntlet = true
	m.FirstBotOnly = true
	m.OpeningPlies = -1
	m.MaxPlies = match.DefaultMaxPlies
	if rated.IsProgram() && m.Limits == (game.Limits{}) {
		m.Limits.MoveTime = ProgramMoveTime
	}
	return nil
}
