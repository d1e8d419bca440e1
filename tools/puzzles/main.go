// Puzzles mines a game's puzzles from games between its levels. See docs/coach.md.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"runtime"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/practice"
	"quarrel/internal/play/review"
)

// source says how a game's puzzles are mined.
type source struct {
	// starts holds the rules of its games, in turn. Small boards give clear puzzles.
	starts []game.Ref
	// Its games are played by this level, or one of the next two.
	lowestLevel int
	// goesOn keeps a puzzle going for as long as only one move is good. In War, a capture is a point by itself.
	goesOn bool
	// hasPolicy says that the engine may never try a move that it dislikes.
	hasPolicy bool
}

func sized(size float64) game.Ref { return game.Ref{Settings: map[string]float64{"size": size}} }

var sources = map[string]source{
	"war": {
		starts: []game.Ref{
			{Rules: "skirmish"}, {Rules: "standard"}, {Rules: "skirmish"}, {Rules: "bridges"}, {Rules: "skirmish"},
			{Rules: "mesa"}, {Rules: "skirmish"}, {Rules: "marsh"},
		},
		lowestLevel: 1,
	},
	"quax": {
		starts:      []game.Ref{sized(7), sized(9), sized(6), sized(7), sized(11), sized(8)},
		lowestLevel: 4, goesOn: true, hasPolicy: true,
	},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop)
	if command().ExecuteContext(ctx) != nil {
		os.Exit(1)
	}
}

func command() *cobra.Command {
	cmd := &cobra.Command{
		Use: "puzzles GAME", Short: "Print new puzzles, as lines of puzzles.jsonl",
		Args: cobra.ExactArgs(1), SilenceUsage: true,
	}
	count := cmd.Flags().Int("count", 520, "the number of puzzles")
	seed := cmd.Flags().Uint64("seed", 1, "the source of all chance")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		g, err := game.Catalog{war.Game{}, quax.Game{}}.Find(args[0])
		if err != nil {
			return err
		}
		m := miner{game: g, seed: *seed, analyzer: review.Analyzer{Pool: bot.NewPool(runtime.GOMAXPROCS(0))}}
		out := json.NewEncoder(cmd.OutOrStdout())
		return m.mine(cmd.Context(), *count, func(p practice.Puzzle) error {
			fmt.Fprint(cmd.ErrOrStderr(), ".")
			return out.Encode(p)
		})
	}
	return cmd
}
