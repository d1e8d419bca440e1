package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
)

// jsonFormat is the version of what show, analyze and bench print. Later releases may add keys without raising it.
const jsonFormat = 1

type shownState struct {
	Format   int         `json:"format"`
	Position string      `json:"position"`
	Turn     game.Color  `json:"turn"`
	Moves    []string    `json:"moves"`
	Result   game.Result `json:"result"`
	Reason   string      `json:"reason,omitempty"`
	Plies    int         `json:"plies"`
}

func showCommand() *cobra.Command {
	var record recordFlags
	var file string
	var pick numberFlag
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "show GAME [MOVE...]",
		Short: "Draw the board after some moves",
		Example: "  quarrel show war e1e5\n" +
			"  quarrel show quax f6 swap e5 --json\n" +
			"  quarrel show war --file game.pgn",
		Args:              arguments(cobra.MinimumNArgs(1)),
		ValidArgsFunction: completeGame,
		RunE: gameAction(func(cmd *cobra.Command, g game.Game, args []string) error {
			assumed, err := record.assumptionsOf(cmd, g)
			if err != nil {
				return err
			}
			var state game.State
			if file == "" {
				state, err = startOf(assumed)
			} else {
				state, err = pick.finalState(cmd, file, assumed)
			}
			if err != nil {
				return err
			}
			state, err = game.PlayAll(state, strings.Fields(strings.Join(args, " ")))
			if err != nil {
				return err
			}
			if !asJSON {
				return drawState(cmd.OutOrStdout(), state)
			}
			outcome := state.Outcome()
			return writeJSON(cmd.OutOrStdout(), shownState{
				Format:   jsonFormat,
				Position: state.Position(),
				Turn:     state.Turn(),
				Moves:    append([]string{}, state.Moves()...),
				Result:   outcome.Result,
				Reason:   outcome.Reason,
				Plies:    len(game.States(state)) - 1,
			})
		}),
	}
	record.add(cmd)
	cmd.Flags().StringVar(&file, "file", "", "first play the moves of this record: PGN, or a bare list")
	pick.add(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// startOf returns the default start, on a board of the size that was asked for.
func startOf(assumed pgn.Assumptions) (game.State, error) {
	if assumed.Size == 0 {
		return assumed.Default, nil
	}
	rules, err := game.Resized(assumed.Default.Rules(), assumed.Size)
	if err != nil {
		return nil, err
	}
	return rules.Start(), nil
}

// finalState returns the end of a record, which must be of the default start's game.
func (f *numberFlag) finalState(cmd *cobra.Command, path string, assumed pgn.Assumptions) (game.State, error) {
	read, err := f.read(cmd, path, assumed)
	if err != nil {
		return nil, err
	}
	if got, want := read.Final.Rules().Game(), assumed.Default.Rules().Game(); got != want {
		return nil, fmt.Errorf("%s is a game of %s, not of %s", path, got.Title(), want.Title())
	}
	return read.Final, nil
}

func drawState(out io.Writer, state game.State) error {
	status := fmt.Sprintf("%s to move, with %d legal moves", state.Turn(), len(state.Moves()))
	if state.Outcome().Over() {
		status = state.Outcome().String()
	}
	if last := state.Last(); last.Move != "" {
		status = last.Text + ".\n" + status
	}
	_, err := fmt.Fprintf(out, "%s\n%s.\n%s\n", state.Diagram(), status, state.Position())
	return err
}

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
