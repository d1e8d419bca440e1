package cli

import (
	"cmp"
	"context"
	"errors"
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

var (
	usualWork = benchWork{3, 40, game.Limits{Nodes: 5000}}
	otherWork = map[string]benchWork{"war": {5, 120, game.Limits{Depth: 7}}}
)

// alsoSigned are the other bots. They play a little too, so that the signature vouches for every bot of a worker.
var alsoSigned = []string{"random", "classic", "level:1", "level:4"}

const alsoSignedPlies = 20

type benchLine struct {
	Game    string  `json:"game"`
	Task    string  `json:"task"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	Rate    float64 `json:"nodes_per_second"`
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

func runBench(ctx context.Context) (report benchReport, err error) {
	signature := fnv.New32a()
	timed := func(id, task string, work func() uint64) {
		began := time.Now()
		nodes := work()
		seconds := time.Since(began).Seconds()
		report.Results = append(report.Results, benchLine{id, task, nodes, seconds, float64(nodes) / seconds})
	}
	for _, g := range games {
		work := cmp.Or(otherWork[g.ID()], usualWork)
		rules, rulesErr := game.BuiltInRules(g, game.Standard)
		if rulesErr != nil {
			return report, rulesErr
		}
		play := func(specText string, plies int, limits game.Limits) uint64 {
			nodes, playErr := selfPlay(ctx, rules, specText, plies, limits, signature)
			err = errors.Join(err, playErr)
			return nodes
		}
		timed(g.ID(), "perft", func() uint64 { return rules.Start().Perft(ctx, work.perftDepth) })
		timed(g.ID(), "search", func() uint64 { return play("engine", work.plies, work.limits) })
		for _, specText := range alsoSigned {
			if _, lacks := bot.Parse(g, specText); lacks == nil {
				play(specText, alsoSignedPlies, game.Limits{})
			}
		}
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return report, err
		}
	}
	report.Format, report.Signature = jsonFormat, fmt.Sprintf("%08x", signature.Sum32())
	return report, nil
}

// selfPlay has a bot play itself, and writes its moves and node counts to a hash.
func selfPlay(ctx context.Context, rules game.Rules, specText string, plies int, limits game.Limits, signature io.Writer) (nodes uint64, err error) {
	spec, err := bot.Parse(rules.Game(), specText)
	if err != nil {
		return 0, err
	}
	players, s := [2]game.Bot{spec.New(rules, 1), spec.New(rules, 2)}, rules.Opening(rand.New(rand.NewPCG(1, 1)), 2)
	defer game.Release(players[0])
	defer game.Release(players[1])
	for ply := 0; ply < plies && !s.Outcome().Over(); ply++ {
		found, err := players[game.SeatToMove(s)].Search(ctx, s, limits, game.NoProgress)
		if err == nil {
			s, err = s.Play(found.Move())
		}
		if err != nil {
			return 0, err
		}
		fmt.Fprintln(signature, found.Move(), found.Nodes)
		nodes += uint64(found.Nodes)
	}
	return nodes, nil
}
