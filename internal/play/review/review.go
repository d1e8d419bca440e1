package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"sync"

	"golang.org/x/sync/errgroup"

	"quarrel/internal/game"
)

// edition is a part of every review's key. Raise it with any change to the engines or to how moves are judged.
const edition = 3

// Review is a game, judged.
type Review struct {
	Plies   []Ply     `json:"plies"`
	Chances []float64 `json:"chances"` // the first seat's, at the start and after each ply
	Sides   [2]Side   `json:"sides"`   // by seat
	// Moments holds the plies, from 1 and in order, of up to three mistakes that decided the game.
	Moments []int `json:"moments"`
}

// Side sums up one seat's play.
type Side struct {
	Color        game.Color `json:"color"`              // at the end
	Accuracy     *float64   `json:"accuracy,omitempty"` // from 0 to 1; absent without a move
	Inaccuracies int        `json:"inaccuracies"`
	Mistakes     int        `json:"mistakes"`
	Blunders     int        `json:"blunders"`
}

// Key is equal for two games exactly when their reviews are.
func Key(final game.State) []byte {
	start, moves := game.History(final)
	text, _ := json.Marshal([]any{edition, final.Rules().Text(), start.Position(), moves}) // Text cannot fail.
	sum := sha256.Sum256(text)
	return sum[:]
}

// Review judges every move up to a state. It calls progress, one call at a time, with the share that is done.
func (a Analyzer) Review(ctx context.Context, final game.State, progress func(share float64)) (Review, error) {
	states := game.States(final)
	lines := make([]game.Line, len(states))
	review := Review{Plies: make([]Ply, len(states)-1), Chances: make([]float64, len(states))}
	var mu sync.Mutex
	done := 0
	each := func(count int, work func(ctx context.Context, i int) error) error {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(a.Pool.Size())
		for i := 0; i < count && ctx.Err() == nil; i++ {
			group.Go(func() error {
				err := work(ctx, i)
				mu.Lock()
				defer mu.Unlock()
				done++
				progress(float64(done) / float64(len(lines)+len(review.Plies)))
				return err
			})
		}
		return group.Wait()
	}
	err := each(len(states), func(ctx context.Context, i int) (err error) {
		lines[i], err = a.search(ctx, states[i], 1)
		review.Chances[i] = rounded(chancesOf(game.First, states[i], lines[i]))
		return err
	})
	if err == nil {
		err = each(len(review.Plies), func(ctx context.Context, i int) error {
			c, err := a.compare(ctx, states[i+1], lines[i].Moves[0], lines[i+1], 1)
			if err != nil {
				return err
			}
			review.Plies[i] = c.ply()
			if review.Plies[i].Verdict == Good {
				return nil
			}
			return a.explain(ctx, c, &review.Plies[i])
		})
	}
	err = cmp.Or(err, ctx.Err())
	if err != nil {
		return Review{}, err
	}
	review.sumUp(final)
	return review, nil
}
