package server

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"quarrel/internal/play/library"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
)

// maxListed is the number of games in progress that the list shows.
const maxListed = 12

// tableRoutes says which table a request is about, and who sends it. The host's and the guests' routes differ in that.
type tableRoutes struct {
	find    func(ctx context.Context, name string) (*live.Table, error)
	sender  func(*http.Request) gameplay.Actor
	library library.Library
}

// addShared adds what both the host and guests may do at a table.
func (s tableRoutes) addShared(routes, streams *http.ServeMux) {
	routes.Handle("GET /api/tables/{id}", s.read(s.showSnapshot))
	routes.Handle("GET /api/tables/{id}/frames/{ply}", s.atPly(showFrame))
	routes.Handle("GET /api/tables/{id}/pgn", s.read(s.showPGN))
	routes.Handle("POST /api/tables/{id}/moves", command(s, playMove))
	routes.Handle("POST /api/tables/{id}/undo", command(s, undo))
	routes.Handle("POST /api/tables/{id}/resign", command(s, resign))
	routes.Handle("POST /api/tables/{id}/offer-draw", command(s, offerDraw))
	routes.Handle("POST /api/tables/{id}/decline-draw", command(s, declineDraw))
	routes.Handle("POST /api/tables/{id}/offer-rematch", command(s, offerRematch))
	routes.Handle("POST /api/tables/{id}/decline-rematch", command(s, declineRematch))
	routes.Handle("POST /api/tables/{id}/decline-undo", command(s, declineUndo))
	streams.HandleFunc("GET /api/tables/{id}/socket", s.watch)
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
	return t.Snapshot(s.sender(r)), nil
}

func (s tableRoutes) showPGN(r *http.Request, t *live.Table) (any, error) {
	// It replays the whole game, so it counts against the guests' rate.
	if sender := s.sender(r); sender.IsGuest() {
		if err := t.Admit(sender); err != nil {
			return nil, err
		}
	}
	record, _, err := s.library.Open(r.Context(), t.State().ID)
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

func showRatings(ctx context.Context, t *live.Table, ply int) (any, error) { return t.Rate(ctx, ply) }

func (h Host) listTables(r *http.Request) (any, error) {
	return h.Tables.InProgress(r.Context(), maxListed)
}

func (h Host) openTable(r *http.Request, setup gameplay.Setup) (any, error) {
	t, err := h.Tables.Open(r.Context(), setup)
	if err != nil {
		return nil, err
	}
	return t.Snapshot(gameplay.Host), nil
}
