// Package server serves the page and its HTTP interface.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"quarrel/internal/bot"
	"quarrel/internal/lab/report"
	"quarrel/internal/lab/study"
	"quarrel/internal/play/library"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/play/review"
)

const (
	maxHeaderBytes = 64 << 10
	requestTimeout = 30 * time.Second
	shutdownGrace  = time.Second
)

// Host is all that the program's own user can reach.
type Host struct {
	Tables   *live.Manager
	Library  library.Library
	Analyzer review.Analyzer
	Guests   *GuestListener
	Studies  *study.Manager
	Pool     *bot.Pool
	Report   report.Page
}

// Handler serves the user. listenHost is the host that they asked to listen on. It decides which Host headers pass.
func (h Host) Handler(listenHost string) http.Handler {
	routes, streams := http.NewServeMux(), http.NewServeMux()
	fromHost := func(*http.Request) gameplay.Actor { return gameplay.Host }
	tables := tableRoutes{find: h.Tables.Find, sender: fromHost, library: h.Library}
	tables.addShared(routes, streams)
	routes.Handle("GET /api/games", answer(h.listGames))
	routes.Handle("POST /api/preview", receive(h.preview))
	routes.Handle("POST /api/lessons", receive(h.lessons))
	routes.Handle("GET /api/tables", answer(h.listTables))
	routes.Handle("POST /api/tables", receive(h.openTable))
	routes.Handle("DELETE /api/tables/{id}", answer(h.deleteGame))
	routes.Handle("GET /api/tables/{id}/ratings/{ply}", tables.atPly(showRatings))
	routes.Handle("GET /api/tables/{id}/hints/{ply}", tables.atPly(h.showHint))
	routes.Handle("POST /api/tables/{id}/playback", command(tables, setPlayback))
	routes.Handle("POST /api/tables/{id}/free-seat", command(tables, freeSeat))
	routes.Handle("POST /api/guests", answer(h.admitGuests))

	routes.Handle("GET /api/library", answer(h.listLibrary))
	routes.Handle("POST /api/library", receive(h.addRecord))
	routes.Handle("DELETE /api/library", answer(h.deleteGames))
	routes.Handle("GET /api/library/{id}", answer(h.showRecord))
	routes.Handle("PUT /api/library/{id}", receive(h.replaceRecord))
	routes.Handle("DELETE /api/library/{id}", answer(h.deleteGame))
	routes.Handle("GET /api/deleted", answer(h.listDeleted))
	routes.Handle("POST /api/deleted/erase", receive(h.eraseDeleted))
	routes.Handle("POST /api/restore", receive(h.restore))
	routes.Handle("GET /api/standings", answer(h.listStandings))
	routes.Handle("POST /api/pgn", receive(h.writeRecord))
	routes.HandleFunc("GET /api/export", h.export)
	streams.HandleFunc("GET /api/backup", h.backUp)
	streams.HandleFunc("POST /api/import", h.importRecords)
	routes.HandleFunc("POST /api/import/preview", h.previewImport)

	routes.Handle("POST /api/judge", receive(h.judge))
	streams.Handle("POST /api/analysis", stream(h, h.analyze))
	streams.Handle("POST /api/review", stream(h, h.review))
	routes.Handle("POST /api/survey", receive(h.survey))

	routes.Handle("GET /api/practice/{game}/course", answer(h.showCourse))
	routes.Handle("GET /api/practice/{game}/next", answer(h.nextExercise))
	routes.Handle("GET /api/practice/{game}/progress", answer(h.showProgress))
	routes.Handle("POST /api/practice/{game}/tries", receive(h.tryMove))
	routes.Handle("POST /api/practice/{game}/solutions", receive(h.revealMove))
	routes.Handle("POST /api/library/{id}/review", answer(h.countReview))

	routes.Handle("GET /api/rules", answer(h.listRules))
	routes.Handle("POST /api/rules", receive(h.saveRules))
	routes.Handle("DELETE /api/rules", answer(h.deleteRules))
	routes.Handle("POST /api/rules/check", answer(h.checkRules))
	routes.Handle("POST /api/rules/forced-win", receive(h.findForcedWin))
	routes.Handle("POST /api/rules/sheet", receive(h.writeSheet))
	routes.Handle("POST /api/searches/choices", receive(h.listChoices))
	routes.Handle("POST /api/searches", receive(h.startSearch))
	routes.Handle("GET /api/studies", answer(h.listStudies))
	routes.Handle("POST /api/studies", receive(h.startStudy))
	routes.Handle("GET /api/studies/{id}", answer(h.showStudy))
	routes.Handle("DELETE /api/studies/{id}", answer(h.deleteStudy))
	routes.Handle("POST /api/studies/{id}/pause", answer(h.pauseStudy))
	routes.Handle("POST /api/studies/{id}/resume", answer(h.resumeStudy))
	routes.Handle("POST /api/studies/{id}/extend", receive(h.extendStudy))
	routes.HandleFunc("GET /api/studies/{id}/files/{name}", h.downloadStudy)

	servePage(routes,
		"/{$}", "/game/{id}", "/library", "/library/{id}", "/analysis/{game}", "/learn/{game}",
		"/course/{game}", "/puzzles/{game}", "/progress/{game}",
		"/lab", "/lab/{game}", "/print", "/studies/{id}", "/deleted")

	// Streams stand outside the compression, which would hold them back.
	streams.Handle("/", gzhttp.GzipHandler(routes))
	return guard(listenHost, recovering(streams))
}

// Serve answers on a listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	httpServer := &http.Server{
		Handler: handler, MaxHeaderBytes: maxHeaderBytes,
		ReadHeaderTimeout: requestTimeout, IdleTimeout: 4 * requestTimeout,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := httpServer.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return httpServer.Close()
}
