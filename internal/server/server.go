// Package server serves the page and its HTTP interface.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/lab/report"
	"quarrel/internal/lab/study"
	"quarrel/internal/play/library"
	"quarrel/internal/play/live"
	"quarrel/internal/play/review"
	"quarrel/internal/play/site"
)

const (
	maxHeaderBytes = 64 << 10
	requestTimeout = 30 * time.Second
	shutdownGrace  = time.Second
)

// Host is all that one person can reach: the program's own user, or on a site, the sender of a request.
type Host struct {
	Tables   *live.Manager
	Library  library.Library
	Analyzer review.Analyzer
	Guests   *GuestListener
	Studies  *study.Manager
	Pool     *bot.Pool
	Report   report.Page

	// These are set on a site.
	site    *site.Site
	visitor site.Visitor
}

// screens are the paths of the page.
var screens = []string{
	"/{$}", "/game/{id}", "/library", "/library/{id}", "/analysis/{game}", "/learn/{game}",
	"/course/{game}", "/puzzles/{game}", "/progress/{game}",
	"/lab", "/lab/{game}", "/print", "/studies/{id}", "/deleted",
}

// Handler serves the user. listenHost is the host that they asked to listen on. It decides which Host headers pass.
func (h Host) Handler(listenHost string) http.Handler {
	m := newMux()
	for _, each := range routes {
		m.add(each.pattern, each.traits, each.serve(h))
	}
	servePage(m.plain, "index.html", screens...)
	return guard(listenHost, m.handler())
}

// Serve answers on a listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	httpServer := &http.Server{
		Handler: handler, MaxHeaderBytes: maxHeaderBytes,
		ReadHeaderTimeout: requestTimeout, IdleTimeout: 4 * requestTimeout,
		BaseContext: func(net.Listener) context.Context { return context.WithValue(ctx, servingKey{}, ctx) },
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
