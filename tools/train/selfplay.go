package main

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/train"
	"quarrel/internal/text/spelling"
)

func allCores() match.Pooled { return match.Local(runtime.GOMAXPROCS(0)) }

// runFlags say which games of self-play are wanted, and how many.
type runFlags struct {
	duration time.Duration
	games    int
	seed     uint64
}

func (f *runFlags) add(cmd *cobra.Command, duration time.Duration) {
	cmd.Flags().DurationVar(&f.duration, "time", duration, "how long to play")
	cmd.Flags().IntVar(&f.games, "games", 100_000_000, "stop sooner, at this many games")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "the source of the boards and openings")
}

// untilTimeIsUp runs games, and takes the end of their time or an interrupt for a success.
func (f *runFlags) untilTimeIsUp(cmd *cobra.Command, play func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(cmd.Context(), f.duration)
	defer cancel()
	if err := play(ctx); !errors.Is(err, ctx.Err()) {
		return err
	}
	return nil
}

func playCommand(g game.Game, newRecipe func(nodes int64) (selfplay.Recipe, error), nodes int64) *cobra.Command {
	cmd := &cobra.Command{Use: "play", Short: "Print games of self-play, as JSON lines", Args: cobra.NoArgs}
	var flags runFlags
	flags.add(cmd, 5*time.Minute)
	cmd.Flags().Int64Var(&nodes, "nodes", nodes, "nodes a move")
	checkpoint := cmd.Flags().String("checkpoint", "", "keep the games in this file, and resume from it")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		recipe, err := newRecipe(nodes)
		if err != nil {
			return err
		}
		run := train.SelfPlay{Game: g, Recipe: recipe, Seed: flags.seed, Games: flags.games}
		run.Warn = func(warning string) { cmd.PrintErrln("Note:", warning) }
		runner := match.Runner{Executor: allCores()}
		if *checkpoint != "" {
			runner.Checkpoint, err = run.OpenCheckpoint(*checkpoint)
			if err != nil {
				return err
			}
			defer runner.Checkpoint.Close()
		}
		return flags.untilTimeIsUp(cmd, func(ctx context.Context) error {
			games, err := run.Run(ctx, runner, cmd.OutOrStdout())
			cmd.PrintErrln(spelling.Counted(games, "game"))
			return err
		})
	}
	return cmd
}

func calibrateCommand(g game.Game, usualBot string) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "calibrate",
		Short: "Compare the stated winning chances with the results of fresh self-play",
		Args:  cobra.NoArgs,
	}
	var flags runFlags
	flags.add(cmd, time.Minute)
	botText := cmd.Flags().String("bot", usualBot, "the bot")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		spec, err := bot.Parse(g, *botText)
		if err != nil {
			return err
		}
		rules, err := game.BuiltInRules(g, game.Standard)
		if err != nil {
			return err
		}
		var calibration *train.Calibration
		err = flags.untilTimeIsUp(cmd, func(ctx context.Context) (err error) {
			calibration, err = train.Calibrate(ctx, allCores(), rules, spec, flags.seed, flags.games)
			return err
		})
		if err != nil {
			return err
		}
		return calibration.Write(cmd.OutOrStdout())
	}
	return cmd
}

// readSamples turns the games of some files into the samples of a fit.
func readSamples[Game, Sample any](
	cmd *cobra.Command, paths []string, samplesOf func(Game) ([]Sample, error),
) (all []Sample, err error) {
	err = train.ReadData(paths, func(g Game) error {
		samples, err := samplesOf(g)
		all = append(all, samples...)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New("these games have no position to learn from")
	}
	cmd.PrintErrln(spelling.Counted(len(all), "position"))
	return all, nil
}
