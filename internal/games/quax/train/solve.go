package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/rules"
)

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "solve", Short: "Prove which first stones win without the pie rule, from the center outward"}
	size := cmd.Flags().Int("size", 5, "the board's size")
	duration := cmd.Flags().Duration("time", 10*time.Minute, "when to give up")
	cmd.Run = func(cmd *cobra.Command, _ []string) {
		ctx, cancel := context.WithTimeout(cmd.Context(), *duration)
		defer cancel()
		solver, began, middle := engine.NewSolver(1<<30), time.Now(), (*size-1)/2
		// The other three quarters are mirror images.
		for away := range 2*middle + 1 {
			for files := max(away-middle, 0); files <= min(away, middle); files++ {
				p, stone := emptyBoard(*size), rules.Stone(rules.PointAt(middle-files, middle-away+files))
				p.Apply(stone)
				reply := solver.Solve(ctx, p, []rules.Move{stone}, math.MaxInt64)
				if !reply.Solved {
					fmt.Println(stone.Point(), "is unsolved after", reply.Nodes, "nodes")
					return
				}
				verdict := map[bool]string{false: "wins", true: "loses"}[reply.Wins]
				fmt.Printf("%s %s (%d nodes, %.1f s in all)\n", stone.Point(), verdict, reply.Nodes, time.Since(began).Seconds())
			}
		}
	}
	return cmd
}
