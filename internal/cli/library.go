package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"quarrel/internal/library"
	"quarrel/internal/store"
)

// dataFlag names the folder in which games are kept.
type dataFlag struct{ folder string }

func (f *dataFlag) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.folder, "data", filepath.Join(xdg.DataHome, "quarrel"), "the folder in which games are kept")
}

func (f *dataFlag) open() (library.Library, error) {
	if f.folder == "" {
		return library.Library{}, usageError{errors.New("--data needs a folder")}
	}
	kept, err := store.Open(f.folder)
	return library.Library{Games: games, Store: kept}, err
}

func importCommand() *cobra.Command {
	var data dataFlag
	var bare bareListFlags
	cmd := &cobra.Command{
		Use:     "import RECORDS",
		Short:   "Add the games of a PGN file to the library",
		Example: "  quarrel import games.pgn\n  echo f6 swap e5 | quarrel import -",
		Args:    arguments(cobra.ExactArgs(1)),
		RunE: action(func(cmd *cobra.Command, args []string) error {
			byDefault, err := bare.start(cmd)
			if err != nil {
				return err
			}
			file, err := openInput(cmd, args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			kept, err := data.open()
			if err != nil {
				return err
			}
			defer kept.Store.Close()
			return tell(cmd, kept.Import(file, byDefault))
		}),
	}
	data.add(cmd)
	bare.add(cmd)
	return cmd
}

func tell(cmd *cobra.Command, report library.Report) error {
	for _, fault := range report.Faults {
		cmd.PrintErrln(fault)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Imported %s.\n", counted(report.Imported, "game", "games"))
	if report.Refused > 0 || report.Stopped != "" {
		return errors.New(cmp.Or(report.Stopped, counted(report.Refused, "game", "games")+" could not be read"))
	}
	return nil
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func exportCommand() *cobra.Command {
	var data dataFlag
	cmd := &cobra.Command{
		Use:               "export [GAME]",
		Short:             "Print the library's games as PGN",
		Example:           "  quarrel export > backup.pgn\n  quarrel export quax",
		Args:              arguments(cobra.MaximumNArgs(1)),
		ValidArgsFunction: completeGame,
		RunE: action(func(cmd *cobra.Command, args []string) error {
			var filter store.Filter
			for _, id := range args {
				g, err := games.Find(id)
				if err != nil {
					return usageError{err}
				}
				filter.Game = g.ID()
			}
			kept, err := data.open()
			if err != nil {
				return err
			}
			defer kept.Store.Close()
			out := bufio.NewWriter(cmd.OutOrStdout())
			return errors.Join(kept.Export(filter, out), out.Flush())
		}),
	}
	data.add(cmd)
	return cmd
}
