package server

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"quarrel/internal/game/pgn"
	"quarrel/internal/play/backup"
	"quarrel/internal/store"
)

const pgnType = "application/x-chess-pgn; charset=utf-8"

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
	file := &download{ResponseWriter: w, contentType: pgnType, name: "quarrel.pgn"}
	file.finish(r, h.writeExport(r, file))
}

func (h Host) writeExport(r *http.Request, file *download) error {
	filter, err := h.filterOf(r, "format")
	if err != nil {
		return err
	}
	format := pgn.Format
	if text := r.URL.Query().Get("format"); text != "" {
		format, _ = strconv.Atoi(text) // Anything but a number gives 0, which is refused.
	}
	if err := pgn.CheckFormat(format); err != nil {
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
		from.Store = salvaged.For(from.Store.Owner())
		// What is lost may be anyone's.
		if h.owner() == store.Home {
			lost = salvaged.Lost
		}
		file.name = "quarrel-salvaged.pgn"
	}
	unreadable, err := from.Export(r.Context(), filter, format, file)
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
