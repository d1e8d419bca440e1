package server

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"quarrel/internal/play/live/gameplay"
)

// pingGap is how soon it shows that a phone has left the network, which closes no socket.
const pingGap = 10 * time.Second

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
	defer stop()
	onlyChanges := wantsChanges(r)
	var last *gameplay.Snapshot
	push(w, r, changed, func(context.Context) (any, error) {
		snapshot := t.Snapshot(watcher)
		if !onlyChanges {
			return snapshot, nil
		}
		changes := snapshot.ChangesSince(last)
		last = &snapshot
		return changes, nil
	})
}

// push opens a socket, and sends a message at each signal, until the channel is closed or the other side has gone.
func push(w http.ResponseWriter, r *http.Request, signals <-chan struct{}, next func(context.Context) (any, error)) {
	if r.Header.Get("Upgrade") == "" {
		refuse(w, r, malformed("this route is a WebSocket"))
		return
	}
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered.
	}
	defer socket.CloseNow()
	ctx := socket.CloseRead(r.Context())
	send := func(ctx context.Context) error {
		message, err := next(ctx)
		if err != nil {
			return err
		}
		return wsjson.Write(ctx, socket, message)
	}
	pings := time.Tick(pingGap)
	for err == nil {
		select {
		case <-ctx.Done():
			return
		case <-pings:
			err = within(ctx, pingGap, socket.Ping)
		case _, open := <-signals:
			if !open {
				return
			}
			err = within(ctx, requestTimeout, send)
		}
	}
}

func within(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return work(ctx)
}
