package server

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"quarrel/internal/fault"
)

const contentPolicy = "default-src 'self'; img-src 'self' data: blob:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard keeps other sites out. Any page that the user visits can send requests to a local port, and can read the
// answers if it gets its own name to resolve there.
func guard(listenHost string, next http.Handler) http.Handler {
	isOwn := func(host string) bool { return ownHost(listenHost, (&url.URL{Host: host}).Hostname()) }
	return guardAs("http", isOwn, next)
}

// guardAs lets only requests for an own host pass, and of those that a page sends, only its own page's.
func guardAs(scheme string, isOwn func(host string) bool, next http.Handler) http.Handler {
	crossOrigin := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		origin := r.Header.Get("Origin")
		switch {
		case !isOwn(r.Host):
			refuse(w, r, fault.Forbidden.Errorf("this server does not answer to that host name"))
		case origin != "" && !strings.EqualFold(origin, scheme+"://"+r.Host), crossOrigin.Check(r) != nil:
			refuse(w, r, fault.Forbidden.Errorf("requests from other sites are refused"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// ownHost accepts loopback and the host that the user named. On all interfaces it also accepts any bare address,
// which no other site can claim as its own.
func ownHost(listenHost, host string) bool {
	if IsLoopback(host) || host != "" && strings.EqualFold(host, listenHost) {
		return true
	}
	listening, _ := netip.ParseAddr(listenHost)
	_, err := netip.ParseAddr(host)
	return err == nil && listening.IsUnspecified()
}

// IsLoopback reports whether a host is this machine's own.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
