package train

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/games/quax/engine"
)

const (
	// On a small board one move decides more, so its worth shows in fewer games. Patterns are local, and carry over.
	practiceSize = 8
	batchGames   = 50_000
	// halfTrustTries is the number of tries at which a measured gain counts by half.
	halfTrustTries = 6000
	// carryOver is how much of the earlier rounds' counts is kept, though they were played by an older policy.
	carryOver = 0.7
	// elsewhere is the reply that is none of the eight neighbors of the last stone.
	elsewhere = 8
)

type record struct{ tries, wins float64 }

func (r *record) add(other record, weight float64) {
	r.tries += weight * other.tries
	r.wins += weight * other.wins
}

func (r record) winRate() float64 { return (r.wins + 0.5) / (r.tries + 1) }

// replyCounts holds a record for each ring of stones around the last one, and each reply to it.
type replyCounts [engine.Rings][elsewhere + 1]record

func (c *replyCounts) add(other *replyCounts, weight float64) {
	for ring := range other {
		for place, r := range other[ring] {
			c[ring][place].add(r, weight)
		}
	}
}

// LearnPlayouts learns the playouts' policy from nothing. In each round, the policy so far plays itself.
// A round takes at least one batch of games for each core, however little time it has.
func LearnPlayouts(
	ctx context.Context, pool *bot.Pool, rounds int, roundTime time.Duration, onRound func(games uint64),
) (engine.Learned, error) {
	gains := make(engine.Learned, engine.PolicyValues)
	earlier := new(replyCounts)
	for round := range uint64(rounds) {
		counts, games, err := playRound(ctx, pool, engine.NewPolicy(gains), round, roundTime)
		if err != nil {
			return nil, err
		}
		onRound(games)
		counts.add(earlier, carryOver)
		gains = counts.gains()
		earlier = counts
	}
	return gains, nil
}

func playRound(
	ctx context.Context, pool *bot.Pool, policy *engine.Policy, round uint64, duration time.Duration,
) (total *replyCounts, games uint64, err error) {
	total = new(replyCounts)
	var mu sync.Mutex
	var batches atomic.Uint64
	addBatch := func() error {
		// The multiplier spreads neighboring numbers over all the bits of the seed.
		seed := (round<<32 + batches.Add(1)) * 0x9e3779b97f4a7c15
		counts := playBatch(policy, seed)
		mu.Lock()
		defer mu.Unlock()
		total.add(counts, 1)
		return nil
	}
	deadline := time.Now().Add(duration)
	var cores errgroup.Group
	for range pool.Size() {
		cores.Go(func() error {
			for {
				if err := pool.Do(ctx, addBatch); err != nil || time.Now().After(deadline) {
					return err
				}
			}
		})
	}
	err = cores.Wait()
	return total, batches.Load() * batchGames, err
}

func playBatch(policy *engine.Policy, seed uint64) *replyCounts {
	counts := new(replyCounts)
	start := trainingRules(practiceSize).Start()
	engine.Practice(&start, policy, seed, batchGames, func(choices []engine.Choice, winner game.Color) {
		for _, choice := range choices {
			r := &counts[choice.Ring][choice.Place]
			r.tries++
			if choice.Color == winner {
				r.wins++
			}
		}
	})
	return counts
}

// gains compares each reply with playing elsewhere, in ten-thousandths of a win. Mirror images are pooled.
func (c *replyCounts) gains() engine.Learned {
	pooled := make([]record, engine.PolicyValues)
	for ring := range c {
		for place, r := range c[ring] {
			pooled[engine.ReplyIndex(ring, place)].add(r, 1)
		}
	}
	gains := make(engine.Learned, engine.PolicyValues)
	for ring := range c {
		away := pooled[engine.ReplyIndex(ring, elsewhere)]
		for place := range elsewhere {
			index := engine.ReplyIndex(ring, place)
			reply := pooled[index]
			tries := min(reply.tries, away.tries)
			trust := tries / (tries + halfTrustTries)
			gains[index] = int16(math.Round(10_000 * trust * (reply.winRate() - away.winRate())))
		}
	}
	return gains
}
