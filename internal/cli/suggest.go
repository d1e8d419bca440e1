package cli

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
	"quarrel/internal/lab/suggest"
)

type suggestFlags struct {
	rules, out          string
	goals, change, keep []string
	time                time.Duration
	design              study.Design
	wishes              study.Wishes
	executor            executorFlags
}

func suggestCommand() *cobra.Command {
	var f suggestFlags
	cmd := &cobra.Command{
		Use:   "suggest GAME --goal GOAL... --out DIR",
		Short: "Search for changes of a rule set that meet your goals",
		Long: "Suggest ranks single changes, tries combinations, and checks the best on fresh games.\n" +
			"A goal is fair, decisive, shorter, useful or even, or a bound such as 'draw_rate<0.3'.\n" +
			"If it is stopped, the same command goes on.",
		Example: "  quarrel suggest war --goal decisive --goal fair --time 10m --out ideas\n" +
			"  quarrel suggest war --rules mine.toml --goal 'plies<200' --change endings,army --out shorter",
		Args:              arguments(cobra.MinimumNArgs(1)),
		ValidArgsFunction: completeGame,
		RunE:              gameAction(f.run),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.out, "out", "", "the folder for the results: new, empty or this search's own")
	addRulesFlag(cmd, &f.rules)
	flags.StringArrayVar(&f.goals, "goal", nil, "a goal; may be repeated")
	flags.StringArrayVar(&f.change, "change", nil,
		"areas or keys that may change, such as endings,pieces.tank (default: all)")
	flags.StringArrayVar(&f.keep, "keep", nil, "areas or keys that must not change, such as end.tiebreak")
	flags.IntVar(&f.wishes.MostChanges, "most-changes", suggest.UsualChanges, "the most changes in one answer")
	flags.DurationVar(&f.time, "time", suggest.UsualSeconds*time.Second, "about how long to search")
	flags.IntVar(&f.wishes.Games, "games", 0, "play at most this many games in place of a time, so that a seed repeats")
	flags.StringVar(&f.design.Bot, "bot", "", "the bot that plays (default: the engine, with few nodes)")
	addSeedFlag(cmd, &f.design.Seed)
	f.executor.add(cmd)
	return cmd
}

// search takes further words for goals, as in "--goal fair decisive".
func (f *suggestFlags) search(cmd *cobra.Command, g game.Game, moreGoals []string) (*suggest.Search, error) {
	changed := cmd.Flags().Changed
	switch {
	case f.out == "":
		return nil, usageError{errors.New("--out must name a folder for the results")}
	case f.time < time.Second:
		return nil, usageError{errors.New("--time must be at least 1s")}
	case changed("games") && f.wishes.Games == 0, f.wishes.MostChanges == 0:
		return nil, usageError{errors.New("--games and --most-changes cannot be 0")}
	}
	if err := f.executor.check(cmd); err != nil {
		return nil, usageError{err}
	}
	rules, err := loadRules(cmd, g, f.rules)
	if err != nil {
		return nil, err
	}
	f.design.Game, f.design.Rules = g.ID(), rules.Text()
	f.design.Seed = chosenSeed(cmd, f.design.Seed)
	f.wishes.Goals = strings.Join(append(f.goals, moreGoals...), ",")
	f.wishes.Change, f.wishes.Keep = strings.Join(f.change, ","), strings.Join(f.keep, ",")
	if changed("time") {
		f.wishes.Seconds = int(math.Ceil(f.time.Seconds()))
	}
	search, err := suggest.New(games, suggest.AsBegun(g, f.design, f.out, !changed("seed")), f.wishes)
	if err != nil {
		return nil, usageError{err}
	}
	search.Report = reportPage
	return search, nil
}

func (f *suggestFlags) run(cmd *cobra.Command, g game.Game, args []string) error {
	search, err := f.search(cmd, g, args)
	if err != nil {
		return err
	}
	const whole = 100
	display := newProgress(cmd.ErrOrStderr(), whole)
	lastStage := ""
	show := func(share float64, stage string) {
		if stage != lastStage {
			lastStage = stage
			display.say(metrics.Capitalized(stage) + ".")
		}
		display.set(int(whole*share), func() string { return stage })
	}
	title := fmt.Sprintf("%s search %s", g.Title(), filepath.Base(f.out))
	info := runInfo{title: title, game: g, bots: []bot.Spec{search.Bot()}, checkpoint: f.out}
	var summary suggest.Summary
	err = f.executor.run(cmd, info, display, func(executor match.Executor) (err error) {
		summary, err = search.Run(cmd.Context(), executor, f.out, show)
		return err
	})
	if err != nil {
		if interrupted(cmd, err) {
			cmd.PrintErrln("Stopped. " + resumeHint)
		}
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(game.Map(describeSearch(summary, f.out), printable), "\n"))
	return err
}

func describeSearch(s suggest.Summary, folder string) []string {
	lines := []string{
		fmt.Sprintf("%s. %d games of %s. Seed %d. Intervals are 95%%.", s.Title, s.AllGames, s.Bot, s.Seed),
		"",
		strings.Join(s.Findings, " "),
	}
	for _, a := range append([]suggest.Answer{s.Original}, s.Answers...) {
		heading := a.Name + ", as it is:"
		if a.File != "" {
			heading = fmt.Sprintf("%s, in %s:", a.Name, filepath.Join(folder, a.File))
		}
		lines = append(lines, "", heading)
		for _, change := range a.Changes {
			lines = append(lines, "  - "+metrics.Capitalized(change)+".")
		}
		for _, key := range s.Keys {
			line := fmt.Sprintf("  %s: %s", a.Figures[key].Label, a.Figures[key])
			if a.Stronger.Games > 0 {
				line += fmt.Sprintf("; with the stronger bot, %s", a.Stronger.Figures[key])
			}
			lines = append(lines, line)
		}
		lines = append(lines, "  "+a.Finding)
	}
	for _, warning := range s.Warnings {
		lines = append(lines, "", "Note: "+warning)
	}
	return append(lines, "", "The report is "+filepath.Join(folder, study.ReportFile))
}

// newSearchOnPage refuses a program or a file as the bot, since its design may have come in a backup.
func newSearchOnPage(design study.Design, wishes study.Wishes) (study.Search, error) {
	if design.Bot != "" {
		g, err := games.Find(design.Game)
		if err == nil {
			_, err = bot.ParseBuiltIn(g, design.Bot)
		}
		if err != nil {
			return nil, fault.Invalid.Wrap(err)
		}
	}
	search, err := suggest.New(games, design, wishes)
	if err != nil {
		return nil, err
	}
	search.Report = reportPage
	return search, nil
}
