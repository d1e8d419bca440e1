package server

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/play/library"
	"quarrel/internal/store"
)

// GameRecord is a game with its notes.
type GameRecord struct {
	Start   game.Ref     `json:"start"`
	Players [2]string    `json:"players"` // by seat
	Outcome game.Outcome `json:"outcome"`
	pgn.Notes
	// These are set once it is stored.
	ID       string     `json:"id,omitempty"`
	Kind     store.Kind `json:"kind,omitempty"`
	Saves    int        `json:"saves,omitempty"`
	Name     string     `json:"name,omitempty"`     // from its Event tag, which is how it is changed
	HostSeat *game.Seat `json:"hostSeat,omitempty"` // in a game with an invited guest
}

// PGN is a record as text.
type PGN struct {
	Text string `json:"text"`
}

func (h Host) check(r GameRecord) (pgn.Game, error) {
	if len(r.Start.Moves) > 0 {
		return pgn.Game{}, malformed("a record's start has no moves")
	}
	start, err := r.Start.State(h.Library.Games)
	if err != nil {
		return pgn.Game{}, err
	}
	r.Outcome.Result = cmp.Or(r.Outcome.Result, game.Ongoing)
	return pgn.New(start, r.Notes, r.Players, r.Outcome)
}

func (h Host) storedRecord(ctx context.Context, id string) (any, error) {
	g, stored, err := h.Library.Open(ctx, id)
	if err != nil {
		return nil, err
	}
	return GameRecord{
		Start: game.RefOf(game.States(g.Final)[0]), Players: g.Players, Outcome: g.Outcome, Notes: g.Notes,
		ID: id, Kind: stored.Kind, Saves: stored.Saves,
		Name: library.NameOf(stored), HostSeat: library.HostSeatOf(stored),
	}, nil
}

func (h Host) showRecord(r *http.Request) (any, error) {
	return h.storedRecord(r.Context(), r.PathValue("id"))
}

func (h Host) addRecord(r *http.Request, body GameRecord) (any, error) {
	g, err := h.check(body)
	if err != nil {
		return nil, err
	}
	var id string
	if key := r.URL.Query().Get("key"); key != "" {
		id, err = h.Library.AddOnce(r.Context(), key, g)
	} else {
		id, err = h.Library.Add(r.Context(), g)
	}
	if err != nil {
		return nil, err
	}
	return h.storedRecord(r.Context(), id)
}

func (h Host) replaceRecord(r *http.Request, body GameRecord) (any, error) {
	g, err := h.check(body)
	if err == nil {
		err = h.Library.Replace(r.Context(), r.PathValue("id"), body.Saves, g)
	}
	if err != nil {
		return nil, err
	}
	return h.showRecord(r)
}

func (h Host) writeRecord(_ *http.Request, body GameRecord) (any, error) {
	var text strings.Builder
	g, err := h.check(body)
	if err == nil {
		err = g.Write(&text)
	}
	return PGN{Text: text.String()}, err
}
