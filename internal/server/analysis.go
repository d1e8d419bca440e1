package server

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/play/live"
	"quarrel/internal/play/review"
)

// ReviewUpdate is a line of the answer to a request for a review. The last one has the review.
type ReviewUpdate struct {
	Progress float64        `json:"progress"`
	Review   *review.Review `json:"review,omitempty"`
}

// stream makes a route that takes a board, and answers with lines of JSON for as long as the client listens.
// An error after the first line is a last line, with a Failure.
func stream[Line any](h Host, run func(context.Context, game.State, func(Line)) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var board game.Ref
		var state game.State
		err := decode(w, r, &board)
		if err == nil {
			state, err = board.State(h.Library.Games)
		}
		control, begun := http.NewResponseController(w), false
		send := func(line any) {
			w.Header().Set("Content-Type", "application/x-ndjson")
			// A client that does not read must not hold a core. A failed write ends the request's context.
			_ = control.SetWriteDeadline(time.Now().Add(requestTimeout))
			_ = json.NewEncoder(w).Encode(line)
			_, begun = control.Flush(), true
			_ = control.SetWriteDeadline(time.Time{})
		}
		if err == nil {
			err = run(r.Context(), state, func(line Line) { send(line) })
		}
		if err != nil && begun {
			send(ErrorBody{Error: err.Error()})
		} else if err != nil {
			refuse(w, err)
		}
	}
}

func (h Host) analyze(ctx context.Context, s game.State, send func(game.SearchResult)) error {
	return h.Analyzer.Follow(ctx, s, send)
}

func (h Host) review(ctx context.Context, final game.State, send func(ReviewUpdate)) error {
	key, result := review.Key(final), review.Review{}
	if cached, err := h.Library.Store.Review(key); err != nil || json.Unmarshal(cached, &result) != nil {
		shown := -1.0
		result, err = h.Analyzer.Review(ctx, final, func(share float64) {
			if share = math.Floor(100*share) / 100; share > shown {
				shown = share
				send(ReviewUpdate{Progress: share})
			}
		})
		if err != nil {
			return err
		}
		text, _ := json.Marshal(result)
		_ = h.Library.Store.SaveReview(key, text) // A review that cannot be cached is still worth having.
	}
	send(ReviewUpdate{Progress: 1, Review: &result})
	return nil
}

func (h Host) judge(r *http.Request, board game.Ref) (any, error) {
	after, err := board.State(h.Library.Games)
	if err != nil {
		return nil, err
	}
	if len(board.Moves) == 0 {
		return nil, errors.New("there is no move to judge")
	}
	return h.Analyzer.Judge(r.Context(), after)
}

func (h Host) showHint(ctx context.Context, t *live.Table, ply int) (any, error) {
	state, err := t.ToStudy(ply)
	if err != nil {
		return nil, err
	}
	return h.Analyzer.Advise(ctx, state)
}
