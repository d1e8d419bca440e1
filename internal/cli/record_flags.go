package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/text/spelling"
)

// recordFlags say what a record may leave open, once its game is known.
type recordFlags struct {
	board  boardFlags
	size   int
	bySeat bool
}

func (f *recordFlags) add(cmd *cobra.Command) {
	f.board.add(cmd)
	cmd.Flags().IntVar(&f.size, "size", 0, "the size of a Quax board, where a record gives none (default: the rules')")
	cmd.Flags().BoolVar(&f.bySeat, "by-seat", false,
		"a record calls whoever moved first White, and 1-0 says that they won, as with cutegames")
	cmd.MarkFlagsMutuallyExclusive("size", "position")
}

// assumptionsOf takes nil for a game that the moves must tell.
func (f *recordFlags) assumptionsOf(cmd *cobra.Command, g game.Game) (assumed pgn.Assumptions, err error) {
	assumed = pgn.Assumptions{Size: f.size, BySeat: f.bySeat}
	if g != nil {
		assumed.Default, err = f.board.start(cmd, g)
		if err != nil {
			return assumed, err
		}
	}
	if err := (pgn.Reader{Games: games, Assumptions: assumed}).Check(); err != nil {
		return assumed, usageError{fmt.Errorf("--size: %w", err)}
	}
	return assumed, nil
}

// bareListFlags are recordFlags for a command that is not told the game by an argument.
type bareListFlags struct {
	recordFlags
	game string
}

func (f *bareListFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.game, "game", "", "the game of a bare list of moves (default: the one that they fit)")
	f.recordFlags.add(cmd)
}

func (f *bareListFlags) assumptions(cmd *cobra.Command) (pgn.Assumptions, error) {
	if f.game == "" {
		if cmd.Flags().Changed("rules") || cmd.Flags().Changed("position") {
			return pgn.Assumptions{}, usageError{errors.New("--rules and --position need --game")}
		}
		return f.assumptionsOf(cmd, nil)
	}
	g, err := games.Find(f.game)
	if err != nil {
		return pgn.Assumptions{}, usageError{err}
	}
	return f.assumptionsOf(cmd, g)
}

// openInput opens a file, or standard input for "-". Reading it ends with the command, even while it waits for input.
func openInput(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	source := io.NopCloser(cmd.InOrStdin())
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		source = file
	}
	reader, writer := io.Pipe()
	context.AfterFunc(cmd.Context(), func() { writer.CloseWithError(cmd.Context().Err()) })
	go func() {
		defer source.Close()
		_, err := io.Copy(writer, source)
		writer.CloseWithError(err)
	}()
	return reader, nil
}

// numberFlag picks one game of a file.
type numberFlag struct{ number int }

func (f *numberFlag) add(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.number, "number", 1, "which game of the file")
}

func (f *numberFlag) read(cmd *cobra.Command, path string, assumed pgn.Assumptions) (picked pgn.Game, err error) {
	if f.number < 1 {
		return picked, usageError{errors.New("--number counts from 1")}
	}
	file, err := openInput(cmd, path)
	if err != nil {
		return picked, err
	}
	defer file.Close()
	seen := 0
	for g, err := range (pgn.Reader{Games: games, Assumptions: assumed}).Read(file) {
		_, oneGame := errors.AsType[*pgn.Fault](err)
		seen++
		switch {
		case seen > f.number:
			if !cmd.Flags().Changed("number") {
				cmd.PrintErrln("The file holds more than its first game: --number picks another.")
			}
			return picked, nil
		case err != nil && (seen == f.number || !oneGame):
			return picked, fmt.Errorf("%s: %w", path, err)
		case seen == f.number:
			for _, warning := range g.Warnings {
				cmd.PrintErrf("Warning: %s: %v\n", path, warning)
			}
		}
		picked = g
	}
	if seen < f.number {
		return picked, fmt.Errorf("%s holds only %s", path, spelling.Counted(seen, "game"))
	}
	return picked, nil
}
