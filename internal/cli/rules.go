package cli

import (
	"errors"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/forcedwin"
)

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rules",
		Short:   "List, print and check rule sets",
		Example: "  quarrel rules show war standard > mine.toml\n  quarrel rules check mine.toml",
		Args:    cobra.NoArgs,
		RunE:    action(listRules),
	}
	cmd.AddCommand(&cobra.Command{
		Use:               "list [GAME]",
		Short:             "List the built-in and the saved rule sets",
		Example:           "  quarrel rules list",
		Args:              arguments(cobra.MaximumNArgs(1)),
		ValidArgsFunction: completeGame,
		RunE:              action(listRules),
	}, &cobra.Command{
		Use:               "show GAME NAME",
		Short:             "Print a rule set as a complete rule file",
		Example:           "  quarrel rules show war skirmish",
		Args:              arguments(cobra.ExactArgs(2)),
		ValidArgsFunction: gameThen(completeRules),
		RunE:              gameAction(showRules),
	}, &cobra.Command{
		Use:     "check FILE",
		Short:   "Check a rule file",
		Example: "  quarrel rules check mine.toml",
		Args:    arguments(cobra.ExactArgs(1)),
		RunE:    action(checkRules),
	})
	return cmd
}

func listRules(cmd *cobra.Command, args []string) error {
	listed := games
	if len(args) > 0 {
		g, err := games.Find(args[0])
		if err != nil {
			return usageError{err}
		}
		listed = game.Catalog{g}
	}
	saved, err := savedRules(cmd)
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, g := range listed {
		for _, set := range g.BuiltIns() {
			fmt.Fprintf(out, "%s\t%s\t%s\n", g.ID(), set.ID, set.Summary)
		}
		for _, set := range saved {
			if set.Game == g.ID() {
				fmt.Fprintf(out, "%s\t%s\tSaved in the lab.\n", g.ID(), printable(set.Name))
			}
		}
	}
	return errors.Join(out.Flush(), err)
}

func showRules(cmd *cobra.Command, g game.Game, args []string) error {
	rules, err := loadRules(cmd, g, args[0])
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), rules.Text())
	return err
}

func checkRules(cmd *cobra.Command, args []string) error {
	rules, err := readRuleFile(args[0], games.ParseRules)
	if err != nil {
		return err
	}
	for _, warning := range metrics.For(rules).Inspect().Warnings {
		cmd.PrintErrln("Warning:", printable(warning.Text))
	}
	win, err := forcedwin.Find(cmd.Context(), bot.NewPool(1), rules)
	if err != nil {
		return err
	}
	if win != nil {
		cmd.PrintErrln("Warning:", win)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "ok: %s rules %q\n", rules.Game().Title(), rules.Name())
	return err
}
