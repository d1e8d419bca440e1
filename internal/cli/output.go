package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"quarrel/internal/text/terminal"
)

// terminalOf returns nil unless out is a terminal.
func terminalOf(out io.Writer) *os.File {
	if file, isFile := terminal.Unguarded(out).(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}

// fileOutput is standard output for a command that writes a file there, which only a terminal must not get as it is.
func fileOutput(cmd *cobra.Command) io.Writer {
	if out := cmd.OutOrStdout(); terminalOf(out) != nil {
		return out
	}
	return terminal.Unguarded(cmd.OutOrStdout())
}

// printable keeps a name from steering the terminal, and from beginning a line of its own.
func printable(text string) string { return terminal.Line(text) }
