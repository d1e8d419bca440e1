package server

import (
	"context"
	"encoding/json"
	"math"
	"net/http"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/live"
	"quarrel/internal/play/review"
)

// ReviewUpdate is a line of the answer to a request for a review. The last one has the review.
type ReviewUpdate struct {
	Progress float64        `json:"progress"`
	Review   *review.Review `json:"review,omitempty"`
}

// stream makes a route that takes a position, and answers with lines of JSON for as long as the client listens.
func stream[Line any](h Host, run func(context.Context, game.State, func(Line)) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var ref game.Ref
		if err := decode(w, r, &ref); err != nil {
			refuse(w, r, err)
			return
		}
		state, err := h.stateForEngine(r.Context(), ref)
		if err != nil {
			refuse(w, r, err)
			return
		}
		lines := &lineWriter{w: w}
		err = run(r.Context(), state, func(line Line) { lines.send(line) })
		if err != nil {
			lines.fail(r, err)
		}
	}
}

func (h Host) stateForEngine(ctx context.Context, ref game.Ref) (game.State, error) {
	state, err := ref.State(h.Library.Games)
	if err != nil {
		return nil, err
	}
	return state, h.checkEngine(ctx, state)
}

func (h Host) analyze(ctx context.Context, s game.State, send func(game.SearchResult)) error {
	return h.Analyzer.Follow(ctx, s, send)
}

func (h Host) review(ctx context.Context, final game.State, send func(ReviewUpdate)) error {
	shown := -1.0
	result, err := h.cachedReview(ctx, final, func(share float64) {
		if rounded := math.Floor(100*share) / 100; rounded > shown {
			shown = rounded
			send(ReviewUpdate{Progress: rounded})
		}
	})
	if err == nil {
		send(ReviewUpdate{Progress: 1, Review: &result})
	}
	return err
}

func (h Host) cachedReview(ctx context.Context, final game.State, progress func(share float64)) (review.Review, error) {
	key := review.Key(final)
	var result review.Review
	cached, err := h.Library.Store.Review(ctx, key)
	if err == nil && json.Unmarshal(cached, &result) == nil {
		return result, nil
	}
	result, err = h.Analyzer.Review(ctx, final, progress)
	if err != nil {
		return result, err
	}
	text, _ := json.Marshal(result)
	_ = h.Library.Store.SaveReview(ctx, key, text) // A review that cannot be cached is still worth having.
	return result, nil
}

// Survey is what the coach marks in a position.
type Survey struct {
	Marks []game.Mark `json:"marks"`
}

func (h Host) survey(r *http.Request, ref game.Ref) (any, error) {
	s, err := h.stateForEngine(r.Context(), ref)
	if err != nil {
		return nil, err
	}
	found := Survey{Marks: []game.Mark{}}
	err = h.Pool.Do(r.Context(), func() error {
		found.Marks = append(found.Marks, s.Rules().Game().Coach().Survey(s)...)
		return nil
	})
	return found, err
}

func (h Host) judge(r *http.Request, ref game.Ref) (any, error) {
	after, err := h.stateForEngine(r.Context(), ref)
	if err != nil {
		return nil, err
	}
	if len(ref.Moves) == 0 {
		return nil, fault.Invalid.Errorf("there is no move to judge")
	}
	return h.Analyzer.Judge(r.Context(), after)
}

func (h Host) showHint(ctx context.Context, t *live.Table, ply int) (any, error) {
	state, err := h.forEngine(ctx, t, ply)
	if err != nil {
		return nil, err
	}
	return h.Analyzer.Advise(ctx, state)
}
