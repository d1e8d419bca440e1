package main

import (
	"log"
	"math"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/lab/train"
)

const (
	// On a small board one move decides more, so its worth shows in fewer games. Patterns are local, and carry over.
	practiceSize = 8
	// A gain measured on this many tries is believed by half.
	doubtTries = 6000
	// memory is how much of the earlier rounds' counts is kept, though they were played by an older policy.
	memory = 0.7
)

type record struct{ tries, wins float64 }

func (r *record) add(other record) { r.tries, r.wins = r.tries+other.tries, r.wins+other.wins }
func (r record) rate() float64     { return (r.wins + 0.5) / (r.tries + 1) }

// counts holds a record for each ring and reply.
type counts [engine.Rings][9]record

func playoutsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "playouts", Short: "Print the playout policy, learned by playing it against itself from nothing"}
	duration := cmd.Flags().Duration("time", time.Minute, "how long to practice")
	rounds := cmd.Flags().Int("rounds", 8, "how often to improve the policy")
	cmd.Run = func(*cobra.Command, []string) {
		values, total := make(engine.Learned, engine.PolicyValues), new(counts)
		for round := range *rounds {
			games := practice(engine.NewPolicy(values), uint64(round), *duration/time.Duration(*rounds), total)
			log.Println("round", round+1, "played", games, "games")
			values = total.values()
		}
		printLearned("gain, in ten-thousandths of a win", values)
	}
	return cmd
}

func practice(policy *engine.Policy, round uint64, duration time.Duration, total *counts) (games uint64) {
	const batch = 50_000
	for ring := range total {
		for i, r := range total[ring] {
			total[ring][i] = record{r.tries * memory, r.wins * memory}
		}
	}
	var mu sync.Mutex
	start := emptyBoard(practiceSize)
	return batch * train.Repeat(duration, func(n uint64) {
		own := new(counts)
		engine.Practice(&start, policy, (round<<32+n)*0x9e3779b97f4a7c15, batch, func(choices []engine.Choice, winner game.Color) {
			for _, c := range choices {
				own[c.Ring][c.Place].add(record{1, float64(c.Color ^ winner ^ 1)})
			}
		})
		mu.Lock()
		defer mu.Unlock()
		for ring := range own {
			for i, r := range own[ring] {
				total[ring][i].add(r)
			}
		}
	})
}

// values compares each reply with playing elsewhere.
func (c *counts) values() engine.Learned {
	const elsewhere = 8
	pooled := make([]record, engine.PolicyValues)
	for ring := range c {
		for place, r := range c[ring] {
			pooled[engine.ReplyIndex(ring, place)].add(r)
		}
	}
	believed := func(gain, tries float64) int16 {
		return int16(math.Round(10_000 * gain * tries / (tries + doubtTries)))
	}
	values := make(engine.Learned, engine.PolicyValues)
	for ring := range c {
		away := pooled[engine.ReplyIndex(ring, elsewhere)]
		for place := range elsewhere {
			reply := engine.ReplyIndex(ring, place)
			values[reply] = believed(pooled[reply].rate()-away.rate(), min(pooled[reply].tries, away.tries))
		}
	}
	return values
}
