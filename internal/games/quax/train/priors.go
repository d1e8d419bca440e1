package main

import (
	"context"
	"log"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/rules"
	"quarrel/internal/lab/train"
)

// playedGame is one line of the data.
type playedGame struct {
	Size  int
	Moves []rules.Move
	// Visits holds, for each ply that was searched and not decided, how often the search tried each move.
	Visits []map[rules.Move]int64
}

func playCommand() *cobra.Command {
	playouts := int64(2000)
	cmd := train.PlayCommand(func(ctx context.Context, random *rand.Rand) any { return playGame(ctx, random, playouts) })
	cmd.Flags().Int64Var(&playouts, "nodes", playouts, "playouts a move")
	return cmd
}

func playGame(ctx context.Context, random *rand.Rand, playouts int64) playedGame {
	played := playedGame{Size: []int{7, 9, 9, 11, 11, 11}[random.IntN(6)]}
	p, player := emptyBoard(played.Size), engine.New(engine.Options{Resources: game.DefaultResources, Without: engine.Reuse}, random.Uint64())
	for opening := 1 + random.IntN(4); ; {
		var m rules.Move
		var visits map[rules.Move]int64
		// Now and then a stray stone, as people play them.
		if empty := slices.Collect(p.EmptyOctagons().All()); len(empty) > 0 && (len(played.Moves) < opening || random.IntN(40) == 0) {
			m = rules.Stone(empty[random.IntN(len(empty))])
		} else {
			best := player.Search(ctx, &p, played.Moves, game.Limits{Nodes: playouts}, func(engine.Result) {}).Lines[0]
			if best.Chances == 0 || best.Chances == 1 {
				return played
			}
			m, visits = best.Moves[0], player.RootVisits()
		}
		played.Moves, played.Visits = append(played.Moves, m), append(played.Visits, visits)
		if p.Apply(m); len(p.AppendMoves(nil)) == 0 {
			return played
		}
	}
}

// sample is a position's moves, each with its features and its share of the search.
type sample struct {
	features [][]int32
	shares   []float64
}

func (g playedGame) samples() (samples []sample) {
	p := emptyBoard(g.Size)
	for ply, visits := range g.Visits {
		if len(visits) > 1 {
			moves, total := slices.Sorted(maps.Keys(visits)), 0.0
			// Squaring leaves out most of the visits that the old prior alone earned.
			shares := game.Map(moves, func(m rules.Move) float64 { return math.Pow(float64(visits[m]), 2) })
			for _, share := range shares {
				total += share
			}
			samples = append(samples, sample{engine.Features(&p, g.Moves[:ply], moves), game.Map(shares, func(s float64) float64 { return s / total })})
		}
		p.Apply(g.Moves[ply])
	}
	return samples
}

func fitCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "fit GAMES...", Short: "Print the priors that best predict the searches", Args: cobra.MinimumNArgs(1)}
	epochs := cmd.Flags().Int("epochs", 4, "passes over the positions")
	cmd.Run = func(_ *cobra.Command, paths []string) {
		var samples []sample
		for played := range train.ReadGames[playedGame](paths) {
			samples = append(samples, played.samples()...)
		}
		log.Println(len(samples), "positions")
		printLearned("weight", fit(samples, *epochs))
	}
	return cmd
}

// fit is a softmax regression by AdaGrad, whose small first steps keep rare patterns near 0.
func fit(samples []sample, epochs int) engine.Learned {
	const rate, inertia = 0.12, 1.5
	weights, squares := make([]float64, engine.PriorWeights), make([]float64, engine.PriorWeights)
	heldOut, random := samples[:len(samples)/25], rand.New(rand.NewPCG(1, 1))
	samples = samples[len(heldOut):]
	for epoch := range epochs {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		for _, s := range samples {
			for i, chance := range s.predict(weights) {
				miss := chance - s.shares[i]
				for _, index := range s.features[i] {
					squares[index] += miss * miss
					weights[index] -= rate * miss / math.Sqrt(inertia+squares[index])
				}
			}
		}
		loss := 0.0
		for _, s := range heldOut {
			for i, chance := range s.predict(weights) {
				loss -= s.shares[i] * math.Log(chance)
			}
		}
		log.Printf("epoch %d: cross-entropy %.3f on held-out positions", epoch+1, loss/float64(len(heldOut)))
	}
	return game.Map(weights, func(w float64) int16 { return int16(math.Round(w * engine.LogitUnit)) })
}

func (s sample) predict(weights []float64) []float64 {
	chances, total := make([]float64, len(s.features)), 0.0
	for i, features := range s.features {
		logit := 0.0
		for _, index := range features {
			logit += weights[index]
		}
		chances[i] = math.Exp(logit)
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}
