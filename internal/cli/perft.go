package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

const maxPerftDepth = 100

func perftCommand() *cobra.Command {
	var board boardFlags
	var divide bool
	cmd := &cobra.Command{
		Use:               "perft GAME DEPTH",
		Short:             "Count the continuations of a position, to check a move generator",
		Example:           "  quarrel perft war 4\n  quarrel perft quax 2 --rules taylor --divide",
		Args:              arguments(cobra.ExactArgs(2)),
		ValidArgsFunction: completeGame,
		RunE: gameAction(func(cmd *cobra.Command, g game.Game, args []string) error {
			depth, err := strconv.Atoi(args[0])
			if err != nil || depth < 0 || depth > maxPerftDepth {
				return usageError{fmt.Errorf("the depth must be a whole number from 0 to %d, not %s",
					maxPerftDepth, spelling.Quote(args[0]))}
			}
			state, err := board.start(cmd, g)
			if err != nil {
				return err
			}
			if divide && depth > 0 {
				return dividePerft(cmd.Context(), cmd.OutOrStdout(), state, depth)
			}
			count := state.Perft(cmd.Context(), depth)
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), count)
			return err
		}),
	}
	board.add(cmd)
	cmd.Flags().BoolVar(&divide, "divide", false, "print the count after each move, and then the total")
	return cmd
}

func dividePerft(ctx context.Context, out io.Writer, state game.State, depth int) error {
	var total uint64
	for _, move := range slices.Sorted(slices.Values(state.Moves())) {
		next, err := state.Play(move)
		if err != nil {
			return err
		}
		count := next.Perft(ctx, depth-1)
		if err := ctx.Err(); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s: %d\n", move, count)
		total += count
	}
	_, err := fmt.Fprintf(out, "\n%d\n", total)
	return err
}
