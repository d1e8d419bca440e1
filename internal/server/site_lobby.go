package server

import (
	"context"
	"net/http"

	"quarrel/internal/play/site"
)

func (v visit) showInbox(r *http.Request) (any, error) { return v.Site.InboxOf(r.Context(), v.visitor) }

// followInbox sends the inbox now and after every change.
func (v visit) followInbox(w http.ResponseWriter, r *http.Request) {
	changed, stop := v.Site.Follow(v.visitor.Number)
	lifeOf(r).atEnd(stop)
	inbox := func(ctx context.Context) (any, error) { return v.Site.InboxOf(ctx, v.visitor) }
	push(w, r, changed, inboxPingGap, inbox)
}

func (v visit) showLobby(r *http.Request) (any, error) { return v.Site.Lobby(r.Context(), v.visitor) }

func (v visit) challenge(r *http.Request, offer site.Offer) (any, error) {
	return v.Site.Challenge(r.Context(), v.visitor, offer)
}

func (v visit) showChallenge(r *http.Request) (any, error) {
	return v.Site.ChallengeFor(r.Context(), v.visitor, r.PathValue("id"))
}

func (v visit) withdraw(r *http.Request) (any, error) {
	return struct{}{}, v.Site.Withdraw(r.Context(), v.visitor, r.PathValue("id"))
}

func (v visit) accept(r *http.Request) (any, error) {
	return v.Site.Accept(r.Context(), v.visitor, r.PathValue("id"))
}

func (v visit) showPlayers(r *http.Request) (any, error) {
	return v.Site.PlayersOf(r.Context(), r.PathValue("id"))
}

func (v visit) showProfile(r *http.Request) (any, error) {
	return v.Site.ProfileOf(r.Context(), r.PathValue("name"))
}

func (v visit) showLeaderboard(r *http.Request) (any, error) {
	return v.Site.Leaderboard(r.Context(), r.PathValue("game"))
}
