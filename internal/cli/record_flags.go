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

// bareListFlags give the game, the rules and the start of a record that does not name its own.
type bareListFlags struct {
	game  string
	board boardFlags
}

func (f *bareListFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.game, "game", "", "the game of a bare list of moves (default: the one that they fit)")
	f.board.add(cmd)
}

// start returns nil if no game was named, so that the moves must tell it.
func (f *bareListFlags) start(cmd *cobra.Command) (game.State, error) {
	if f.game == "" {
		if cmd.Flags().Changed("rules") || cmd.Flags().Changed("position") {
			return nil, usageError{errors.New("--rules and --position need --game")}
		}
		return nil, nil
	}
	g, err := games.Find(f.game)
	if err != nil {
		return nil, usageError{err}
	}
	return f.board.start(cmd, g)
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

func (f *numberFlag) read(cmd *cobra.Command, path string, byDefault game.State) (picked pgn.Game, err error) {
	if f.number < 1 {
		return picked, usageError{errors.New("--number counts from 1")}
	}
	file, err := openInput(cmd, path)
	if err != nil {
		return picked, err
	}
	defer file.Close()
	seen := 0
	for g, err := range (pgn.Reader{Games: games, Default: byDefault}).Read(file) {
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
		}
		picked = g
	}
	if seen < f.number {
		return picked, fmt.Errorf("%s holds only %s", path, spelling.Counted(seen, "game"))
	}
	return picked, nil
}
