package server

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"

	"quarrel/internal/game"
	"quarrel/internal/play/live"
	"quarrel/internal/store"
)

// maxDiagramMoves is enough for the diagrams of the rules, and too few to follow a game with.
const maxDiagramMoves = 12

// JoinCommand takes the invited seat.
type JoinCommand struct {
	Name string `json:"name"`
}

// SeatToken holds a guest's seat.
type SeatToken struct {
	Token string `json:"token"`
}

// Guests serves those who were invited. They name a table by the code of its invitation, and reach nothing else.
func Guests(hall *live.Manager, games game.Catalog, listenHost string) http.Handler {
	routes, streams := http.NewServeMux(), http.NewServeMux()
	tables := seating{who: guestOf, guests: true, find: func(code string) (*live.Table, error) {
		t, err := hall.FindInvited(code)
		return t, discreet(err)
	}}
	tables.addRoutes(routes, streams)
	routes.Handle("POST /api/tables/{id}/join", receive(func(r *http.Request, c JoinCommand) (any, error) {
		t, err := tables.find(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		token, err := t.Join(c.Name)
		return SeatToken{Token: token}, discreet(err)
	}))
	routes.Handle("POST /api/tables/{id}/diagram", receive(func(r *http.Request, board game.Ref) (any, error) {
		t, err := tables.find(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		if board.Game != t.Game().ID() || board.RuleText != "" || len(board.Moves) > maxDiagramMoves {
			return nil, errors.New("a guest is shown only the diagrams of this game's rules")
		}
		return preview(games, board)
	}))
	servePage(routes, "/join/{id}")
	streams.Handle("/", http.MaxBytesHandler(gzhttp.GzipHandler(routes), MaxGuestBody))
	return guard(listenHost, streams)
}

// guestOf finds the token in a header, or for a socket, which can have none, in the query.
func guestOf(r *http.Request) live.Actor {
	return live.Guest(r.PathValue("id"), cmp.Or(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), r.URL.Query().Get("token")))
}

// discreet keeps the host's folders out of what a guest is told.
func discreet(err error) error {
	if errors.Is(err, store.ErrStorage) {
		return fmt.Errorf("the host's %w", store.ErrStorage)
	}
	return err
}
