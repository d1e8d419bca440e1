package server

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/play/library"
	"quarrel/internal/text/spelling"
)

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
	limit := int64(MaxImport)
	if h.site != nil {
		limit = MaxBody
	}
	if r.ContentLength > limit {
		refuse(w, r, fault.TooLarge.Errorf("http: request body too large: the limit is %d MB", limit>>20))
		return
	}
	reader, err := h.readerOf(r.URL.Query())
	if err != nil {
		refuse(w, r, err)
		return
	}
	body := steadyBody{http.MaxBytesReader(w, r.Body, limit), http.NewResponseController(w)}
	report := h.Library.Import(r.Context(), body, reader.Assumptions)
	// A browser shows no answer until it has sent all.
	_, _ = io.Copy(io.Discard, body)
	writeJSON(w, http.StatusOK, report)
}

// readerOf returns a reader that assumes what a query says of records that do not say it themselves.
func (h Host) readerOf(query url.Values) (reader pgn.Reader, err error) {
	reader.Games = h.Library.Games
	if query.Get("game") != "" {
		reader.Default, err = game.Ref{Game: query.Get("game"), Rules: query.Get("rules")}.State(reader.Games)
		if err != nil {
			return reader, err
		}
	}
	reader.Size, err = strconv.Atoi(cmp.Or(query.Get("size"), "0"))
	if err != nil {
		return reader, fault.Invalid.Errorf("size must be a whole number, not %s", spelling.Quote(query.Get("size")))
	}
	reader.BySeat, err = strconv.ParseBool(cmp.Or(query.Get("bySeat"), "false"))
	if err != nil {
		return reader, fault.Invalid.Errorf("bySeat must be true or false, not %s", spelling.Quote(query.Get("bySeat")))
	}
	return reader, reader.Check()
}

// ImportPreview is what an import would make of the first game of some records.
type ImportPreview struct {
	Board    *Preview     `json:"board,omitempty"` // after the last move, unless there is a fault
	Players  [2]string    `json:"players"`         // by seat
	Outcome  game.Outcome `json:"outcome"`
	Fault    string       `json:"fault,omitempty"`
	Warnings []string     `json:"warnings"`
	More     bool         `json:"more"` // other games follow
	// If the record leaves the size of its board open, Size is the one that was assumed, and Sizes are all that fit.
	Size  int   `json:"size,omitempty"`
	Sizes []int `json:"sizes,omitempty"`
	// BetterSize and BetterBySeat are what a fault or a warning suggests.
	BetterSize   int  `json:"betterSize,omitempty"`
	BetterBySeat bool `json:"betterBySeat,omitempty"`
}

func (h Host) previewImport(w http.ResponseWriter, r *http.Request) {
	first, err := h.readFirstGame(w, r)
	reply(w, r, first, err)
}

func (h Host) readFirstGame(w http.ResponseWriter, r *http.Request) (*ImportPreview, error) {
	reader, err := h.readerOf(r.URL.Query())
	if err != nil {
		return nil, err
	}
	records, err := readBody(w, r)
	if err != nil {
		return nil, err
	}
	var first *ImportPreview
	for g, err := range reader.Read(bytes.NewReader(records)) {
		if first != nil {
			first.More = true
			break
		}
		first = importPreviewOf(g, err)
	}
	return first, nil
}

func importPreviewOf(g pgn.Game, err error) *ImportPreview {
	p := &ImportPreview{Outcome: game.Unfinished, Warnings: []string{}}
	if err != nil {
		p.Fault = err.Error()
		p.suggestFrom(err)
		return p
	}
	board := previewOf(g.Final, len(g.Moves))
	p.Board, p.Players, p.Outcome = &board, g.Players, g.Outcome
	p.Sizes, p.Size = g.Sizes()
	for _, warning := range g.Warnings[:min(len(g.Warnings), library.MaxFaults)] {
		p.Warnings = append(p.Warnings, warning.Error())
		p.suggestFrom(warning)
	}
	return p
}

func (p *ImportPreview) suggestFrom(err error) {
	if misfit, ok := errors.AsType[*pgn.SizeError](err); ok {
		p.BetterSize = misfit.Size
	}
	p.BetterBySeat = p.BetterBySeat || errors.Is(err, pgn.ErrBySeat)
}
