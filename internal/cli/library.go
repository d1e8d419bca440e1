package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"quarrel/internal/game/pgn"
	"quarrel/internal/play/library"
	"quarrel/internal/store"
	"quarrel/internal/text/spelling"
)

func addDataFlag(root *cobra.Command) {
	root.PersistentFlags().String("data", filepath.Join(xdg.DataHome, "quarrel"),
		"the folder in which games, rule sets and studies are kept; a network folder is unsafe")
}

func dataFolder(cmd *cobra.Command) string { return cmd.Flag("data").Value.String() }

func namedDataFolder(cmd *cobra.Command) (string, error) {
	if dataFolder(cmd) == "" {
		return "", usageError{errors.New("--data needs a folder")}
	}
	return dataFolder(cmd), nil
}

func openLibrary(cmd *cobra.Command) (library.Library, error) {
	folder, err := namedDataFolder(cmd)
	if err != nil {
		return library.Library{}, err
	}
	db, err := store.Open(folder)
	return library.Library{Games: games, Store: db}, err
}

// savedRules lists the rule sets that were saved on the page. It makes no database where there is none.
func savedRules(cmd *cobra.Command) ([]store.RuleSet, error) {
	if !hasContent(filepath.Join(dataFolder(cmd), store.FileName)) {
		return nil, nil
	}
	lib, err := openLibrary(cmd)
	if err != nil {
		return nil, err
	}
	defer lib.Store.Close()
	return lib.Store.RuleSets(cmd.Context())
}

func importCommand() *cobra.Command {
	var bare bareListFlags
	cmd := &cobra.Command{
		Use:     "import RECORDS",
		Short:   "Add the games of a PGN file to the library",
		Example: "  quarrel import games.pgn\n  echo f6 swap e5 | quarrel import -",
		Args:    arguments(cobra.ExactArgs(1)),
		RunE: action(func(cmd *cobra.Command, args []string) error {
			assumed, err := bare.assumptions(cmd)
			if err != nil {
				return err
			}
			file, err := openInput(cmd, args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			lib, err := openLibrary(cmd)
			if err != nil {
				return err
			}
			defer lib.Store.Close()
			return printImportReport(cmd, lib.Import(cmd.Context(), file, assumed))
		}),
	}
	bare.add(cmd)
	return cmd
}

func printImportReport(cmd *cobra.Command, report library.Report) error {
	for _, fault := range report.Faults {
		cmd.PrintErrln(fault)
	}
	for _, warning := range report.Warnings {
		cmd.PrintErrln("Warning:", warning)
	}
	if report.Doubted > len(report.Warnings) {
		cmd.PrintErrln("In all,", spelling.Counted(report.Doubted, "game"), "had warnings.")
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Imported %s.\n", spelling.Counted(report.Imported, "game"))
	if report.Skipped > 0 {
		skipped := spelling.Counted(report.Skipped, "game")
		fmt.Fprintf(cmd.OutOrStdout(), "Skipped %s that the library already has.\n", skipped)
	}
	if report.Refused > 0 || report.Stopped != "" {
		return errors.New(cmp.Or(report.Stopped, spelling.Counted(report.Refused, "game")+" could not be read"))
	}
	return nil
}

func exportCommand() *cobra.Command {
	var format int
	cmd := &cobra.Command{
		Use:               "export [GAME]",
		Short:             "Print the library's games as PGN",
		Example:           "  quarrel export > games.pgn\n  quarrel export quax",
		Args:              arguments(cobra.MaximumNArgs(1)),
		ValidArgsFunction: completeGame,
		RunE: action(func(cmd *cobra.Command, args []string) error {
			if err := pgn.CheckFormat(format); err != nil {
				return usageError{err}
			}
			var filter store.Filter
			for _, id := range args {
				g, err := games.Find(id)
				if err != nil {
					return usageError{err}
				}
				filter.Game = g.ID()
			}
			return export(cmd, filter, format)
		}),
	}
	cmd.Flags().IntVar(&format, "format", pgn.Format, "the QuarrelFormat to write; the first release reads only 1")
	return cmd
}

func export(cmd *cobra.Command, filter store.Filter, format int) error {
	folder, err := namedDataFolder(cmd)
	if err != nil {
		return err
	}
	db, err := store.OpenReader(cmd.Context(), folder)
	if err != nil {
		return err
	}
	defer db.Close()
	out := bufio.NewWriter(fileOutput(cmd))
	unreadable, err := library.Library{Games: games, Store: db.Store}.Export(cmd.Context(), filter, format, out)
	if err := cmp.Or(err, out.Flush()); err != nil {
		return err
	}
	if db.Damaged {
		cmd.PrintErrln("The database is damaged: 'quarrel backup' makes a sound copy of it.")
	}
	return reportLost(cmd, append(db.Lost, unreadable...))
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}
