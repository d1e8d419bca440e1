package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/forcedwin"
	"quarrel/internal/text/textfile"
)

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rules",
		Short:   "List, show, check and print rule sets",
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
		Short:             "Show a rule set as a complete rule file",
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
	}, printRulesCommand())
	return cmd
}

func printRulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "print GAME NAME --out FILE",
		Short:             "Write a rule sheet, with a board and counters to cut out, as one HTML file",
		Example:           "  quarrel rules print war mine.toml --out mine.html",
		Args:              arguments(cobra.ExactArgs(2)),
		ValidArgsFunction: gameThen(completeRules),
	}
	out := cmd.Flags().String("out", "", "the file to write")
	cmd.RunE = gameAction(func(cmd *cobra.Command, g game.Game, args []string) error {
		if *out == "" {
			return usageError{errors.New("--out must name a file, such as rules.html")}
		}
		rules, err := loadRules(cmd, g, args[0])
		if err != nil {
			return err
		}
		if !mayReplaceWithSheet(*out) {
			return fault.Invalid.Errorf("%s is not a rule sheet, and is left alone: name another file", *out)
		}
		var sheet bytes.Buffer
		if err := reportPage.WriteSheet(&sheet, rules); err != nil {
			return err
		}
		if err := os.WriteFile(*out, sheet.Bytes(), 0o666); err != nil {
			return fault.Storage.Wrap(err)
		}
		cmd.PrintErrf("Open %s in a browser, and print it on A4 or Letter.\n", *out)
		return nil
	})
	return cmd
}

// mayReplaceWithSheet keeps a slip of the hand from replacing the rule file itself, or other work.
func mayReplaceWithSheet(path string) bool {
	const largestSheet = 16 << 20
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return true
	}
	text, _ := textfile.Read(path, largestSheet) // What cannot be read is no sheet.
	return strings.Contains(text, `<main id="sheet"`)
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
