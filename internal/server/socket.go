package server

import (
	"context"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"quarrel/internal/table"
)

// watch sends a table's snapshot now and after every change. Commands go by POST, so the socket takes no messages.
func (s server) watch(w http.ResponseWriter, r *http.Request) {
	t, err := s.hall.Find(r.PathValue("id"))
	if err != nil {
		writeError(w, statusOf(err), err)
		return
	}
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered.
	}
	defer socket.CloseNow()
	ctx := socket.CloseRead(r.Context())
	changes, stop := t.Watch()
	defer stop()
	for {
		select {
		case <-ctx.Done():
			return
		case _, open := <-changes:
			if !open || send(ctx, socket, t.Snapshot()) != nil {
				return
			}
		}
	}
}

func send(ctx context.Context, socket *websocket.Conn, snapshot table.Snapshot) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return wsjson.Write(ctx, socket, snapshot)
}
