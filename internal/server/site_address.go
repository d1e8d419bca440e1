package server

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// addressOf returns the address against which a request counts. Each proxy appends the one that it heard from, so the
// list is read from its end, up to the first address that is no trusted proxy's. Whatever is before that may be forged.
func addressOf(r *http.Request, proxies []netip.Prefix) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := peer.Addr().Unmap()
	forwarded := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, text := range slices.Backward(forwarded) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(text))
		if err != nil || !slices.ContainsFunc(proxies, func(p netip.Prefix) bool { return p.Contains(address) }) {
			break
		}
		address = earlier.Unmap()
	}
	if address.Is6() {
		// One household has all of these.
		network, _ := address.Prefix(64)
		return network.String()
	}
	return address.String()
}
