package server

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"quarrel/internal/game"
	"quarrel/internal/table"
)

// maxListed is the number of games in progress that the list shows.
const maxListed = 12

// MoveCommand plays a person's move.
type MoveCommand struct {
	Revision int    `json:"revision"`
	Move     string `json:"move"`
}

// UndoCommand takes back a move.
type UndoCommand struct {
	Revision int `json:"revision"`
}

// SeatCommand resigns, or deals with a draw, for a seat.
type SeatCommand struct {
	Revision int       `json:"revision"`
	Seat     game.Seat `json:"seat"`
}

// read makes a route about the table that the path names.
func (s server) read(route func(*http.Request, *table.Table) (any, error)) http.HandlerFunc {
	return answer(func(r *http.Request) (any, error) {
		t, err := s.hall.Find(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		return route(r, t)
	})
}

// command makes a route that changes a table, and answers with its snapshot.
func command[Body any](s server, run func(context.Context, *table.Table, Body) error) http.HandlerFunc {
	return receive(func(r *http.Request, body Body) (any, error) {
		t, err := s.hall.Find(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		if err := run(r.Context(), t, body); err != nil {
			return nil, err
		}
		return t.Snapshot(), nil
	})
}

func (s server) listTables(*http.Request) (any, error) {
	snapshots := []table.Snapshot{}
	tables := s.hall.InProgress()
	for _, t := range tables[:min(len(tables), maxListed)] {
		snapshots = append(snapshots, t.Snapshot())
	}
	return snapshots, nil
}

func (s server) openTable(_ *http.Request, setup table.Setup) (any, error) {
	t, err := s.hall.Open(setup)
	if err != nil {
		return nil, err
	}
	return t.Snapshot(), nil
}

func (s server) removeTable(_ *http.Request, t *table.Table) (any, error) {
	s.hall.Remove(t)
	return struct{}{}, nil
}

func showTable(_ *http.Request, t *table.Table) (any, error) { return t.Snapshot(), nil }

func plyOf(r *http.Request) (int, error) {
	ply, err := strconv.Atoi(r.PathValue("ply"))
	if err != nil {
		return 0, fmt.Errorf("%w: the ply must be a number", errMalformed)
	}
	return ply, nil
}

func showFrame(r *http.Request, t *table.Table) (any, error) {
	ply, err := plyOf(r)
	if err != nil {
		return nil, err
	}
	return t.Frame(ply)
}

func showRatings(r *http.Request, t *table.Table) (any, error) {
	ply, err := plyOf(r)
	if err != nil {
		return nil, err
	}
	return t.Rate(r.Context(), ply)
}

func playMove(_ context.Context, t *table.Table, c MoveCommand) error {
	return t.Play(c.Revision, c.Move)
}
func undo(_ context.Context, t *table.Table, c UndoCommand) error { return t.Undo(c.Revision) }
func resign(_ context.Context, t *table.Table, c SeatCommand) error {
	return t.Resign(c.Revision, c.Seat)
}
func steer(_ context.Context, t *table.Table, p table.Playback) error { return t.Steer(p) }

func offerDraw(ctx context.Context, t *table.Table, c SeatCommand) error {
	return t.OfferDraw(ctx, c.Revision, c.Seat)
}

func declineDraw(_ context.Context, t *table.Table, c SeatCommand) error {
	return t.DeclineDraw(c.Revision, c.Seat)
}
