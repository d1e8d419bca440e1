package server

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"quarrel/internal/game"
	"quarrel/internal/play/live"
)

// maxListed is the number of games in progress that the list shows.
const maxListed = 12

// MoveCommand plays a person's move.
type MoveCommand struct {
	Revision int    `json:"revision"`
	Move     string `json:"move"`
}

// PlainCommand is a command that needs no more than its name.
type PlainCommand struct {
	Revision int `json:"revision"`
}

// SeatCommand resigns, or deals with a draw, for a seat.
type SeatCommand struct {
	Revision int       `json:"revision"`
	Seat     game.Seat `json:"seat"`
}

// seating says which table a request is about, and who sends it. In that the host's and the guests' routes differ.
type seating struct {
	find   func(name string) (*live.Table, error)
	who    func(*http.Request) live.Actor
	guests bool
}

// addRoutes adds what both the host and guests may do at a table.
func (s seating) addRoutes(routes, streams *http.ServeMux) {
	routes.Handle("GET /api/tables/{id}", s.read(func(r *http.Request, t *live.Table) (any, error) { return t.Snapshot(s.who(r)), nil }))
	routes.Handle("GET /api/tables/{id}/frames/{ply}", s.atPly(showFrame))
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

// read makes a route about the table that the path names.
func (s seating) read(route func(*http.Request, *live.Table) (any, error)) http.HandlerFunc {
	return answer(func(r *http.Request) (any, error) {
		t, err := s.find(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		return route(r, t)
	})
}

// atPly is read for a path that also names a ply.
func (s seating) atPly(route func(context.Context, *live.Table, int) (any, error)) http.HandlerFunc {
	return s.read(func(r *http.Request, t *live.Table) (any, error) {
		ply, err := strconv.Atoi(r.PathValue("ply"))
		if err != nil {
			return nil, fmt.Errorf("%w: the ply must be a number", errMalformed)
		}
		return route(r.Context(), t, ply)
	})
}

// call is a command's sender, at its table.
type call struct {
	ctx   context.Context
	table *live.Table
	who   live.Actor
}

// command makes a route that changes a table, and answers with its snapshot.
func command[Body any](s seating, run func(call, Body) error) http.HandlerFunc {
	return receive(func(r *http.Request, body Body) (any, error) {
		t, err := s.find(r.PathValue("id"))
		who := s.who(r)
		if err == nil && s.guests {
			err = t.Admit(who)
		}
		if err == nil {
			err = run(call{r.Context(), t, who}, body)
		}
		if err != nil && s.guests {
			return nil, discreet(err)
		} else if err != nil {
			return nil, err
		}
		return t.Snapshot(who), nil
	})
}

func (h Host) listTables(*http.Request) (any, error) { return h.Tables.InProgress(maxListed) }

func (h Host) openTable(_ *http.Request, setup live.Setup) (any, error) {
	t, err := h.Tables.Open(setup)
	if err != nil {
		return nil, err
	}
	return t.Snapshot(live.Host), nil
}

func showFrame(_ context.Context, t *live.Table, ply int) (any, error)     { return t.Frame(ply) }
func showRatings(ctx context.Context, t *live.Table, ply int) (any, error) { return t.Rate(ctx, ply) }

func playMove(c call, m MoveCommand) error        { return c.table.Play(c.who, m.Revision, m.Move) }
func undo(c call, p PlainCommand) error           { return c.table.Undo(c.who, p.Revision) }
func offerRematch(c call, p PlainCommand) error   { return c.table.OfferRematch(c.who, p.Revision) }
func declineRematch(c call, p PlainCommand) error { return c.table.DeclineRematch(c.who, p.Revision) }
func declineUndo(c call, p PlainCommand) error    { return c.table.DeclineUndo(c.who, p.Revision) }
func resign(c call, s SeatCommand) error          { return c.table.Resign(c.who, s.Revision, s.Seat) }
func offerDraw(c call, s SeatCommand) error {
	return c.table.OfferDraw(c.ctx, c.who, s.Revision, s.Seat)
}
func declineDraw(c call, s SeatCommand) error { return c.table.DeclineDraw(c.who, s.Revision, s.Seat) }
func steer(c call, p live.Playback) error     { return c.table.Steer(p) }
func freeSeat(c call, _ struct{}) error       { return c.table.FreeSeat() }
