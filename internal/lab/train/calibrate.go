package train

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/lab/match"
	"quarrel/internal/stats"
)

// Calibration compares the chances that a bot stated with the results that followed.
type Calibration struct {
	games       int
	predictions []prediction
}

// prediction is the chances that were stated for a player, and the points that this player went on to score.
type prediction struct{ stated, scored float64 }

// Calibrate has a bot play itself. If it ends early with an error, the calibration holds the games up to there.
func Calibrate(
	ctx context.Context, executor match.Executor, rules game.Rules, player match.BotMaker, seed uint64, games int,
) (*Calibration, error) {
	c := new(Calibration)
	tasks := func(yield func(match.Task) bool) {
		for index := range games {
			random := rand.New(rand.NewPCG(seed, uint64(index)))
			task := newTask(index, player, rules.Opening(random, -1), random)
			task.Count = c.add
			if !yield(task) {
				return
			}
		}
	}
	remaining := func() int { return games - c.games }
	return c, match.Runner{Executor: executor}.Run(ctx, match.Plan{Tasks: tasks, Remaining: remaining})
}

func (c *Calibration) add(g match.Game) error {
	c.games++
	for _, search := range g.Searches {
		scored := match.Points(g.Outcome, g.ColorOf(search.Seat))
		c.predictions = append(c.predictions, prediction{stated: search.Chances, scored: scored})
	}
	return nil
}

// Write prints the mean result for each tenth of the chances, and the change of their logit that would fit best.
func (c *Calibration) Write(out io.Writer) error {
	var bins [10]struct{ count, stated, scored float64 }
	for _, p := range c.predictions {
		bin := &bins[min(int(p.stated*10), len(bins)-1)]
		bin.count++
		bin.stated += p.stated
		bin.scored += p.scored
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%d games\nstated  scored  positions\n", c.games)
	largestGap := 0.0
	for _, bin := range bins {
		if bin.count > 0 {
			stated, scored := 100*bin.stated/bin.count, 100*bin.scored/bin.count
			fmt.Fprintf(&text, "%5.0f%%  %5.0f%%  %9.0f\n", stated, scored, bin.count)
			largestGap = max(largestGap, math.Abs(stated-scored))
		}
	}
	scale, shift := c.bestFit()
	fmt.Fprintf(&text, "largest gap: %.0f points; best fit: logit × %.2f %+.2f\n", largestGap, scale, shift)
	_, err := io.WriteString(out, text.String())
	return err
}

// bestFit is a logistic regression of the results on the logit of the stated chances.
func (c *Calibration) bestFit() (scale, shift float64) {
	const steps, rate = 300, 0.03
	adam := stats.NewAdam([]float64{1, 0})
	for range steps {
		for _, p := range c.predictions {
			if p.stated <= 0 || p.stated >= 1 {
				continue // A proven result has no logit.
			}
			logit := math.Log(p.stated / (1 - p.stated))
			miss := stats.Sigmoid(adam.Weights[0]*logit+adam.Weights[1]) - p.scored
			adam.Gradient[0] += miss * logit
			adam.Gradient[1] += miss
		}
		adam.Step(rate)
	}
	return adam.Weights[0], adam.Weights[1]
}
