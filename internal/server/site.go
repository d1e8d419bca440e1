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
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/lab/report"
	"quarrel/internal/play/library"
	"quarrel/internal/play/review"
	"quarrel/internal/play/site"
	"quarrel/internal/play/site/account"
	"quarrel/internal/store"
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

// visit is one request to a site.
type visit struct {
	Host
	*Public
	session []byte // its hash; nil for a stranger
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
	{"POST /api/challenges", guests, starts | stores, receives(visit.challenge)},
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
	{"GET /api/playtests/{id}", anyone, 0, answers(visit.showPlaytest)},
	{"DELETE /api/playtests/{id}", members, 0, answers(visit.unpublish)},
	{"PUT /api/playtests/{id}/answer", guests, stores, receives(visit.answerPlaytest)},
	{"GET /api/playtests/{id}/findings", members, 0, answers(visit.showFindings)},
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

func (p *Public) serve(each route[visit]) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		logged := &statusWriter{ResponseWriter: w, status: http.StatusOK}
		v, err := p.visitOf(r)
		if err == nil {
			err = v.run(logged, r, each)
		}
		if err != nil {
			refuse(logged, r, err)
		}
		// The pattern, since a path can be a secret link.
		p.Log.Info("request", "route", each.pattern, "status", logged.status, "ms", time.Since(began).Milliseconds(),
			"address", v.visitor.Address, "player", v.visitor.Name)
	}
}

func (p *Public) visitOf(r *http.Request) (visit, error) {
	who, session, err := p.sessions.find(r)
	visitor := site.Visitor{Account: who, Address: addressOf(r, p.Proxies)}
	host := Host{
		Tables: p.Site.Tables, Library: library.Library{Games: p.Site.Games, Store: p.Site.StoreOf(who)},
		Analyzer: review.Analyzer{Pool: p.Pool}, Studies: p.Studies.of(who), Pool: p.Pool, Report: p.Report,
		site: p.Site, visitor: visitor,
	}
	return visit{Host: host, Public: p, session: session}, err
}

// run serves a route, if the visitor has the access and the quotas for it.
func (v visit) run(w http.ResponseWriter, r *http.Request, each route[visit]) error {
	quotas := v.Site.Quotas
	if err := quotas.Requests.Take(v.visitor); err != nil {
		return err
	}
	if err := v.checkAccess(each.access); err != nil {
		return err
	}
	meter := quotas.Meter(v.visitor)
	r = r.WithContext(bot.WithMeter(r.Context(), meter))
	if each.traits&starts != 0 {
		if err := quotas.Games.Take(v.visitor); err != nil {
			return err
		}
	}
	if each.traits&stores != 0 {
		if err := quotas.Uploads.Check(v.visitor.Address); err != nil {
			return err
		}
		r.Body = countedBody{r.Body, func(bytes int) { quotas.Uploads.Spend(v.visitor.Address, bytes) }}
	}
	if each.traits&replays != 0 {
		if err := quotas.Replays.Check(v.visitor); err != nil {
			return err
		}
		began := time.Now()
		defer func() { quotas.Replays.Spend(v.visitor, time.Since(began)) }()
	}
	release, err := v.takeSlot(each.traits)
	if err != nil {
		return err
	}
	defer release()
	if each.traits&socket != 0 && v.session != nil {
		ctx, stop := v.sessions.whileOpen(r.Context(), v.session)
		defer stop()
		r = r.WithContext(ctx)
	}
	each.serve(v)(w, r)
	return nil
}

func (v visit) takeSlot(has traits) (release func(), err error) {
	switch quotas := v.Site.Quotas; {
	case has&socket != 0:
		return quotas.Sockets.Take(v.visitor.Address)
	case has&thinks != 0:
		return quotas.Analyses.Take(v.visitor.Number)
	}
	return func() {}, nil
}

// needs holds the lowest role for each access, and what those below it are told.
var needs = map[access]struct {
	role    store.Role
	refusal string
}{
	guests:    {store.Guest, ""},
	members:   {store.Member, "sign up or log in to do that"},
	designers: {store.Designer, "on this site, the admin decides who may run studies, Suggest and training"},
	admins:    {store.Admin, "only this site's admin can do that"},
}

func (v visit) checkAccess(open access) error {
	need, served := needs[open]
	switch {
	case open == anyone:
		return nil
	case !served:
		return fault.NotFound.Errorf("a site does not have that route")
	case v.session == nil:
		return fault.NoSession.Errorf("your session has ended, or your browser blocks cookies: load the page again")
	case !account.Has(v.visitor.Account, need.role):
		return fault.Forbidden.Errorf("%s", need.refusal)
	}
	return nil
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

type countedBody struct {
	io.ReadCloser
	count func(bytes int)
}

func (b countedBody) Read(buffer []byte) (int, error) {
	read, err := b.ReadCloser.Read(buffer)
	b.count(read)
	return read, err
}
