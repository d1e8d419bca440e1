package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/train"
)

func quaxCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "quax", Short: "Train Quax's engine"}
	cmd.AddCommand(
		playoutsCommand(), playCommand(quax.Game{}, train.NewRecipe, 2000), quaxFitCommand(), solveCommand(),
		calibrateCommand(quax.Game{}))
	return cmd
}

func playoutsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "playouts",
		Short: "Print the playout policy, learned by playing it against itself from nothing",
		Args:  cobra.NoArgs,
	}
	duration := cmd.Flags().Duration("time", time.Minute, "how long to practice")
	rounds := cmd.Flags().Int("rounds", 8, "how often to improve the policy")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *rounds < 1 {
			return errors.New("--rounds must be at least 1")
		}
		roundTime := *duration / time.Duration(*rounds)
		gains, err := train.LearnPlayouts(cmd.Context(), allCores().Pool, *rounds, roundTime, func(games uint64) {
			cmd.PrintErrln("a round of", games, "games")
		})
		if err != nil {
			return err
		}
		return printLearned(cmd, "The index and value of each gain, in ten-thousandths of a win.", gains)
	}
	return cmd
}

func quaxFitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fit GAMES...",
		Short: "Print the priors that best predict the searches",
		Args:  cobra.MinimumNArgs(1),
	}
	epochs := cmd.Flags().Int("epochs", 4, "passes over the positions")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		samples, err := readSamples(cmd, paths, train.Game.Samples)
		if err != nil {
			return err
		}
		priors := train.FitPriors(samples, *epochs, func(crossEntropy float64) {
			cmd.PrintErrf("cross-entropy %.3f on held-out positions\n", crossEntropy)
		})
		return printLearned(cmd, "The index and value of each weight.", priors)
	}
	return cmd
}

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Prove which first stones win without the pie rule, from the center outward",
		Args:  cobra.NoArgs,
	}
	size := cmd.Flags().Int("size", 5, "the board's size")
	duration := cmd.Flags().Duration("time", 10*time.Minute, "when to give up")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		const tableBytes = 1 << 30
		ctx, cancel := context.WithTimeout(cmd.Context(), *duration)
		defer cancel()
		began := time.Now()
		return train.SolveFirstStones(ctx, allCores().Pool, *size, tableBytes, func(proof train.Proof) {
			verdict := "loses"
			if !proof.Solved {
				verdict = "is unsolved"
			} else if proof.Wins {
				verdict = "wins"
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s %s (%d nodes, %.1f s in all)\n",
				proof.Stone, verdict, proof.Nodes, time.Since(began).Seconds())
		})
	}
	return cmd
}
