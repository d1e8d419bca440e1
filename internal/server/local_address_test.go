package server

import (
	"net/netip"
	"strings"
	"testing"

	"quarrel/internal/game"
)

func TestGuestsAreNeverLetInOnAPublicAddress(t *testing.T) {
	for addresses, want := range map[string]string{
		"127.0.0.1 172.17.0.1 192.168.1.5":  "192.168.1.5",
		"203.0.113.7 10.1.2.3":              "10.1.2.3",
		"127.0.0.1 203.0.113.7 2001:db8::1": "invalid IP",
	} {
		if got, _ := likeliestLocal(game.Map(strings.Fields(addresses), netip.MustParseAddr)); got.String() != want {
			t.Errorf("%s gave %s", addresses, got)
		}
	}
}
