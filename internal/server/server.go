// Package server serves the page and its HTTP interface.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"quarrel/internal/table"
)

const (
	maxHeaderBytes = 64 << 10
	requestTimeout = 30 * time.Second
	shutdownGrace  = time.Second
)

type server struct{ hall *table.Hall }

// Handler serves a hall. host is the host on which the user asked to listen, which decides the Host headers accepted.
func Handler(hall *table.Hall, host string) http.Handler {
	s := server{hall: hall}
	routes := http.NewServeMux()
	routes.Handle("GET /api/games", answer(s.listGames))
	routes.Handle("POST /api/preview", receive(s.preview))
	routes.Handle("GET /api/tables", answer(s.listTables))
	routes.Handle("POST /api/tables", receive(s.openTable))
	routes.Handle("GET /api/tables/{id}", s.read(showTable))
	routes.Handle("DELETE /api/tables/{id}", s.read(s.removeTable))
	routes.Handle("GET /api/tables/{id}/frames/{ply}", s.read(showFrame))
	routes.Handle("GET /api/tables/{id}/ratings/{ply}", s.read(showRatings))
	routes.Handle("POST /api/tables/{id}/moves", command(s, playMove))
	routes.Handle("POST /api/tables/{id}/undo", command(s, undo))
	routes.Handle("POST /api/tables/{id}/resign", command(s, resign))
	routes.Handle("POST /api/tables/{id}/offer-draw", command(s, offerDraw))
	routes.Handle("POST /api/tables/{id}/decline-draw", command(s, declineDraw))
	routes.Handle("POST /api/tables/{id}/playback", command(s, steer))
	servePage(routes)

	// The socket stands outside the compression, which it cannot pass through.
	all := http.NewServeMux()
	all.HandleFunc("GET /api/tables/{id}/socket", s.watch)
	all.Handle("/", gzhttp.GzipHandler(routes))
	return guard(host, all)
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
