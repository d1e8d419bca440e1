package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/game/selfplay"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/network"
	"quarrel/internal/games/quax/rules"
	"quarrel/internal/games/quax/train"
	"quarrel/internal/lab/match"
	labtrain "quarrel/internal/lab/train"
)

func quaxCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "quax", Short: "Train Quax's engine"}
	cmd.AddCommand(
		quaxPlayCommand(), lessonsCommand(), samplesCommand(), gateCommand(), solveCommand(), evenStonesCommand(),
		calibrateCommand(quax.Game{}, "engine:nodes=100"))
	return cmd
}

// readNetwork reads a network's file. No path stands for the built-in network.
func readNetwork(path string) (*network.Network, error) {
	if path == "" {
		return network.BuiltIn(), nil
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	net, err := network.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return net, nil
}

func quaxPlayCommand() *cobra.Command {
	var path string
	var largest int
	cmd := playCommand(quax.Game{}, func(nodes int64) (selfplay.Recipe, error) {
		net, err := readNetwork(path)
		if err != nil {
			return nil, err
		}
		return train.NewRecipe(net, nodes, largest)
	}, 32)
	cmd.Flags().StringVar(&path, "network", "", "play with this file, and not with the built-in network")
	cmd.Flags().IntVar(&largest, "largest", rules.MaxSize, "the size of the largest board")
	return cmd
}

func gateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gate CHALLENGER [HOLDER]",
		Short: "Print a network's share of the games against another, or against the built-in one",
		Args:  cobra.RangeArgs(1, 2),
	}
	pairs := cmd.Flags().Int("pairs", 100, "pairs of games")
	nodes := cmd.Flags().Int64("nodes", 12, "nodes a move")
	seed := cmd.Flags().Uint64("seed", 1, "the source of the openings")
	size := cmd.Flags().Int("size", 11, "the board's size")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if *pairs < 1 || *nodes < 1 {
			return errors.New("--pairs and --nodes must be at least 1")
		}
		var bots [2]train.Contender
		for i, path := range append(paths, "")[:2] {
			net, err := readNetwork(path)
			if err != nil {
				return err
			}
			bots[i] = train.Contender{Network: net, Nodes: *nodes}
		}
		set, err := quax.Game{}.ParseRules(fmt.Sprintf("game = 'quax'\nbase = 'standard'\nsize = %d", *size))
		if err != nil {
			return err
		}
		gate := labtrain.Gate{Rules: set, Challenger: bots[0], Holder: bots[1], Seed: *seed, Pairs: *pairs}
		score, err := gate.Run(cmd.Context(), match.Runner{Executor: allCores()})
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%.3f\n", score)
		return err
	}
	return cmd
}

func evenStonesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "even-stones",
		Short: "Print the most even first stones of each size, for the engine's even_stones.txt",
		Args:  cobra.NoArgs,
	}
	nodes := cmd.Flags().Int64("nodes", 400, "nodes for each first stone")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		book := engine.FindEvenStones(cmd.Context(), *nodes)
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		return printLearned(cmd, "Each size, with its most even first stones.", book)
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
