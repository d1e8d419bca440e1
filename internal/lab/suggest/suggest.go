// Package suggest searches for changes of a rule set that meet a designer's goals.
//
//   - goal.go reads and judges the goals, and candidate.go makes the rule sets that are tried.
//   - search.go has the order of the search, race.go drops the poor candidates, and check.go measures the best afresh.
//   - play.go plays their games, within what budget.go allows.
//   - summary.go words the result, and folder.go keeps it.
package suggest

import (
	"cmp"
	"slices"
	"strings"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/study"
)

// Limits of a search, and what it takes unless it is told otherwise.
const (
	UsualChanges = 5
	MaxChanges   = 10
	UsualSeconds = 10 * 60
	MaxSeconds   = 30 * 24 * 60 * 60
	MinGames     = 200
	MaxGames     = 10_000_000
	MaxGoals     = 10
)

// strongerFactor is how many times the nodes or time the bot has that checks an answer.
const strongerFactor = 4

// Search is what a designer has asked for. It holds no results, so it may be run again.
type Search struct {
	Report ReportWriter

	design      study.Design
	wishes      study.Wishes
	rules       game.Rules
	bot         bot.Spec
	strongerBot *bot.Spec // nil for a bot that cannot be given more
	goals       []goal
	gauges      []metrics.Gauge
	tweaks      []metrics.Tweak // those that the wishes allow
}

// New checks a search. Of the design, only the game, the rules, the bot and the seed count.
func New(games game.Catalog, design study.Design, wishes study.Wishes) (*Search, error) {
	g, err := games.Find(design.Game)
	if err != nil {
		return nil, fault.Invalid.Wrap(err)
	}
	s := &Search{wishes: wishes}
	if err := s.completeWishes(); err != nil {
		return nil, err
	}
	s.rules, err = g.ParseRules(design.Rules)
	if err != nil {
		return nil, err
	}
	if err := s.chooseBots(design.Bot); err != nil {
		return nil, err
	}
	s.design = study.Design{Game: g.ID(), Rules: s.rules.Text(), Bot: s.bot.InFull(), Seed: design.Seed}

	s.goals, err = parseGoals(wishes.Goals, study.Gauges(s.rules))
	if err != nil {
		return nil, err
	}
	// A regression takes long, so it is done only for a goal.
	s.gauges = slices.DeleteFunc(study.Gauges(s.rules), func(gauge metrics.Gauge) bool {
		return gauge.Regresses && !s.hasGoalFor(gauge.Key)
	})
	s.tweaks, err = allowedTweaks(s.rules, itemsOf(wishes.Change), itemsOf(wishes.Keep))
	return s, err
}

func (s *Search) completeWishes() error {
	w := &s.wishes
	w.MostChanges = cmp.Or(w.MostChanges, UsualChanges)
	if w.Games == 0 {
		w.Seconds = cmp.Or(w.Seconds, UsualSeconds)
	}
	switch {
	case w.MostChanges < 1 || w.MostChanges > MaxChanges:
		return fault.Invalid.Errorf("an answer can have from 1 to %d changes", MaxChanges)
	case w.Games != 0 && w.Seconds != 0:
		return fault.Invalid.Errorf("the budget is a time or a number of games: give only one of them")
	case w.Games != 0 && (w.Games < MinGames || w.Games > MaxGames):
		return fault.Invalid.Errorf("the number of games must be from %d to %d", MinGames, MaxGames)
	case w.Seconds < 0 || w.Seconds > MaxSeconds:
		return fault.Invalid.Errorf("the time must be from a second to %d hours", MaxSeconds/60/60)
	}
	return nil
}

func (s *Search) chooseBots(text string) (err error) {
	s.bot, err = bot.Parse(s.rules.Game(), cmp.Or(text, study.DefaultBot(s.rules)))
	if err != nil {
		return fault.Invalid.Wrap(err)
	}
	if s.bot.String() != s.bot.Untrained().String() {
		return fault.Invalid.Errorf("a trained engine knows one rule set, and cannot try changes of it")
	}
	if stronger, can := s.bot.Times(strongerFactor); can {
		s.strongerBot = &stronger
	}
	return nil
}

func (s *Search) hasGoalFor(key string) bool {
	return slices.ContainsFunc(s.goals, func(g goal) bool { return g.key == key })
}

// itemsOf splits a list at its commas.
func itemsOf(list string) []string {
	items := game.Map(strings.Split(list, ","), strings.TrimSpace)
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// Title names the search.
func (s *Search) Title() string {
	return s.rules.Game().Title() + ": suggestions for " + s.rules.Name()
}

// Bot is the one that plays all games but those of the check.
func (s *Search) Bot() bot.Spec { return s.bot }
