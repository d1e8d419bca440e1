package server

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/library"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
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

// guestRoutes serves those who were invited. They name a table by the code of its invitation.
type guestRoutes struct {
	tableRoutes
}

// Guests serves those who were invited, who reach their game and nothing else.
func Guests(tables *live.Manager, lib library.Library, listenHost string) http.Handler {
	g := guestRoutes{tableRoutes{find: tables.FindInvited, sender: guestOf, library: lib}}
	m := newMux()
	for _, each := range seatRoutes {
		m.add(each.pattern, each.traits, each.serve(g.tableRoutes))
	}
	m.plain.Handle("POST /api/tables/{id}/join", receive(g.join))
	m.plain.Handle("POST /api/tables/{id}/diagram", receive(g.diagram))
	m.plain.Handle("GET /api/tables/{id}/lessons", g.read(g.lessons))
	servePage(m.plain, "index.html", "/join/{id}")
	return markAsGuests(guard(listenHost, http.MaxBytesHandler(m.handler(), MaxGuestBody)))
}

func (g guestRoutes) join(r *http.Request, c JoinCommand) (any, error) {
	t, err := g.table(r)
	if err != nil {
		return nil, err
	}
	token := store.NewID()
	guest := gameplay.Guest(r.PathValue("id"), token)
	err = t.Do(r.Context(), gameplay.Command{By: guest, Action: gameplay.Join{Name: c.Name}})
	return SeatToken{Token: token}, err
}

func (g guestRoutes) diagram(r *http.Request, ref game.Ref) (any, error) {
	t, err := g.table(r)
	if err != nil {
		return nil, err
	}
	if ref.Game != t.State().Setup.Game || ref.RuleText != "" || len(ref.Moves) > maxDiagramMoves {
		return nil, fault.Invalid.Errorf("a guest is shown only the diagrams of this game's rules")
	}
	return preview(g.library.Games, ref)
}

// lessons explains the table's own rules, so that a guest never sends a rule file.
func (guestRoutes) lessons(_ *http.Request, t *live.Table) (any, error) {
	return lessonsOf(t.State().Current().Rules()), nil
}

// guestOf finds the token in a header, or for a socket, which can have none, in the query.
func guestOf(r *http.Request, _ *live.Table) gameplay.Actor {
	inHeader := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	return gameplay.Guest(r.PathValue("id"), cmp.Or(inHeader, r.URL.Query().Get("token")))
}

type fromGuest struct{}

// markAsGuests marks each request, so that its errors are worded for a guest.
func markAsGuests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), fromGuest{}, true)))
	})
}

func isFromGuest(r *http.Request) bool { return r.Context().Value(fromGuest{}) != nil }
