package server

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/library"
	"quarrel/internal/store"
	"quarrel/internal/text/spelling"
)

// pageSize is the number of games on a page of the library.
const pageSize = 12

// LibraryPage is some of the stored games, the last one changed first.
type LibraryPage struct {
	Games []Entry `json:"games"`
	Next  string  `json:"next,omitempty"` // the cursor of the next page
	// Total counts the games on all pages. It is given only on request, since that reads the whole library.
	Total *int `json:"total,omitempty"`
}

// Entry is a stored game in a list.
type Entry struct {
	ID        string       `json:"id"`
	Kind      store.Kind   `json:"kind"`
	Name      string       `json:"name,omitempty"`
	Players   [2]string    `json:"players"` // by seat
	Outcome   game.Outcome `json:"outcome"`
	Score     store.Score  `json:"score,omitempty"`
	UpdatedMS int64        `json:"updatedMs"` // since 1970
	Preview   Preview      `json:"preview"`   // of its last position
}

// filterOf refuses a parameter that it does not know: a misspelled one must not widen a deletion.
func (h Host) filterOf(r *http.Request, more ...string) (store.Filter, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return store.Filter{}, malformed("%w", err)
	}
	known := append([]string{"id", "game", "kind", "result", "score", "search"}, more...)
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !slices.Contains(known, name) {
			return store.Filter{}, spelling.Unknown("parameter", name, known)
		}
	}
	filter := store.Filter{
		ID:     query.Get("id"),
		Kind:   store.Kind(query.Get("kind")),
		Result: game.Result(query.Get("result")),
		Score:  store.Score(query.Get("score")),
		Search: query.Get("search"),
	}
	if id := query.Get("game"); id != "" {
		g, err := h.Library.Games.Find(id)
		if err != nil {
			return filter, err
		}
		filter.Game = g.ID()
	}
	return filter, nil
}

func (h Host) listLibrary(r *http.Request) (any, error) {
	filter, err := h.filterOf(r, "cursor", "count")
	if err != nil {
		return nil, err
	}
	games, next, err := h.Library.Store.List(r.Context(), filter, r.URL.Query().Get("cursor"), pageSize)
	if err != nil {
		return nil, err
	}
	page := LibraryPage{Games: []Entry{}, Next: next}
	if r.URL.Query().Get("count") == "true" {
		page.Total = new(int)
		*page.Total, err = h.Library.Store.Count(r.Context(), filter)
	}
	for _, g := range games {
		// Set up and not replayed, so that a page of long games is as quick as any.
		final := game.Ref{Game: g.Ref.Game, RuleText: g.Ref.RuleText, Position: g.Position}
		last, err := preview(h.Library.Games, final)
		if err != nil {
			continue // One game that cannot be read must not hide the others. An export names it.
		}
		last.Frame.Ply = len(g.Ref.Moves)
		page.Games = append(page.Games, Entry{
			ID: g.ID, Kind: g.Kind, Name: library.NameOf(g), Players: g.Players, Outcome: g.Outcome, Score: g.Score,
			UpdatedMS: g.Updated.UnixMilli(), Preview: last,
		})
	}
	return page, err
}

func (h Host) deleteGame(r *http.Request) (any, error) {
	deletion, err := h.delete(r.Context(), store.Filter{ID: r.PathValue("id")})
	if err == nil && deletion.Games == 0 {
		err = store.ErrNotFound
	}
	return deletion, err
}

func (h Host) deleteGames(r *http.Request) (any, error) {
	filter, err := h.filterOf(r, "all")
	if err != nil {
		return nil, err
	}
	if r.URL.Query().Get("all") != "true" {
		return nil, fault.Invalid.Errorf("add all=true to delete every game that the filters pick")
	}
	return h.delete(r.Context(), filter)
}

// delete hides games, and closes their tables.
func (h Host) delete(ctx context.Context, filter store.Filter) (store.Deletion, error) {
	deletion, err := h.Library.Store.Delete(ctx, filter)
	if err == nil {
		h.Tables.CloseDeleted(context.WithoutCancel(ctx), h.owner(), filter.ID)
	}
	return deletion, err
}

func (h Host) listStandings(r *http.Request) (any, error) { return h.Library.Standings(r.Context()) }
