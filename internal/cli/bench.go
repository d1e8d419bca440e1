package cli

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

// benchWork is the fixed work of a game: a perft, and the first moves of a game of the engine against itself.
type benchWork struct {
	perftDepth, plies int
	limits            game.Limits
}

func benchWorkOf(g game.Game) benchWork {
	if g.ID() == "war" {
		return benchWork{perftDepth: 5, plies: 120, limits: game.Limits{Depth: 7}}
	}
	return benchWork{perftDepth: 4, plies: 40, limits: game.Limits{Nodes: 200}}
}

// otherSignedBots play a little too, so that the signature covers every bot that a worker may run.
var otherSignedBots = []string{"random", "classic", "level:1", "level:4"}

const otherSignedPlies = 20

type benchLine struct {
	Game    string  `json:"game"`
	Task    string  `json:"task"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	Rate    float64 `json:"nodes_per_second"`
	// Sequences is the count that a perft returns. A search has none.
	Sequences uint64 `json:"sequences,omitempty"`
}

func newBenchLine(g game.Game, task string, nodes uint64, elapsed time.Duration) benchLine {
	seconds := elapsed.Seconds()
	return benchLine{Game: g.ID(), Task: task, Nodes: nodes, Seconds: seconds, Rate: float64(nodes) / seconds}
}

type benchReport struct {
	Format  int         `json:"format"`
	Results []benchLine `json:"results"`
	// Signature is a hash of the bots' moves and node counts.
	Signature string `json:"signature"`
}

func benchCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "bench",
		Short:   "Do fixed work on one thread, and print node counts and rates",
		Example: "  quarrel bench",
		Args:    arguments(cobra.NoArgs),
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			report, err := runBench(cmd.Context())
			if err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), report)
			}
			out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, line := range report.Results {
				fmt.Fprintf(out, "%s %s\t%d nodes\t%.0f nodes/s\n", line.Game, line.Task, line.Nodes, line.Rate)
			}
			fmt.Fprintln(out, "signature", report.Signature)
			return out.Flush()
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func runBench(ctx context.Context) (benchReport, error) {
	report := benchReport{Format: jsonFormat}
	pool := bot.NewPool(1)
	signature := fnv.New32a()
	for _, g := range games {
		rules, err := game.BuiltInRules(g, game.Standard)
		if err != nil {
			return benchReport{}, err
		}
		work := benchWorkOf(g)
		perft := benchPerft(ctx, rules.Start(), work.perftDepth)
		search, err := benchGames{pool, rules, signature}.playAll(ctx, work)
		// Work that was canceled gives wrong counts, and no error of its own.
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return benchReport{}, err
		}
		report.Results = append(report.Results, perft, search)
	}
	report.Signature = fmt.Sprintf("%08x", signature.Sum32())
	return report, nil
}

// benchPerft times a perft. Its nodes are the moves that it plays and takes back. It only counts the moves of the last
// ply, which in Quax takes a few instructions for hundreds of moves, so those are not nodes.
func benchPerft(ctx context.Context, start game.State, depth int) benchLine {
	var played uint64
	for ply := 1; ply < depth; ply++ {
		played += start.Perft(ctx, ply)
	}
	began := time.Now()
	sequences := start.Perft(ctx, depth)
	line := newBenchLine(start.Rules().Game(), "perft", played, time.Since(began))
	line.Sequences = sequences
	return line
}

// benchGames has bots play themselves, and writes their moves and node counts to the signature.
type benchGames struct {
	pool      *bot.Pool
	rules     game.Rules
	signature io.Writer
}

// playAll plays the game of each bot, and returns the timing of the engine's.
func (b benchGames) playAll(ctx context.Context, work benchWork) (benchLine, error) {
	began := time.Now()
	nodes, err := b.play(ctx, "engine", work.plies, work.limits)
	if err != nil {
		return benchLine{}, err
	}
	line := newBenchLine(b.rules.Game(), "search", nodes, time.Since(began))
	for _, specText := range otherSignedBots {
		if _, err := bot.Parse(b.rules.Game(), specText); err != nil {
			continue // A game need not have every bot.
		}
		if _, err := b.play(ctx, specText, otherSignedPlies, game.Limits{}); err != nil {
			return benchLine{}, err
		}
	}
	return line, nil
}

func (b benchGames) play(ctx context.Context, specText string, plies int, limits game.Limits) (uint64, error) {
	spec, err := bot.Parse(b.rules.Game(), specText)
	if err != nil {
		return 0, err
	}
	players := [2]game.Bot{spec.New(b.rules, 1), spec.New(b.rules, 2)}
	defer game.Release(players[0])
	defer game.Release(players[1])
	var nodes uint64
	s := b.rules.Opening(rand.New(rand.NewPCG(1, 1)), 2)
	for ply := 0; ply < plies && !s.Outcome().Over(); ply++ {
		found, err := b.pool.Search(ctx, bot.Request{Bot: players[game.SeatToMove(s)], State: s, Limits: limits})
		if err != nil {
			return 0, err
		}
		s, err = s.Play(found.Move())
		if err != nil {
			return 0, err
		}
		fmt.Fprintln(b.signature, found.Move(), found.Nodes)
		nodes += uint64(found.Nodes)
	}
	return nodes, nil
}
