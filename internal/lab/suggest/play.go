package suggest

import (
	"context"
	"math/rand/v2"
	"strconv"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
)

// maxPlies is where a game is called a draw, as in a study.
const maxPlies = 2000

// series is the games of one bot under one rule set, for one purpose.
type series struct {
	ruleText string
	purpose  string // gives it seeds of its own
	bot      bot.Spec
	// weight is the number of games of the budget that one of these takes.
	weight int
	games  int
	meter  *study.Meter // nil before its first game, and once it is to play no more
	// figures is of the first measuredGames, since games that are under way do not count yet.
	figures       map[string]metrics.Figure
	measuredGames int
}

func newSeries(ruleText, purpose string, player bot.Spec) series {
	return series{ruleText: ruleText, purpose: purpose, bot: player, weight: 1}
}

// judge gives no verdict on so few games that their intervals cannot be trusted.
func (s *series) judge(g goal) Verdict {
	if s.measuredGames < metrics.FewGames {
		return Unsure
	}
	return g.judge(s.figures[g.key].Interval)
}

// order asks for more games of a series.
type order struct {
	series *series
	games  int
}

// play plays some orders at once, or reads their games from the checkpoint.
func (r *run) play(ctx context.Context, orders ...order) error {
	left := 0
	for _, o := range orders {
		left += o.games
	}
	if left == 0 {
		return nil
	}
	// The tasks are made on another goroutine, which therefore gets copies.
	first, before := r.games, game.Map(orders, func(o order) series { return *o.series })
	tasks := func(yield func(match.Task) bool) {
		index := first
		for i, o := range orders {
			setup := r.setupOf(before[i])
			for number := before[i].games; number < before[i].games+o.games; number++ {
				task := match.Task{Setup: setup, Job: r.job(setup.Rules, before[i], number), Check: match.RefuseForfeit}
				task.Job.Index = index
				task.Count = func(g match.Game) error {
					left--
					return r.count(o.series, g)
				}
				if !yield(task) {
					return
				}
				index++
			}
		}
	}
	plan := match.Plan{Noun: "search", Tasks: tasks, Stage: left, Remaining: func() int { return left }}
	plan.OnResumed = func() {
		if left > 0 {
			r.budget.startClock()
		}
	}
	if err := r.runner.Run(ctx, plan); err != nil {
		return err
	}
	for _, o := range orders {
		if o.games > 0 {
			o.series.figures, o.series.measuredGames = o.series.meter.Figures(), o.series.games
		}
	}
	return nil
}

// setupOf reads a series' rules anew, since hundreds of rule sets would take much memory.
func (r *run) setupOf(s series) *match.Setup {
	return &match.Setup{
		Rules: r.rulesOf(s), Bots: match.Makers(s.bot), Terms: match.Terms{MaxPlies: maxPlies}, Observe: true,
	}
}

func (r *run) rulesOf(s series) game.Rules {
	rules, _ := game.CachedRules(r.rules.Game(), s.ruleText) // Valid rules have written that text.
	return rules
}

func (r *run) job(rules game.Rules, s series, number int) match.Job {
	random := rand.New(rand.NewPCG(r.design.Seed, match.Fingerprint(s.ruleText, s.purpose, strconv.Itoa(number))))
	_, opening := game.History(rules.Opening(random, r.openingPlies))
	return match.Job{Opening: opening, Seed: random.Uint64()}
}

func (r *run) count(s *series, g match.Game) error {
	if s.meter == nil {
		s.meter = study.NewMeter(r.gauges)
	}
	s.meter.Add(g)
	s.games++
	r.games++
	r.engines.Add(g.Engines[:]...)
	err := r.budget.charge(s.weight)
	r.onProgress(r.budget.shareSpent(), r.stage)
	return err
}

// topUp has some series play equally many more games, up to most each, until a share of the budget is spent.
// It at most doubles their games at a time, since their pace is not known in advance.
func (r *run) topUp(ctx context.Context, all []*series, until float64, most int) error {
	for len(all) > 0 {
		allowed, err := r.budget.allowance(until)
		if err != nil {
			return err
		}
		played := all[0].games
		each := min(allowed/len(all), max(played, firstGames), most-played)
		if each <= played/16 {
			return nil
		}
		if err := r.play(ctx, game.Map(all, func(s *series) order { return order{s, each} })...); err != nil {
			return err
		}
	}
	return nil
}
