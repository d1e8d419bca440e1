package server

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/play/library"
	"quarrel/internal/play/review"
	"quarrel/internal/play/site"
	"quarrel/internal/play/site/account"
	"quarrel/internal/store"
)

// visit is one request to a site.
type visit struct {
	Host
	*Public
	session []byte // its hash; nil for a stranger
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
		release, err := quotas.ReplayTurns.Wait(r.Context(), fmt.Sprint(v.visitor.Number, " ", v.visitor.Address))
		if err != nil {
			return err
		}
		defer release()
		if err := quotas.Replays.Check(v.visitor); err != nil {
			return err
		}
		began := time.Now()
		defer func() { quotas.Replays.Spend(v.visitor, time.Since(began)) }()
	}
	if each.traits&thinks != 0 {
		release, err := quotas.Analyses.Take(v.visitor.Number)
		if err != nil {
			return err
		}
		defer release()
	}
	if each.traits&socket != 0 {
		ctx, err := v.admitSocket(r)
		if err != nil {
			return err
		}
		r = r.WithContext(ctx)
	}
	each.serve(v)(w, r)
	return nil
}

// admitSocket counts a socket against its address while it lives. The context ends with the visitor's session.
func (v visit) admitSocket(r *http.Request) (context.Context, error) {
	release, err := v.Site.Quotas.Sockets.Take(v.visitor.Address)
	if err != nil {
		return nil, err
	}
	lifeOf(r).atEnd(release)
	if v.session == nil {
		return r.Context(), nil
	}
	ctx, stop := v.sessions.whileOpen(r.Context(), v.session)
	lifeOf(r).atEnd(stop)
	return ctx, nil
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
