package suggest

import (
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/lab/study"
	"quarrel/internal/text/spelling"
)

// Format is the version of a search's files.
const Format = 1

// Summary is all that a search has found.
type Summary struct {
	Format   int    `json:"format"`
	Title    string `json:"title"`
	Game     string `json:"game"`
	Bot      string `json:"bot"`
	Stronger string `json:"stronger_bot,omitempty"`
	Seed     uint64 `json:"seed"`
	Finished bool   `json:"finished"`
	AllGames int    `json:"all_games"`
	Goals    []Goal `json:"goals"`
	// Met says that the first answer meets the goals or, if there is no answer, that the original rules do.
	Met      bool     `json:"met"`
	Findings []string `json:"findings"`
	Warnings []string `json:"warnings"`
	// Keys lists the figures that are worth showing, in order.
	Keys     []string `json:"keys"`
	Original Answer   `json:"original"`
	Answers  []Answer `json:"answers"`
	// Ranking holds the single changes that were tried, the best first.
	Ranking []Ranked `json:"ranking"`
}

// Goal is a goal as it was understood.
type Goal struct {
	Goal  string `json:"goal"` // as it can be typed
	Key   string `json:"key"`
	Label string `json:"label"`
	Bound string `json:"bound"` // in words
}

// Measured is the figures of some games, by their keys.
type Measured struct {
	Games   int                       `json:"games"`
	Figures map[string]metrics.Figure `json:"figures,omitempty"`
}

// Answer is a rule set with its figures from fresh games.
type Answer struct {
	Name     string   `json:"name"`
	File     string   `json:"file,omitempty"`
	RuleText string   `json:"rule_text"`
	Changes  []string `json:"changes"`
	Verdict  Verdict  `json:"verdict"`
	// Verdicts has one for each goal, on the fresh games.
	Verdicts []Verdict `json:"verdicts"`
	// Finding says the same in words.
	Finding string `json:"finding"`
	Measured
	Stronger Measured      `json:"stronger"`
	Boards   []study.Board `json:"boards,omitempty"` // the original's and its own
}

// Ranked is a single change with the figures of the games that ranked it.
type Ranked struct {
	Changes []string `json:"changes"`
	Measured
}

func (s *series) measured() Measured {
	return Measured{Games: s.measuredGames, Figures: s.figures}
}

func (r *run) summary() Summary {
	summary := Summary{
		Format:   Format,
		Title:    r.Title(),
		Game:     r.design.Game,
		Bot:      r.bot.String(),
		Seed:     r.design.Seed,
		Finished: r.finished,
		AllGames: r.games,
		Warnings: r.warnings(),
		Keys:     r.keysWorthShowing(),
		Original: r.describe(r.original, r.rules),
		Answers:  []Answer{},
		Ranking:  game.Map(r.singles, func(c *candidate) Ranked { return Ranked{c.words, c.measured()} }),
	}
	if r.strongerBot != nil {
		summary.Stronger = r.strongerBot.String()
	}
	for _, g := range r.goals {
		summary.Goals = append(summary.Goals, Goal{g.String(), g.key, g.figure.Label, g.words()})
	}
	for _, a := range r.answers {
		// One that misses is of no use beside one that does not.
		isUseless := r.finished && r.verdictOnAnswer(a) == Missed && r.verdictOnAnswer(r.answers[0]) == Met
		if a.fresh.figures != nil && !isUseless {
			summary.Answers = append(summary.Answers, r.describeAnswer(a, len(summary.Answers)+1))
		}
	}
	summary.Met = summary.Best().Verdict == Met
	summary.Findings = []string{r.conclusion(summary)}
	if len(r.singles) > 0 {
		summary.Findings = append(summary.Findings, r.effort())
	}
	return summary
}

// Best is the first answer or, if there is none, the original rules.
func (s Summary) Best() Answer {
	if len(s.Answers) == 0 {
		return s.Original
	}
	return s.Answers[0]
}

// keysWorthShowing leaves out the figures that say nothing, or the same as another.
func (r *run) keysWorthShowing() []string {
	hasSwap := slices.ContainsFunc(append(slices.Clone(r.answers), r.original), func(a *answer) bool {
		return a.fresh.figures["black_score"].Value != a.fresh.figures["first_seat_score"].Value
	})
	isIdle := map[string]bool{
		"black_score":      !hasSwap && r.hasGoalFor("first_seat_score"),
		"first_seat_score": !hasSwap,
		"draw_rate":        !r.rules.CanDraw(),
	}
	return slices.DeleteFunc(keysOf(r.gauges), func(key string) bool { return isIdle[key] && !r.hasGoalFor(key) })
}

func (r *run) describe(a *answer, rules game.Rules) Answer {
	return Answer{
		Name:     rules.Name(),
		RuleText: rules.Text(),
		Changes:  append([]string{}, a.words...),
		Verdict:  r.verdictOnAnswer(a),
		Verdicts: game.Map(r.goals, a.fresh.judge),
		Measured: a.fresh.measured(),
		Stronger: a.stronger.measured(),
		Finding:  r.findingOn(a),
	}
}

func (r *run) describeAnswer(a *answer, number int) Answer {
	rules := r.rulesOf(a.fresh)
	if named, err := rules.Game().ParseRules(rulefile.Renamed(rules.Text(), answerName(rules, number))); err == nil {
		rules = named
	}
	described := r.describe(a, rules)
	described.File = answerFile(number)
	changed := metrics.For(rules).Compare(r.rules).Cells
	described.Boards = []study.Board{
		study.BoardOf(r.rules.Name(), r.rules, changed), study.BoardOf(rules.Name(), rules, changed),
	}
	return described
}

func answerName(rules game.Rules, number int) string {
	const longestStem = 60
	return fmt.Sprintf("%.*s, answer %d", longestStem, rules.Name(), number)
}

// findingOn says why an answer has its verdict.
func (r *run) findingOn(a *answer) string {
	list := func(s *series, verdict Verdict) string {
		var parts []string
		for _, g := range r.goals {
			if s.judge(g) == verdict {
				const part = "%s: %s, and the goal is %s."
				parts = append(parts, fmt.Sprintf(part, g.figure.Label, s.figures[g.key], g.words()))
			}
		}
		return strings.Join(parts, " ")
	}
	switch verdict := r.verdictOn(&a.fresh); {
	case a.forcedWin != nil:
		return "These rules are broken, whatever their figures say. " + a.forcedWin.String()
	case a.fresh.figures == nil:
		return "These rules have not been measured yet."
	case verdict == Missed:
		return "These rules miss a goal. " + list(&a.fresh, Missed)
	case r.verdictOn(&a.stronger) == Missed:
		return "With the stronger bot, these rules miss a goal. " + list(&a.stronger, Missed)
	case verdict == Unsure:
		return "These games are too few to show whether these rules meet the goals. " + list(&a.fresh, Unsure)
	case a.stronger.measuredGames < metrics.FewGames:
		return "These rules meet the goals. Too few games had a stronger bot to say whether that holds with one."
	}
	return "These rules meet the goals, and the games of the stronger bot do not contradict that."
}

func (r *run) conclusion(s Summary) string {
	const advice = "Allow more time or more changes, or ease a goal."
	met := 0
	for _, a := range s.Answers {
		if a.Verdict == Met {
			met++
		}
	}
	switch {
	case !r.finished:
		return "The search has not finished. It is " + r.stage + "."
	case met == 1:
		return "One answer meets the goals."
	case met > 1:
		return fmt.Sprintf("%d answers meet the goals.", met)
	case s.Met:
		return "The rules meet the goals already, and need no change."
	case r.originalSeemsEnough() && !r.original.hasAllItsGames():
		return "The rules seem to meet the goals already, so no change was tried. Allow more time to be sure of it."
	case len(r.singles) == 0 && r.untried > 0:
		return "Nothing meets the goals: the budget was too small to try a change."
	case s.Best().Verdict == Unsure && len(s.Answers) > 0:
		return "Nothing is shown to meet the goals, though the first answer may. A long study of it can tell."
	case len(s.Answers) > 0:
		return "Nothing that was tried meets the goals. The answers are those that came nearest. " + advice
	}
	return "Nothing that was tried meets the goals, or is shown to come nearer to them. " + advice
}

func (r *run) effort() string {
	effort := fmt.Sprintf("It tried %s and %s.",
		spelling.Counted(len(r.singles), "single change"), spelling.Counted(r.combinations, "combination"))
	if r.untried > 0 {
		effort += fmt.Sprintf(" With more time, it would try %d more single changes.", r.untried)
	}
	return effort
}

func (r *run) warnings() []string {
	warnings := append([]string{}, r.engines.Warnings()...)
	if r.strongerBot == nil {
		warnings = append(warnings,
			"This bot has no limit of nodes or time to raise, so no stronger one checks the answers.")
	}
	if r.bot.Timed() || r.bot.Threads() > 1 {
		warnings = append(warnings,
			"The bot has a limit of time or several threads, so the same seed gives other games.")
	}
	for _, remark := range r.inspection.Warnings {
		warnings = append(warnings, "Of the original rules: "+remark.Text)
	}
	return warnings
}
