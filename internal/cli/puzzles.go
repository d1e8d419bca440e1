package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/play/practice"
)

func puzzlesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "puzzles GAME",
		Short:             "List a game's puzzles, with their solutions",
		Example:           "  quarrel puzzles quax\n  quarrel puzzles war --json",
		Args:              arguments(cobra.ExactArgs(1)),
		ValidArgsFunction: completeGame,
		RunE: gameAction(func(cmd *cobra.Command, g game.Game, _ []string) error {
			book, err := practice.BookOf(g)
			if err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), struct {
					Format  int               `json:"format"`
					Puzzles []practice.Puzzle `json:"puzzles"`
				}{jsonFormat, book.Puzzles})
			}
			var text strings.Builder
			for _, p := range book.Puzzles {
				fmt.Fprintf(&text, "%s, rated %d (%s)\n", p.ID, p.Rating, strings.Join(p.Themes, ", "))
				fmt.Fprintf(&text, "  %s: %s\n  Solution: %s\n", p.Rules, p.Position, strings.Join(p.Solution, " "))
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text.String())
			return err
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
