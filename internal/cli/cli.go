// Package cli holds the commands. It is the only package that names the games.
package cli

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/text/terminal"
)

var games = game.Catalog{war.Game{}, quax.Game{}}

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

// failure is an error in the work of a command. Every other error means that the command was called wrongly.
type failure struct{ error }

// Main runs the command line, and returns the exit status.
func Main() int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup this signal is ignored, and listening for it would undo that.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	// After the first signal, a second one ends the program at once.
	context.AfterFunc(ctx, stop)

	// Names, rule files and other programs supply much of what is printed, and none of it may steer the terminal.
	stderr := terminal.NewWriter(os.Stderr)
	log.SetOutput(stderr)
	root := rootCommand()
	root.SetOut(terminal.NewWriter(os.Stdout))
	root.SetErr(stderr)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error { return checkRepeatedFlags(cmd, os.Args[1:]) }

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "quarrel:", err)
	if _, failed := errors.AsType[failure](err); failed {
		return exitFailure
	}
	fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	return exitUsage
}

func rootCommand() *cobra.Command {
	// On Windows, cobra would answer a double click with this text and exit, where Quarrel should open its page.
	cobra.MousetrapHelpText = ""
	root := serveCommand()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.Version = version()
	root.SetVersionTemplate("quarrel {{.Version}}\n")
	root.AddCommand(
		showCommand(), analyzeCommand(), importCommand(), exportCommand(), perftCommand(), rulesCommand(),
		engineCommand(), matchCommand(), rateCommand(), balanceCommand(), suggestCommand(), trainCommand(),
		workerCommand(), puzzlesCommand(), benchCommand(), backupCommand(), restoreCommand(), hostCommand())
	addCompletion(root)
	return root
}

// collectLessOften is for commands that play many games. Those make much garbage beside a small heap, and collecting
// it at Go's usual pace takes a coordinator a third of its time, and holds up the server's moves.
func collectLessOften() { collectAt(400) }

// collectAt sets by what percentage the heap grows before garbage is collected, unless the user has.
func collectAt(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// usageError is wrong usage that only a running command can detect.
type usageError struct{ error }

// action adapts a command's work to cobra, and marks its errors as failures.
func action(run func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if _, usage := errors.AsType[usageError](err); err == nil || usage {
			return err
		}
		if interrupted(cmd, err) {
			err = errors.New("interrupted")
		}
		return failure{err}
	}
}

// interrupted reports whether an error only says that a signal has stopped the command.
func interrupted(cmd *cobra.Command, err error) bool {
	ctx := cmd.Context()
	return ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.Cause(ctx)))
}

// gameAction is action for a command whose first argument is a game.
func gameAction(
	run func(cmd *cobra.Command, g game.Game, args []string) error,
) func(*cobra.Command, []string) error {
	return action(func(cmd *cobra.Command, args []string) error {
		g, err := games.Find(args[0])
		if err != nil {
			return usageError{err}
		}
		return run(cmd, g, args[1:])
	})
}

// arguments checks the number of arguments, and answers a wrong one with the command's synopsis.
func arguments(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}
