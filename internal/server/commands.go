package server

import (
	"net/http"

	"quarrel/internal/game"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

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

// noRevision stands in a command that quotes none.
const noRevision = -1

// command makes a route that changes a table. It answers with the snapshot, or if it is asked to, with the changes.
func command[Body any](s tableRoutes, parse func(Body) (revision int, action gameplay.Action)) http.HandlerFunc {
	return receive(func(r *http.Request, body Body) (any, error) {
		t, err := s.table(r)
		if err != nil {
			return nil, err
		}
		sender := s.sender(r, t)
		if sender.IsGuest() {
			if err := t.Admit(sender); err != nil {
				return nil, err
			}
		}
		revision, action := parse(body)
		if s.vet != nil {
			if err := s.vet(r.Context(), t, action); err != nil {
				return nil, err
			}
		}
		before := t.State()
		err = t.Do(r.Context(), gameplay.Command{By: sender, Revision: revision, Action: action})
		if err != nil {
			return nil, err
		}
		after := t.Snapshot(sender)
		switch {
		case !wantsChanges(r):
			return after, nil
		case revision == before.Revision:
			return after.ChangesSinceSteps(before.Steps()), nil
		}
		// Without a revision, there is no telling which steps the sender has.
		return after.ChangesSince(nil), nil
	})
}

func wantsChanges(r *http.Request) bool { return r.URL.Query().Get("changes") == "true" }

func playMove(c MoveCommand) (int, gameplay.Action)     { return c.Revision, gameplay.Move(c.Move) }
func undo(c PlainCommand) (int, gameplay.Action)        { return c.Revision, gameplay.Undo{} }
func declineUndo(c PlainCommand) (int, gameplay.Action) { return c.Revision, gameplay.DeclineUndo{} }
func resign(c SeatCommand) (int, gameplay.Action)       { return c.Revision, gameplay.Resign{Seat: c.Seat} }

func abort(c PlainCommand) (int, gameplay.Action) { return c.Revision, gameplay.Abort{} }
func claim(c PlainCommand) (int, gameplay.Action) { return c.Revision, gameplay.Claim{} }

func offerDraw(c SeatCommand) (int, gameplay.Action) {
	return c.Revision, gameplay.OfferDraw{Seat: c.Seat}
}

func declineDraw(c SeatCommand) (int, gameplay.Action) {
	return c.Revision, gameplay.DeclineDraw{Seat: c.Seat}
}

func offerRematch(c PlainCommand) (int, gameplay.Action) {
	return c.Revision, gameplay.OfferRematch{Next: live.NewNames()}
}

func declineRematch(c PlainCommand) (int, gameplay.Action) {
	return c.Revision, gameplay.DeclineRematch{}
}

func setPlayback(p gameplay.Playback) (int, gameplay.Action) { return noRevision, p }

func freeSeat(struct{}) (int, gameplay.Action) {
	return noRevision, gameplay.FreeSeat{NewCode: store.NewID()}
}
