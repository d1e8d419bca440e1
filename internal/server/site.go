package server

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"quarrel/internal/bot"
	"quarrel/internal/lab/report"
	"quarrel/internal/play/site"
)

// Public serves a site to everyone.
type Public struct {
	Site *site.Site
	// URL is where people reach it. It has no path, and no port that goes without saying.
	URL *url.URL
	// Proxies are those whose X-Forwarded-For is believed.
	Proxies []netip.Prefix
	// Pool is for all that the engine does outside of games, so that no review holds up a bot's move.
	Pool    *bot.Pool
	Studies *StudyFolders
	Report  report.Page
	Log     *slog.Logger

	sessions sessions
}

// siteScreens are the paths of the page that only a site has.
var siteScreens = []string{
	"/lobby", "/challenge/{id}", "/account", "/players/{name}", "/leaderboard", "/playtest/{id}", "/playtests/{id}",
}

// siteRoutes are the routes that only a site has.
var siteRoutes = []route[visit]{
	{"POST /api/visit", anyone, 0, serves(visit.arrive)},
	{"POST /api/account/sign-up", guests, 0, entering(visit.signUp)},
	{"POST /api/account/log-in", anyone, 0, entering(visit.logIn)},
	{"POST /api/account/recover", anyone, 0, entering(visit.recover)},
	{"POST /api/account/password", members, 0, entering(visit.changePassword)},
	{"POST /api/account/log-out", guests, 0, serves(visit.logOut)},
	{"POST /api/account/delete", guests, 0, receives(visit.deleteAccount)},

	{"GET /api/inbox", guests, 0, answers(visit.showInbox)},
	{"GET /api/inbox/socket", guests, streams | socket, serves(visit.followInbox)},
	{"GET /api/lobby", anyone, 0, answers(visit.showLobby)},
	{"POST /api/challenges", guests, starts | stores | replays, receives(visit.challenge)},
	{"GET /api/challenges/{id}", anyone, 0, answers(visit.showChallenge)},
	{"DELETE /api/challenges/{id}", guests, 0, answers(visit.withdraw)},
	{"POST /api/challenges/{id}/accept", guests, starts, answers(visit.accept)},
	{"POST /api/tables/{id}/abort", guests, 0, ofVisit(atTable(commands(abort)))},
	{"POST /api/tables/{id}/claim", guests, 0, ofVisit(atTable(commands(claim)))},
	{"GET /api/tables/{id}/players", anyone, 0, answers(visit.showPlayers)},
	{"GET /api/players/{name}", anyone, 0, answers(visit.showProfile)},
	{"GET /api/leaderboard/{game}", anyone, 0, answers(visit.showLeaderboard)},

	{"GET /api/playtests", guests, 0, answers(visit.listPlaytests)},
	{"POST /api/playtests", members, stores | replays, receives(visit.publish)},
	{"GET /api/playtests/{id}", anyone, replays, answers(visit.showPlaytest)},
	{"DELETE /api/playtests/{id}", members, 0, answers(visit.unpublish)},
	{"PUT /api/playtests/{id}/answer", guests, stores, receives(visit.answerPlaytest)},
	{"GET /api/playtests/{id}/findings", members, replays, answers(visit.showFindings)},
	{"GET /api/playtests/{id}/games/{game}", members, replays, answers(visit.showTestGame)},
	{"GET /api/playtests/{id}/files/{name}", members, replays, serves(visit.exportPlaytest)},
}

func ofVisit(serve func(Host) http.HandlerFunc) func(visit) http.HandlerFunc {
	return func(v visit) http.HandlerFunc { return serve(v.Host) }
}

func allSiteRoutes() []route[visit] {
	all := slices.Clone(siteRoutes)
	for _, each := range routes {
		all = append(all, route[visit]{each.pattern, each.access, each.traits, ofVisit(each.serve)})
	}
	return all
}

// Handler serves the site.
func (p *Public) Handler(ctx context.Context) (_ http.Handler, err error) {
	p.sessions, err = openSessions(ctx, p.Site.Store, p.URL.Scheme == "https")
	if err != nil {
		return nil, err
	}
	m := newMux()
	for _, each := range allSiteRoutes() {
		m.add(each.pattern, each.traits, p.serve(each))
	}
	servePage(m.plain, "site.html", slices.Concat(screens, siteScreens)...)
	isOwn := func(host string) bool { return strings.EqualFold(host, p.URL.Host) }
	guarded := markAsGuests(guardAs(p.URL.Scheme, isOwn, m.handler()))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.URL.Scheme == "https" {
			w.Header().Set("Strict-Transport-Security", "max-age=31536000")
		}
		// A monitor on the same machine does not know the site by its name.
		if r.URL.Path == "/healthz" {
			p.showHealth(w, r)
			return
		}
		guarded.ServeHTTP(w, r)
	}), nil
}

func (p *Public) showHealth(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if !p.Site.Healthy() {
		http.Error(w, "the database cannot be written", http.StatusServiceUnavailable)
		return
	}
	_, _ = io.WriteString(w, "ok\n") // It fails only if the client has gone.
}
