package server

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/coder/websocket"

	"quarrel/internal/play/live/gameplay"
)

// Pings show that a phone has left the network, which closes no socket. That matters soonest at a board.
const (
	tablePingGap = 10 * time.Second
	inboxPingGap = 30 * time.Second
	pongWait     = 10 * time.Second
)

// watch sends a table's state now and after every change. Commands go by POST, so the socket takes no messages.
func (s tableRoutes) watch(w http.ResponseWriter, r *http.Request) {
	t, err := s.table(r)
	if err != nil {
		refuse(w, r, err)
		return
	}
	watcher := s.sender(r, t)
	changed, stop, err := t.Watch(watcher)
	if err != nil {
		refuse(w, r, err)
		return
	}
	lifeOf(r).atEnd(stop)
	onlyChanges := wantsChanges(r)
	var last *gameplay.Snapshot
	push(w, r, changed, tablePingGap, func(context.Context) (any, error) {
		snapshot := t.Snapshot(watcher)
		if !onlyChanges {
			return snapshot, nil
		}
		changes := snapshot.ChangesSince(last)
		last = &snapshot
		return changes, nil
	})
}

// message makes what a socket sends next.
type message func(context.Context) (any, error)

// push opens a socket, and returns. From then on, the socket sends a message at each signal.
func push(w http.ResponseWriter, r *http.Request, signals <-chan struct{}, pingGap time.Duration, next message) {
	if r.Header.Get("Upgrade") == "" {
		refuse(w, r, malformed("this route is a WebSocket"))
		return
	}
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered.
	}
	ctx, life := socket.CloseRead(r.Context()), lifeOf(r)
	life.isOpen = true
	go func() {
		defer life.end()
		defer socket.CloseNow()
		pump(ctx, socket, signals, pingGap, next)
	}()
}

// pump sends messages until the channel is closed or the other side has gone.
func pump(ctx context.Context, socket *websocket.Conn, signals <-chan struct{}, pingGap time.Duration, next message) {
	send := func(ctx context.Context) error {
		body, err := next(ctx)
		if err != nil {
			return err
		}
		w, err := socket.Writer(ctx, websocket.MessageText)
		if err != nil {
			return err
		}
		return errors.Join(encode(w, body), w.Close())
	}
	pings := time.Tick(pingGap)
	var err error
	for err == nil {
		select {
		case <-ctx.Done():
			return
		case <-pings:
			err = within(ctx, pongWait, socket.Ping)
		case _, open := <-signals:
			if !open {
				return
			}
			err = within(ctx, requestTimeout, send)
		}
	}
}

// within works in a goroutine of its own, so that the caller's stack stays small.
func within(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				slog.Error("a socket crashed", "cause", cause, "stack", string(debug.Stack()))
				done <- http.ErrAbortHandler
			}
		}()
		done <- work(ctx)
	}()
	return <-done
}
