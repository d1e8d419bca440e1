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
	if r.Header.Get("Upgrade") == "" {
		refuse(w, r, malformed("this route is a WebSocket"))
		return
	}
	watcher := s.sender(r)
	changed, stop, err := t.Watch(watcher)
	if err != nil {
		refuse(w, r, err)
		return
	}
	defer stop()
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered.
	}
	defer socket.CloseNow()
	ctx := socket.CloseRead(r.Context())
	out := feed{socket: socket, onlyChanges: wantsChanges(r)}
	pings := time.Tick(pingGap)
	for err == nil {
		select {
		case <-ctx.Done():
			return
		case <-pings:
			err = out.ping(ctx)
		case _, open := <-changed:
			if !open {
				return
			}
			err = out.send(ctx, t.Snapshot(watcher))
		}
	}
}

// feed sends snapshots on one socket: whole, or as the changes since the last one that it sent.
type feed struct {
	socket      *websocket.Conn
	onlyChanges bool
	last        *gameplay.Snapshot
}

func (f *feed) send(ctx context.Context, snapshot gameplay.Snapshot) error {
	var message any = snapshot
	if f.onlyChanges {
		message = snapshot.ChangesSince(f.last)
		f.last = &snapshot
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return wsjson.Write(ctx, f.socket, message)
}

func (f *feed) ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pingGap)
	defer cancel()
	return f.socket.Ping(ctx)
}
