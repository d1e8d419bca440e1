package study

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/stats"
)

// Summary is all that a study has found. The figures at its top are those of its first rule set.
type Summary struct {
	Format   int    `json:"format"`
	Title    string `json:"title"`
	Game     string `json:"game"`
	Bot      string `json:"bot"`
	Seed     uint64 `json:"seed"`
	Finished bool   `json:"finished"`
	// AllGames also counts those of other rule sets, stronger bots and special starts.
	AllGames int `json:"all_games"`
	Balance
	Findings []string `json:"findings"`
	Warnings []string `json:"warnings"`

	Against     *Balance     `json:"against,omitempty"`
	Changes     []string     `json:"changes,omitempty"` // from the other rule set to this one
	Differences []Difference `json:"differences,omitempty"`
	Sweep       []Balance    `json:"sweep,omitempty"`

	Charts  []metrics.Chart `json:"charts"`
	Replays []Replay        `json:"replays"`
}

// Balance is the main figures of one rule set's ordinary games. Repeated games do not count towards them.
type Balance struct {
	Rules          string         `json:"rules"`
	Games          int            `json:"games"`
	DistinctGames  int            `json:"distinct_games"`
	BlackScore     stats.Interval `json:"black_score"`
	FirstSeatScore stats.Interval `json:"first_seat_score"`
	DrawRate       stats.Interval `json:"draw_rate"`
	Plies          stats.Interval `json:"plies"`
}

// Replay is a game as a report needs it to show every move.
type Replay struct {
	Title string      `json:"title"`
	Rules any         `json:"rules"`
	Start any         `json:"start"`
	Steps []game.Step `json:"steps"`
	// Changes holds what each step does to the view of the start.
	Changes []any `json:"changes"`
}

// keepReplay keeps the first ordinary game with each result.
func (s *Study) keepReplay(p played, final game.State) {
	v, outcome := s.variants[0], p.result.Outcome
	if _, kept := s.replays[outcome.Result]; kept || p.series != v.ordinary {
		return
	}
	states := game.States(final)
	s.replays[outcome.Result] = Replay{
		Title: fmt.Sprintf("Game %d. %s.", p.number+1, outcome), Rules: v.rules.View(), Start: states[0].View(),
		Steps: game.Map(states[1:], game.State.Last), Changes: game.Map(states[1:], v.scholar.Change),
	}
}

func (v *variant) balance() Balance {
	games := &v.ordinary.sample
	main := headlines(games)
	return Balance{
		Rules: v.label, Games: v.ordinary.played, DistinctGames: games.Games(),
		BlackScore: main[0].Interval, FirstSeatScore: main[1].Interval, DrawRate: main[2].Interval, Plies: games.Ratio(plies, metrics.Games),
	}
}

// Summary sums up the games so far.
func (s *Study) Summary() Summary {
	first := s.variants[0]
	summary := Summary{
		Format: Format, Title: s.title(), Game: s.design.Game, Bot: s.design.Bot, Seed: s.design.Seed, Finished: s.finished,
		AllGames: s.counted, Balance: first.balance(), Findings: []string{}, Warnings: s.warnings(), Charts: []metrics.Chart{}, Replays: []Replay{},
	}
	for _, result := range []game.Result{game.BlackWon, game.WhiteWon, game.Drawn} {
		if replay, kept := s.replays[result]; kept {
			summary.Replays = append(summary.Replays, replay)
		}
	}
	switch {
	case slices.ContainsFunc(s.variants, func(v *variant) bool { return v.ordinary.played == 0 }):
	case s.design.Sweep != "":
		summary.Sweep = game.Map(s.variants, (*variant).balance)
		summary.Findings, summary.Charts = s.concludeSweep()
	default:
		summary.Findings, summary.Charts = first.conclude()
		if s.design.Against != "" {
			summary.compareWith(s.variants[1])
		}
	}
	return summary
}

func (s *Study) title() string {
	rules := s.variants[0].rules
	title := rules.Game().Title() + ": " + rules.Name()
	if key, _, sweeps := strings.Cut(s.design.Sweep, "="); sweeps {
		return title + ", by " + key
	} else if s.design.Against != "" {
		return title + " against " + s.variants[1].label
	}
	return title
}

func (s *Study) warnings() []string {
	warnings := []string{}
	for _, v := range s.variants {
		under := ""
		if len(s.variants) > 1 {
			under = " under " + v.label
			if key, _, sweeps := strings.Cut(s.design.Sweep, "="); sweeps {
				under = fmt.Sprintf(" with %s at %s", key, v.label)
			}
		}
		if repeated := v.ordinary.played - v.ordinary.sample.Games(); repeated > 0 {
			warnings = append(warnings, fmt.Sprintf("Repeated games count towards no figure: %d of the %d%s.", repeated, v.ordinary.played, under))
		}
		if v.stronger == nil {
			continue
		}
		for _, d := range differences(v.gauges(v.stronger), v.gauges(v.ordinary), v.stronger.sample.Games()) {
			if d.Clear {
				warnings = append(warnings, fmt.Sprintf("%s%s: this depends on the bot's strength. With %s on both sides it is %s, and not %s.",
					d.Label, under, s.bots[len(s.bots)-1], d.figure(d.Ours), d.figure(d.Theirs)))
			}
		}
	}
	if s.design.Against != "" && game.SameButForName(s.variants[0].rules, s.variants[1].rules) {
		warnings = append(warnings, "The two rule sets are the same, so any difference is chance.")
	}
	if repeated := s.repeatedExtras(); repeated > 0 {
		warnings = append(warnings, fmt.Sprintf("Repeated games with stronger bots or from special starts count towards no figure: %d.", repeated))
	}
	if stronger := s.variants[0].stronger; stronger == nil || stronger.sample.Games() < metrics.FewGames {
		warnings = append(warnings, "Few games or none had a stronger bot, so whether these findings hold with one is unknown.")
	}
	if s.bots[0].Timed() || s.bots[0].Threads() > 1 {
		warnings = append(warnings, "The bot has a limit of time or several threads, so the same seed gives other games.")
	}
	if s.finished && s.extent.Precision > 0 && slices.ContainsFunc(s.variants, s.isVague) {
		warnings = append(warnings, fmt.Sprintf("The study ended before it reached its precision of %.3g points.", 100*s.extent.Precision))
	}
	if slices.ContainsFunc(s.variants, func(v *variant) bool { return v.ordinary.sample.Games() < metrics.FewGames }) {
		warnings = append(warnings, fmt.Sprintf("With under %d distinct games, the intervals of averages are too narrow, and no difference is called clear.", metrics.FewGames))
	}
	return warnings
}

func (s *Study) repeatedExtras() (games int) {
	for _, v := range s.variants {
		for _, series := range v.allSeries()[1:] {
			games += series.played - series.sample.Games()
		}
	}
	return games
}

// Save writes the summary and the report.
func (s Summary) Save(folder string) error {
	text, err := json.MarshalIndent(s, "", " ")
	var report bytes.Buffer
	if err = cmp.Or(err, s.WriteReport(&report)); err != nil {
		return err
	}
	return errors.Join(replaceFile(filepath.Join(folder, SummaryFile), append(text, '\n')), replaceFile(filepath.Join(folder, ReportFile), report.Bytes()))
}
