package main

import (
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/randomrules"
	"quarrel/internal/games/war/train"
)

func openingsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "openings RULES",
		Short: "Print positions of a built-in rule set in which Black leads, for a match's --openings",
		Args:  cobra.ExactArgs(1),
	}
	count := cmd.Flags().Uint64("count", 200, "positions")
	lead := cmd.Flags().Int("lead", 1, "armed pieces that are taken from White")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		set, err := game.BuiltInRules(war.Game{}, args[0])
		if err != nil {
			return err
		}
		for seed := range *count {
			p, err := train.Unbalanced{Lead: *lead, MostArmed: math.MaxInt}.Position(cmd.Context(), set, seed)
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), p)
		}
		return nil
	}
	return cmd
}

func randomRulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules SEED",
		Short: "Print a random rule file",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			seed, err := strconv.ParseUint(args[0], 10, 64)
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), randomrules.File(seed))
			return err
		},
	}
}
