package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/play/backup"
	"quarrel/internal/text/spelling"
)

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy all of your data to one file",
		Long: "Copies the data folder to one file: your games, record, rule sets and studies. " +
			"Quarrel may be running meanwhile.",
		Example: "  quarrel backup games.backup",
		Args:    arguments(cobra.ExactArgs(1)),
		RunE:    action(func(cmd *cobra.Command, args []string) error { return backUp(cmd, args[0]) }),
	}
}

func backUp(cmd *cobra.Command, path string) error {
	folder, err := namedDataFolder(cmd)
	if err != nil {
		return err
	}
	source, err := backup.Open(cmd.Context(), games, folder)
	if err != nil {
		return err
	}
	defer source.Close()
	var manifest backup.Manifest
	if path == "-" {
		manifest, err = source.Write(cmd.Context(), fileOutput(cmd))
	} else {
		manifest, err = source.WriteFile(cmd.Context(), path)
	}
	if err != nil {
		return err
	}
	if path != "-" {
		fmt.Fprintf(cmd.OutOrStdout(), "Saved %s in %s.\n", contentsOf(manifest), path)
	}
	if source.Damaged() {
		cmd.PrintErrln("The database is damaged. The backup holds a sound one: restore it into a new folder.")
	}
	return reportLost(cmd, manifest.Lost)
}

func restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "restore FILE",
		Short:   "Unpack a backup into an empty data folder",
		Example: "  quarrel restore games.backup --data restored",
		Args:    arguments(cobra.ExactArgs(1)),
		RunE: action(func(cmd *cobra.Command, args []string) error {
			folder, err := namedDataFolder(cmd)
			if err != nil {
				return err
			}
			manifest, err := backup.Restore(cmd.Context(), args[0], folder)
			if err != nil {
				return err
			}
			made := manifest.Made.Local().Format(time.DateOnly)
			fmt.Fprintf(cmd.OutOrStdout(), "Restored %s into %s, as of %s.\n", contentsOf(manifest), folder, made)
			for _, lost := range manifest.Lost {
				cmd.PrintErrln("The backup was made without", lost)
			}
			return nil
		}),
	}
}

func contentsOf(manifest backup.Manifest) string {
	database := "the database, with " + spelling.Counted(manifest.Games, "game") + ","
	return database + " and " + spelling.Counted(manifest.Files, "other file")
}

// reportLost names all that could not be read. The command has then failed, though the rest is saved.
func reportLost(cmd *cobra.Command, lost []string) error {
	for _, name := range lost {
		cmd.PrintErrln("Cannot be read:", name)
	}
	if len(lost) == 0 {
		return nil
	}
	return fmt.Errorf("%s could not be read, and all the rest was saved", spelling.Counted(len(lost), "item"))
}
