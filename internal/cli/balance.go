package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	wartrain "quarrel/internal/games/war/train"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/report"
	"quarrel/internal/lab/study"
	"quarrel/internal/text/spelling"
	"quarrel/web"
)

// reportPage gives a study's report the style and the boards of the page.
var reportPage = report.Page{Assets: web.Bundle, Style: "dist/report.css", Script: "dist/report.js"}

type balanceFlags struct {
	rules, against string
	design         study.Design
	extent         study.Extent
	runner         study.Runner
	trainer        study.Trainer
	executor       executorFlags
}

func balanceCommand() *cobra.Command {
	var f balanceFlags
	cmd := &cobra.Command{
		Use:   "balance GAME --out DIR",
		Short: "Study a rule set, by having a bot play it",
		Long: "Balance plays a bot against itself, and writes a report. " +
			"Run it again with the same folder to resume, or with more --games to go on.",
		Example: "  quarrel balance war --rules mine.toml --against standard --out study\n" +
			"  quarrel balance quax --sweep size=5,7,9 --games 400 --out sizes",
		Args:              arguments(cobra.ExactArgs(1)),
		ValidArgsFunction: completeGame,
		RunE:              gameAction(f.run),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.runner.Folder, "out", "", "the folder for the results: new, empty or this study's own")
	addRulesFlag(cmd, &f.rules)
	flags.StringVar(&f.against, "against", "", "compare with these rules")
	flags.StringVar(&f.design.Sweep, "sweep", "",
		"try several values of a setting, as in pieces.artillery.reload=1,3,5")
	flags.IntVar(&f.extent.Games, "games", study.DefaultGames,
		"ordinary games for each rule set; with --precision, the most")
	flags.Float64Var(&f.extent.Precision, "precision", 0,
		"stop once the main intervals reach no further than this, such as 0.02")
	flags.StringVar(&f.design.Bot, "bot", "", "the bot that plays (default: the engine, with few nodes)")
	flags.BoolVar(&f.design.Plain, "plain", false,
		"play only the ordinary games: none with stronger bots or from special starts")
	flags.BoolVar(&f.design.Styles, "styles", false, "also play each two of the engine's styles against each other")
	flags.DurationVar(&f.trainer.Time, "train", 0, "first teach the engine these rules for this long, such as 5m")
	addSeedFlag(cmd, &f.design.Seed)
	f.executor.add(cmd)
	return cmd
}

func (f *balanceFlags) study(cmd *cobra.Command, g game.Game) (*study.Study, error) {
	if f.runner.Folder == "" {
		return nil, usageError{errors.New("--out must name a folder for the results")}
	}
	if f.extent.Precision != 0 && !cmd.Flags().Changed("games") {
		f.extent.Games = study.MaxGames
	}
	if err := cmp.Or(f.extent.Check(), f.executor.check(cmd)); err != nil {
		return nil, usageError{err}
	}
	rules, err := loadRules(cmd, g, f.rules)
	if err != nil {
		return nil, err
	}
	f.design.Game = g.ID()
	f.design.Rules = rules.Text()
	f.design.Seed = chosenSeed(cmd, f.design.Seed)
	if f.against != "" {
		other, err := loadRules(cmd, g, f.against)
		if err != nil {
			return nil, err
		}
		f.design.Against = other.Text()
	}
	return study.New(games, f.design.AsBegun(g, f.runner.Folder, !cmd.Flags().Changed("seed")), f.extent)
}

func (f *balanceFlags) run(cmd *cobra.Command, g game.Game, _ []string) error {
	s, err := f.study(cmd, g)
	if err != nil {
		return err
	}
	if f.trainer.Time != 0 {
		if err := f.trainer.Check(s); err != nil {
			return usageError{err}
		}
	}
	_, total := s.Progress()
	if f.extent.Precision != 0 {
		total = unknownTotal
	}
	display := newProgress(cmd.ErrOrStderr(), total)
	f.runner.Report = reportPage
	f.runner.OnGame = func() {
		played, _ := s.Progress()
		display.set(played, s.Standing)
	}
	title := fmt.Sprintf("%s study %s", g.Title(), filepath.Base(f.runner.Folder))
	info := runInfo{title: title, game: g, bots: s.Bots(), checkpoint: f.runner.Folder}
	started := false
	err = f.executor.run(cmd, info, display, func(executor match.Executor) error {
		if f.trainer.Time != 0 {
			trained, err := f.train(cmd, s, executor, display)
			if err != nil {
				return err
			}
			s = trained
		}
		started = true
		f.runner.Executor = executor
		return f.runner.Run(cmd.Context(), s)
	})
	// A study that was interrupted, or whose files have other names, still reports what it has.
	stopped := err != nil && started && interrupted(cmd, err)
	if err != nil && !stopped && !errors.Is(err, study.ErrNotReplaced) {
		return err
	}
	if stopped {
		played, total := s.Progress()
		defer cmd.PrintErrf("Stopped after %d of at most %d games in all. %s\n", played, total, resumeHint)
	}
	lines := append(describeStudy(s.Summary()), "", "The report is "+filepath.Join(f.runner.Folder, study.ReportFile))
	_, printErr := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(game.Map(lines, printable), "\n"))
	return errors.Join(err, printErr)
}

func (f *balanceFlags) train(
	cmd *cobra.Command, untrained *study.Study, executor match.Executor, display *progress,
) (*study.Study, error) {
	f.trainer.NewLearner = wartrain.NewLearner
	f.trainer.OnProgress = func(spent time.Duration, standing func() string) {
		display.set(0, func() string { return fmt.Sprintf("training for %.0f s, %s", spent.Seconds(), standing()) })
	}
	trained, verdict, err := f.trainer.Run(cmd.Context(), executor, untrained, f.runner.Folder)
	if verdict != "" {
		display.say(verdict)
	}
	if err != nil && interrupted(cmd, err) {
		display.say("Stopped. " + resumeHint)
	}
	return trained, err
}

func describeStudy(s study.Summary) []string {
	played := fmt.Sprintf("%s of %s, %d of them distinct", spelling.Counted(s.Games, "game"), s.Bot, s.DistinctGames)
	if s.Sweep != nil {
		played = fmt.Sprintf("%s of %s for each value", spelling.Counted(s.Games, "game"), s.Bot)
	}
	lines := []string{fmt.Sprintf("%s. %s. Seed %d. Intervals are 95%%.", s.Title, played, s.Seed), ""}
	if len(s.Changes) > 0 {
		lines = append(lines, "What changed: "+strings.Join(s.Changes, "; ")+".")
	}
	for _, b := range s.Sweep {
		lines = append(lines, fmt.Sprintf("At %s: Black scores %s, %s are drawn, and a game lasts %s plies.",
			b.Rules, metrics.Share("", b.BlackScore), metrics.Share("", b.DrawRate), metrics.Number("", b.Plies)))
	}
	notes := game.Map(s.Warnings, func(warning string) string { return "Note: " + warning })
	return slices.Concat(lines, s.Findings, notes)
}
