package server

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/store"
)

// GameRecord is a game with its notes.
type GameRecord struct {
	Start   game.Ref     `json:"start"`
	Players [2]string    `json:"players"` // by seat
	Outcome game.Outcome `json:"outcome"`
	pgn.Notes
	// These are set once it is stored.
	ID    string     `json:"id,omitempty"`
	Kind  store.Kind `json:"kind,omitempty"`
	Saves int        `json:"saves,omitempty"`
}

// PGN is a record as text.
type PGN struct {
	Text string `json:"text"`
}

func (h Host) check(r GameRecord) (pgn.Game, error) {
	if len(r.Start.Moves) > 0 {
		return pgn.Game{}, fmt.Errorf("%w: a record's start has no moves", errMalformed)
	}
	start, err := r.Start.State(h.Library.Games)
	if err != nil {
		return pgn.Game{}, err
	}
	r.Outcome.Result = cmp.Or(r.Outcome.Result, game.Ongoing)
	return pgn.New(start, r.Notes, r.Players, r.Outcome)
}

func (h Host) storedRecord(id string) (any, error) {
	g, stored, err := h.Library.Open(id)
	if err != nil {
		return nil, err
	}
	return GameRecord{
		Start: game.RefOf(game.States(g.Final)[0]), Players: g.Players, Outcome: g.Outcome, Notes: g.Notes,
		ID: id, Kind: stored.Kind, Saves: stored.Saves,
	}, nil
}

func (h Host) showRecord(r *http.Request) (any, error) { return h.storedRecord(r.PathValue("id")) }

func (h Host) addRecord(_ *http.Request, body GameRecord) (any, error) {
	g, err := h.check(body)
	if err != nil {
		return nil, err
	}
	id, err := h.Library.Add(g)
	if err != nil {
		return nil, err
	}
	return h.storedRecord(id)
}

func (h Host) replaceRecord(r *http.Request, body GameRecord) (any, error) {
	g, err := h.check(body)
	if err == nil {
		err = h.Library.Replace(r.PathValue("id"), body.Saves, g)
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

// download is an answer that becomes a file with its first byte. Until then it can still be an error.
type download struct {
	http.ResponseWriter
	begun bool
}

func (d *download) Write(data []byte) (int, error) {
	if !d.begun {
		d.Header().Set("Content-Type", "application/x-chess-pgn; charset=utf-8")
		d.Header().Set("Content-Disposition", `attachment; filename="quarrel.pgn"`)
	}
	d.begun = true
	return d.ResponseWriter.Write(data)
}

func (h Host) export(w http.ResponseWriter, r *http.Request) {
	file := &download{ResponseWriter: w}
	filter, err := h.filterOf(r)
	if err == nil {
		err = h.Library.Export(r.Context(), filter, file)
	}
	switch {
	case err == nil:
		_, _ = file.Write(nil)
	case file.begun:
		panic(http.ErrAbortHandler) // So that the browser reports a failure, and not a file that seems whole.
	default:
		refuse(w, err)
	}
}

// steadyBody is a body that may take any time, as long as it keeps coming.
type steadyBody struct {
	io.Reader
	control *http.ResponseController
}

func (b steadyBody) Read(buffer []byte) (int, error) {
	_ = b.control.SetReadDeadline(time.Now().Add(requestTimeout)) // Not every writer has one.
	return b.Reader.Read(buffer)
}

func (h Host) importRecords(w http.ResponseWriter, r *http.Request) {
	answer(func(r *http.Request) (_ any, err error) {
		if r.ContentLength > MaxImport {
			return nil, fmt.Errorf("%w: the limit is %d MB", &http.MaxBytesError{Limit: MaxImport}, MaxImport>>20)
		}
		var byDefault game.State
		if query := r.URL.Query(); query.Get("game") != "" {
			if byDefault, err = (game.Ref{Game: query.Get("game"), Rules: query.Get("rules")}).State(h.Library.Games); err != nil {
				return nil, err
			}
		}
		body := steadyBody{http.MaxBytesReader(w, r.Body, MaxImport), http.NewResponseController(w)}
		report := h.Library.Import(body, byDefault)
		// A browser shows no answer until it has sent all.
		_, _ = io.Copy(io.Discard, body)
		return report, nil
	})(w, r)
}
