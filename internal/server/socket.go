package server

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"quarrel/internal/play/live"
)

// pingGap is how soon it shows that a phone has left the network, which closes no socket.
const pingGap = 10 * time.Second

// watch sends a table's snapshot now and after every change. Commands go by POST, so the socket takes no messages.
func (s seating) watch(w http.ResponseWriter, r *http.Request) {
	t, err := s.find(r.PathValue("id"))
	if err != nil {
		refuse(w, err)
		return
	}
	if r.Header.Get("Upgrade") == "" {
		refuse(w, fmt.Errorf("%w: this route is a WebSocket", errMalformed))
		return
	}
	who := s.who(r)
	changes, stop, err := t.Watch(who)
	if err != nil {
		refuse(w, err)
		return
	}
	defer stop()
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered.
	}
	defer socket.CloseNow()
	ctx := socket.CloseRead(r.Context())
	for pings := time.Tick(pingGap); ; {
		select {
		case <-ctx.Done():
			return
		case <-pings:
			if ping(ctx, socket) != nil {
				return
			}
		case _, open := <-changes:
			if !open || send(ctx, socket, t.Snapshot(who)) != nil {
				return
			}
		}
	}
}

func send(ctx context.Context, socket *websocket.Conn, snapshot live.Snapshot) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return wsjson.Write(ctx, socket, snapshot)
}

func ping(ctx context.Context, socket *websocket.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, pingGap)
	defer cancel()
	return socket.Ping(ctx)
}
