package match

import (
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

// identifier is a BotMaker that can say which engine it makes, as a bot.Spec can.
type identifier interface {
	Identify(started game.Bot) bot.Identity
}

// Identify says which engines play a job, by seat. The bots that have started for it may be nil.
func (s *Setup) Identify(job Job, started [2]game.Bot) (engines [2]bot.Identity) {
	for seat, index := range job.Bots {
		if maker, ok := s.Bots[index].(identifier); ok {
			engines[seat] = maker.Identify(started[seat])
		}
	}
	return engines
}

// EngineReport says how many of a bot's games one engine played.
type EngineReport struct {
	Bot string `json:"bot"`
	bot.Identity
	Games int `json:"games"`
}

// maxEngines bounds the list for a program that has another name in every game.
const maxEngines = 10

// EngineLog counts which engines have played as one bot.
type EngineLog struct {
	// Scope may say in a few words which games are counted, such as ", counting all series".
	Scope string

	bot     string
	current bot.Identity
	played  []EngineReport // in the order of their first games
	others  int            // the games of those beyond maxEngines
}

// NewEngineLog starts the log of the bot with a name, for which an engine would play now.
func NewEngineLog(name string, current bot.Identity) *EngineLog {
	return &EngineLog{bot: name, current: current}
}

// Add counts a game, given the engine of each seat that the bot held.
func (l *EngineLog) Add(seats ...bot.Identity) {
	for _, engine := range slices.Compact(seats) {
		// Release 1 recorded no engines, and all of its built-in bots are version 1.
		if engine == (bot.Identity{}) && l.current.Version > 0 {
			engine.Version = 1
		}
		index := slices.IndexFunc(l.played, func(e EngineReport) bool { return e.Identity == engine })
		switch {
		case index >= 0:
			l.played[index].Games++
		case len(l.played) < maxEngines:
			l.played = append(l.played, EngineReport{Bot: l.bot, Identity: engine, Games: 1})
		default:
			l.others++
		}
	}
}

// Engines lists those that have played.
func (l *EngineLog) Engines() []EngineReport { return append([]EngineReport{}, l.played...) }

// Warnings has a sentence if the games are of several engines, or of another than would play now.
func (l *EngineLog) Warnings() []string {
	if len(l.played) == 0 {
		return nil
	}
	if len(l.played) > 1 {
		return []string{l.describeMix()}
	}
	only := l.played[0].Identity
	// A program tells its name only once it is started.
	if only.Version == l.current.Version && only.Checksum == l.current.Checksum {
		return nil
	}
	return []string{fmt.Sprintf("The games of %s were played by %s. It is now %s, which may play differently.",
		l.bot, only, l.current)}
}

func (l *EngineLog) describeMix() string {
	shares := game.Map(l.played, func(e EngineReport) string {
		return fmt.Sprintf("%s by %s", spelling.Counted(e.Games, "game"), e.Identity)
	})
	if l.others > 0 {
		shares = append(shares, spelling.Counted(l.others, "game")+" by others")
	}
	last := len(shares) - 1
	opening := "Different engines played as"
	if l.played[0].Identity == (bot.Identity{}) {
		opening = "Different engines may have played as"
	}
	return fmt.Sprintf("%s %s%s: %s, and %s. The figures mix them, so start afresh to measure one alone.",
		opening, l.bot, l.Scope, strings.Join(shares[:last], ", "), shares[last])
}
