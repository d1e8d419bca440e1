package server

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/play/library"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

// maxListed is the number of games in progress that the list shows.
const maxListed = 12

// tableRoutes says which table a request is about, and who sends it. The host's and the guests' routes differ in that.
type tableRoutes struct {
	find    func(ctx context.Context, name string) (*live.Table, error)
	sender  func(*http.Request, *live.Table) gameplay.Actor
	library library.Library
	// vet, unless it is nil, can refuse a command.
	vet func(context.Context, *live.Table, gameplay.Action) error
}

func (h Host) tables() tableRoutes {
	return tableRoutes{find: h.findTable, sender: h.actorAt, library: h.Library, vet: h.vetCommand}
}

func (h Host) owner() int64 { return h.Library.Store.Owner() }

func (h Host) findTable(ctx context.Context, id string) (*live.Table, error) {
	return h.Tables.FindFor(ctx, h.owner(), id)
}

func (h Host) actorAt(_ *http.Request, t *live.Table) gameplay.Actor {
	if t.Owner() == store.Site {
		return h.visitor.Actor()
	}
	return gameplay.Host
}

func (s tableRoutes) table(r *http.Request) (*live.Table, error) {
	return s.find(r.Context(), r.PathValue("id"))
}

// read makes a route about the table that the path names.
func (s tableRoutes) read(route func(*http.Request, *live.Table) (any, error)) http.HandlerFunc {
	return answer(func(r *http.Request) (any, error) {
		t, err := s.table(r)
		if err != nil {
			return nil, err
		}
		return route(r, t)
	})
}

// atPly is read for a path that also names a ply.
func (s tableRoutes) atPly(route func(context.Context, *live.Table, int) (any, error)) http.HandlerFunc {
	return s.read(func(r *http.Request, t *live.Table) (any, error) {
		ply, err := strconv.Atoi(r.PathValue("ply"))
		if err != nil {
			return nil, malformed("the ply must be a number")
		}
		return route(r.Context(), t, ply)
	})
}

func (s tableRoutes) showSnapshot(r *http.Request, t *live.Table) (any, error) {
	return t.Snapshot(s.sender(r, t)), nil
}

func (s tableRoutes) showPGN(r *http.Request, t *live.Table) (any, error) {
	// It replays the whole game, so it counts against the guests' rate.
	if sender := s.sender(r, t); sender.IsGuest() {
		if err := t.Admit(sender); err != nil {
			return nil, err
		}
	}
	ofOwner := library.Library{Games: s.library.Games, Store: s.library.Store.For(t.Owner())}
	record, _, err := ofOwner.Open(r.Context(), t.State().ID)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	err = record.Write(&text)
	return PGN{Text: text.String()}, err
}

func showFrame(_ context.Context, t *live.Table, ply int) (any, error) {
	state, err := t.State().At(ply)
	if err != nil {
		return nil, err
	}
	return gameplay.NewFrame(state, ply), nil
}

func (h Host) showRatings(ctx context.Context, t *live.Table, ply int) (any, error) {
	if _, err := h.forEngine(ctx, t, ply); err != nil {
		return nil, err
	}
	return t.Rate(ctx, h.Pool, ply)
}

// forEngine returns a state of a game, if the engine may look at it.
func (h Host) forEngine(ctx context.Context, t *live.Table, ply int) (game.State, error) {
	state, err := t.ForEngine(ply)
	if err != nil {
		return nil, err
	}
	return state, h.checkEngine(ctx, state)
}

func (h Host) listTables(r *http.Request) (any, error) {
	return h.Tables.InProgress(r.Context(), h.Library.Store, maxListed)
}

func (h Host) openTable(r *http.Request, setup gameplay.Setup) (any, error) {
	setup, err := h.vetSetup(r.Context(), setup)
	if err != nil {
		return nil, err
	}
	t, err := h.Tables.OpenFor(r.Context(), h.owner(), setup)
	if err != nil {
		return nil, err
	}
	return t.Snapshot(gameplay.Host), nil
}
