package cli

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/play/review"
	"quarrel/internal/text/spelling"
)

type analyzedGame struct {
	Format  int         `json:"format"`
	Players [2]string   `json:"players"` // by seat
	Result  game.Result `json:"result"`
	review.Review
	Plies []analyzedPly `json:"plies"`
}

// analyzedPly is a review.Ply, with its keys spelled as in the other commands' JSON.
type analyzedPly struct {
	Move     string         `json:"move"`
	Color    game.Color     `json:"color"`
	Seat     game.Seat      `json:"seat"`
	Best     string         `json:"best"`
	Chances  float64        `json:"chances"`
	Loss     float64        `json:"loss"`
	Verdict  review.Verdict `json:"verdict"`
	Why      string         `json:"why"`
	Theme    string         `json:"theme,omitempty"`
	Marks    []game.Mark    `json:"marks,omitempty"`
	Better   string         `json:"better,omitempty"`
	WhyLine  []string       `json:"why_line,omitempty"`
	BestLine []string       `json:"best_line,omitempty"`
	Repeats  int            `json:"repeats,omitempty"`
}

func analyzeCommand() *cobra.Command {
	var bare bareListFlags
	var pick numberFlag
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "analyze RECORD",
		Short:   "Review a game, and say why each mistake was one",
		Example: "  quarrel analyze game.pgn\n  echo f6 a1 f7 | quarrel analyze - --json",
		Args:    arguments(cobra.ExactArgs(1)),
		RunE: action(func(cmd *cobra.Command, args []string) error {
			assumed, err := bare.assumptions(cmd)
			if err != nil {
				return err
			}
			g, err := pick.read(cmd, args[0], assumed)
			if err != nil {
				return err
			}
			bar := newProgress(cmd.ErrOrStderr(), 100)
			analyzer := review.Analyzer{Pool: bot.NewPool(runtime.GOMAXPROCS(0))}
			result, err := analyzer.Review(cmd.Context(), g.Final, func(share float64) {
				bar.set(int(100*share), func() string { return "Reviewing" })
			})
			bar.close()
			if err != nil {
				return err
			}
			if asJSON {
				plies := game.Map(result.Plies, func(ply review.Ply) analyzedPly { return analyzedPly(ply) })
				return writeJSON(cmd.OutOrStdout(), analyzedGame{
					Format: jsonFormat, Players: g.Players, Result: g.Outcome.Result, Review: result, Plies: plies,
				})
			}
			return printReview(cmd.OutOrStdout(), g, result)
		}),
	}
	bare.add(cmd)
	pick.add(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printReview(out io.Writer, g pgn.Game, result review.Review) error {
	var text strings.Builder
	names := [2]string{
		cmp.Or(printable(g.Players[0]), "First player"),
		cmp.Or(printable(g.Players[1]), "Second player"),
	}
	rules := g.Final.Rules()
	fmt.Fprintf(&text, "%s (%s), %s. %s.\n\n", rules.Game().Title(), printable(rules.Name()),
		spelling.Counted(len(result.Plies), "ply"), printable(g.Outcome.String()))
	fmt.Fprintf(&text, "%s's winning chances:\n%s\n", names[0], graph(result.Chances))
	for seat, side := range result.Sides {
		fmt.Fprintf(&text, "%s (%s): ", names[seat], side.Color)
		if side.Accuracy == nil {
			text.WriteString("no moves\n")
			continue
		}
		fmt.Fprintf(&text, "accuracy %.0f%%, %s, %s, %s\n", 100*(*side.Accuracy),
			spelling.Counted(side.Inaccuracies, "inaccuracy"),
			spelling.Counted(side.Mistakes, "mistake"),
			spelling.Counted(side.Blunders, "blunder"))
	}
	if len(result.Moments) > 0 {
		moments := game.Map(result.Moments, func(ply int) string { return numbered(result, ply) })
		fmt.Fprintf(&text, "\nThe game turned on %s.\n", strings.Join(moments, ", "))
	}
	for i, ply := range result.Plies {
		if ply.Verdict != review.Good && ply.Repeats == 0 {
			printMistake(&text, result, i+1, names[ply.Seat])
		}
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// numbered writes a ply, which counts from 1, with its move number.
func numbered(result review.Review, ply int) string {
	dots := [2]string{"...", "."}[ply%2]
	return fmt.Sprintf("%d%s %s", (ply+1)/2, dots, result.Plies[ply-1].Move)
}

func printMistake(text *strings.Builder, result review.Review, number int, player string) {
	ply := result.Plies[number-1]
	fmt.Fprintf(text, "\n%s (%s): %s, -%.0f%%. Better is %s.\n",
		numbered(result, number), player, ply.Verdict, 100*ply.Loss, ply.Best)
	fmt.Fprintf(text, "   It %s: %s\n", printable(ply.Why), strings.Join(ply.WhyLine, " "))
	if ply.Better != "" {
		fmt.Fprintf(text, "   %s %s.\n", ply.Best, printable(ply.Better))
	}
	var again []string
	for i, later := range result.Plies {
		if later.Repeats == number {
			again = append(again, numbered(result, i+1))
		}
	}
	if again != nil {
		fmt.Fprintf(text, "   The same goes for %s.\n", strings.Join(again, ", "))
	}
}

const graphWidth, graphRows = 72, 4

// graph draws chances as bars, with eight steps to a row.
func graph(chances []float64) string {
	var text strings.Builder
	bars, columns := []rune(" ▁▂▃▄▅▆▇█"), min(len(chances), graphWidth)
	for row := graphRows - 1; row >= 0; row-- {
		line := []rune(fmt.Sprintf("%4d%% │", 100*(row+1)/graphRows))
		for column := range columns {
			ply := column * (len(chances) - 1) / max(columns-1, 1)
			steps := int(chances[ply]*8*graphRows+0.5) - 8*row
			line = append(line, bars[min(max(steps, 0), 8)])
		}
		text.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return text.String()
}
