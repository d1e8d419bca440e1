package server

import (
	"io"
	"net/http"
	"net/url"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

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
		refuse(w, r, err)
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
	if r.ContentLength > MaxImport {
		refuse(w, r, fault.TooLarge.Errorf("http: request body too large: the limit is %d MB", MaxImport>>20))
		return
	}
	byDefault, err := h.startOfBareLists(r.URL.Query())
	if err != nil {
		refuse(w, r, err)
		return
	}
	body := steadyBody{http.MaxBytesReader(w, r.Body, MaxImport), http.NewResponseController(w)}
	report := h.Library.Import(r.Context(), body, byDefault)
	// A browser shows no answer until it has sent all.
	_, _ = io.Copy(io.Discard, body)
	writeJSON(w, http.StatusOK, report)
}

// startOfBareLists returns the start of the games that do not name their own, or nil if the query names none.
func (h Host) startOfBareLists(query url.Values) (game.State, error) {
	if query.Get("game") == "" {
		return nil, nil
	}
	return game.Ref{Game: query.Get("game"), Rules: query.Get("rules")}.State(h.Library.Games)
}
