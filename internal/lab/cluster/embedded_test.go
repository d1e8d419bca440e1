package cluster

import (
	"net"
	"strings"
	"testing"
)

// Nothing listens here: only the settings are looked at.
func TestOnlyLoopbackGoesWithoutATokenAndTLS(t *testing.T) {
	for host, wantSecure := range map[string]bool{
		"127.0.0.1": false, "::1": false, "": true, "0.0.0.0": true, "::": true, "192.168.1.5": true,
	} {
		var e Embedded
		options, err := e.options(&net.TCPAddr{IP: net.ParseIP(host)}, "")
		if err != nil {
			t.Fatal(err)
		}
		hasToken, hasTLS := options.Authorization != "", options.TLSConfig != nil && !options.AllowNonTLS
		if hasToken != wantSecure || hasTLS != wantSecure || strings.HasPrefix(e.Access.URL, "tls") != wantSecure {
			t.Errorf("%q: token %t, TLS %t, %s", host, hasToken, hasTLS, e.Access.URL)
		}
	}
}
