package server

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/play/backup"
	"quarrel/internal/store"
)

// download is an answer that becomes a file with its first byte. Until then it can still be an error.
type download struct {
	http.ResponseWriter
	contentType string
	name        string
	begun       bool
}

func (d *download) Write(data []byte) (int, error) {
	if !d.begun {
		d.Header().Set("Content-Type", d.contentType)
		d.Header().Set("Content-Disposition", `attachment; filename="`+d.name+`"`)
		d.Header().Set("Cache-Control", "no-store")
	}
	d.begun = true
	return d.ResponseWriter.Write(data)
}

func (d *download) finish(r *http.Request, err error) {
	switch {
	case err == nil:
		_, _ = d.Write(nil)
	case d.begun:
		panic(http.ErrAbortHandler) // So that the browser reports a failure, and not a file that seems whole.
	default:
		refuse(d.ResponseWriter, r, err)
	}
}

func (h Host) export(w http.ResponseWriter, r *http.Request) {
	file := &download{ResponseWriter: w, contentType: "application/x-chess-pgn; charset=utf-8", name: "quarrel.pgn"}
	file.finish(r, h.writeExport(r, file))
}

func (h Host) writeExport(r *http.Request, file *download) error {
	filter, err := h.filterOf(r)
	if err != nil {
		return err
	}
	from := h.Library
	var lost []string
	if from.Store.FoundDamage() {
		salvaged, err := store.OpenReader(r.Context(), from.Store.Folder())
		if err != nil {
			return err
		}
		defer salvaged.Close()
		from.Store = salvaged.Store
		lost = salvaged.Lost
		file.name = "quarrel-salvaged.pgn"
	}
	unreadable, err := from.Export(r.Context(), filter, pgn.Format, file)
	for _, name := range append(lost, unreadable...) {
		slog.Warn("an export lacks " + name)
		// In PGN, a line that begins with this sign is for people, and no part of any game.
		fmt.Fprintln(file, "% Cannot be read:", strings.Join(strings.Fields(name), " "))
	}
	return err
}

func (h Host) backUp(w http.ResponseWriter, r *http.Request) {
	// Not as a ZIP file, which Safari would unpack.
	file := &download{ResponseWriter: w, contentType: "application/octet-stream"}
	file.finish(r, h.writeBackup(r.Context(), file))
}

func (h Host) writeBackup(ctx context.Context, file *download) error {
	source, err := backup.Open(ctx, h.Library.Games, h.Library.Store.Folder())
	if err != nil {
		return err
	}
	defer source.Close()
	name := "quarrel-" + time.Now().Format(time.DateOnly)
	if source.Damaged() {
		name += "-salvaged"
	}
	file.name = name + ".backup"
	manifest, err := source.Write(ctx, file)
	for _, name := range manifest.Lost {
		slog.Warn("a backup lacks " + name)
	}
	return err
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
