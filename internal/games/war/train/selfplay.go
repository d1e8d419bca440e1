package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/games/grid"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/engine"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
	"quarrel/internal/lab/train"
)

// playedGame is one line of the data.
type playedGame struct {
	Rules  string
	Start  string
	Moves  []rules.Move
	Scores []int   // of the search, for the side to move
	Result float64 // Black's points
}

// Random rule sets for training have seeds from here on. Those below are kept for measuring.
const firstTrainingSeed = 1_000_000

func playCommand() *cobra.Command {
	nodes := int64(1500)
	cmd := train.PlayCommand(func(ctx context.Context, random *rand.Rand) any { return playGame(ctx, variedStart(random), nodes) })
	cmd.Flags().Int64Var(&nodes, "nodes", nodes, "nodes a move")
	return cmd
}

// variedStart mixes the standard game, the other battlefields, and redesigned pieces. Equal armies would rarely show
// what a piece is worth, so most games start with some pieces missing.
func variedStart(random *rand.Rand) *rules.Position {
	source := war.Game{}.BuiltIns()[0].Source
	if roll := random.IntN(10); roll < 3 {
		source = wartest.RandomRuleFile(firstTrainingSeed + random.Uint64N(1<<40))
	} else if sets := (war.Game{}).BuiltIns(); roll < 5 {
		source = sets[random.IntN(len(sets))].Source
	}
	set := train.Must(war.Game{}.ParseRules(source)).(war.Rules)
	p := train.Must(set.Set.ParsePosition(set.Opening(random, 4+random.IntN(8)).Position()))
	var missing rules.Set
	lost := random.IntN(2) * random.IntN(20)
	for _, c := range game.Colors {
		army := slices.Collect(p.Army(c).Without(rules.Only(p.Royal(c))).All())
		for range lost + random.IntN(3) {
			missing = missing.Or(rules.Only(army[random.IntN(len(army))]))
		}
	}
	files, ranks := p.Size()
	pieces := grid.FormatRanks(files, ranks, func(file, rank int) byte {
		if missing.Has(rules.TileAt(file, rank)) {
			return grid.Empty
		}
		return set.Set.Letter(p.At(rules.TileAt(file, rank)))
	})
	return train.Must(set.Set.ParsePosition(pieces + " " + strings.Fields(p.String())[1] + " " + p.Turn().Letter() + " - 0"))
}

const (
	decidedScore = 1100
	stalledPlies = 44
)

func playGame(ctx context.Context, p *rules.Position, nodes int64) playedGame {
	played, player := playedGame{Rules: p.Rules().Text(), Start: p.String()}, engine.New(engine.Options{Resources: game.DefaultResources}, 0)
	var keys []uint64
	outcome := p.Outcome(1)
	for ; !outcome.Over(); outcome = p.Outcome(p.TimesSeen(keys)) {
		best := player.Search(ctx, p, keys, game.Limits{Nodes: nodes}, func(engine.Result) {}).Lines[0]
		played.Moves, played.Scores = append(played.Moves, best.Moves[0]), append(played.Scores, best.Score)
		// A game that is decided or has stalled teaches no more, so the search's opinion stands for its result.
		if max(best.Score, -best.Score) > decidedScore || p.Quiet() >= stalledPlies {
			if played.Result = game.ChancesOf(best.Score); p.Turn() == game.White {
				played.Result = 1 - played.Result
			}
			return played
		}
		keys, p = append(keys, p.Key()), p.After(best.Moves[0])
	}
	played.Result = train.Score(outcome, game.Black)
	return played
}
