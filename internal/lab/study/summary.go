package study

import (
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/forcedwin"
	"quarrel/internal/lab/match"
	"quarrel/internal/stats"
)

// method is the version of the statistics. Release 1 wrote none, and left repeated games out of its figures.
const method = 2

// Outdated reports whether an earlier release worked the summary out. Running the study again corrects it.
func (s Summary) Outdated() bool { return s.Method < method }

// Summary is all that a study has found. The figures at its top are those of its first rule set.
type Summary struct {
	Format   int    `json:"format"`
	Method   int    `json:"method"`
	Title    string `json:"title"`
	Game     string `json:"game"`
	Bot      string `json:"bot"`
	Seed     uint64 `json:"seed"`
	Finished bool   `json:"finished"`
	// AllGames also counts those of other rule sets, stronger bots and special starts.
	AllGames int `json:"all_games"`
	Balance
	RuleText     string   `json:"rule_text"`
	RulesInWords []string `json:"rules_in_words"`
	// Figures holds those that only this game has, by their keys.
	Figures  map[string]stats.Interval `json:"figures,omitempty"`
	Findings []string                  `json:"findings"`
	Warnings []string                  `json:"warnings"`
	// Engines counts the games of all series.
	Engines []match.EngineReport `json:"engines"`

	Against     *Balance     `json:"against,omitempty"`
	Changes     []string     `json:"changes,omitempty"` // from the other rule set to this one
	Boards      []Board      `json:"boards,omitempty"`  // the other's and this one's, if they differ
	Differences []Difference `json:"differences,omitempty"`
	Sweep       []Balance    `json:"sweep,omitempty"`

	Charts  []metrics.Chart `json:"charts"`
	Replays []Replay        `json:"replays"`
}

// Balance is the main figures of one rule set's ordinary games.
type Balance struct {
	Rules          string         `json:"rules"`
	Games          int            `json:"games"`
	DistinctGames  int            `json:"distinct_games"`
	BlackScore     stats.Interval `json:"black_score"`
	FirstSeatScore stats.Interval `json:"first_seat_score"`
	DrawRate       stats.Interval `json:"draw_rate"`
	Plies          stats.Interval `json:"plies"`
	ForcedWin      *forcedwin.Win `json:"forced_win,omitempty"`
}

func (v *variant) balance() Balance {
	games := v.ordinary
	return Balance{
		Rules:          v.label,
		Games:          games.played(),
		DistinctGames:  games.distinct(),
		BlackScore:     games.blackScore().Interval,
		FirstSeatScore: games.firstSeatScore().Interval,
		DrawRate:       games.drawRate().Interval,
		Plies:          games.length().Interval,
		ForcedWin:      v.forcedWin,
	}
}

// Summary sums up the games so far.
func (s *Study) Summary() Summary {
	summary := s.summaryOfGames()
	summary.Findings = append(s.forcedWinFindings(), summary.Findings...)
	return summary
}

func (s *Study) summaryOfGames() Summary {
	first := s.variants[0]
	summary := Summary{
		Format:       Format,
		Method:       method,
		Title:        s.title(),
		Game:         s.design.Game,
		Bot:          s.design.Bot,
		Seed:         s.design.Seed,
		Finished:     s.finished,
		AllGames:     s.counted,
		Balance:      first.balance(),
		Warnings:     s.warnings(),
		Engines:      s.engines.Engines(),
		Charts:       []metrics.Chart{},
		Replays:      s.commonestReplays(),
		RuleText:     first.rules.Text(),
		RulesInWords: first.metrics.Describe(),
	}
	if s.design.Against != "" {
		summary.addChanges(first, s.variants[1])
	}
	if s.anyVariant(func(v *variant) bool { return v.ordinary.played() == 0 }) {
		return summary
	}
	if s.design.Sweep != "" {
		summary.Sweep = game.Map(s.variants, (*variant).balance)
		summary.Charts = s.sweepCharts()
		summary.Findings = s.sweepFindings(summary.Charts)
		summary.Charts = append(summary.Charts, sweepTable(summary.Charts))
		return summary
	}
	summary.Findings, summary.Charts = first.findings()
	summary.Figures = map[string]stats.Interval{}
	for _, gauge := range first.metrics.Gauges() {
		summary.Figures[gauge.Key] = gauge.Measure(&first.ordinary.sample).Interval
	}
	if s.design.Against != "" {
		summary.addComparison(first, s.variants[1])
	}
	return summary
}

func (s *Study) title() string {
	rules := s.variants[0].rules
	title := rules.Game().Title() + ": " + rules.Name()
	switch {
	case s.design.Sweep != "":
		return title + ", by " + s.variants[0].sweptSetting()
	case s.design.Against != "":
		return rules.Game().Title() + ": " + s.variants[0].label + " against " + s.variants[1].label
	}
	return title
}
