package cluster

import (
	"net"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/lab/match"
)

// Nothing listens here: only the settings are looked at.
func TestOnlyLoopbackGoesWithoutATokenAndTLS(t *testing.T) {
	for host, open := range map[string]bool{"127.0.0.1": true, "::1": true, "": false, "0.0.0.0": false, "::": false, "192.168.1.5": false} {
		var e Embedded
		options, err := e.options(&net.TCPAddr{IP: net.ParseIP(host)}, "")
		if err != nil || (options.Authorization == "") != open || (options.TLSConfig == nil) != open || options.AllowNonTLS || strings.HasPrefix(e.Access.URL, "tls") == open {
			t.Errorf("%q: %+v, %v", host, e.Access, err)
		}
	}
}

func TestAnOrderIsOnlyData(t *testing.T) {
	for cause, change := range map[string]func(*order){
		"the rules":       func(o *order) { o.Rules = "../../games/quax/sets/standard.toml" },
		"base":            func(o *order) { o.Rules = "game = 'quax'\nbase = '../games/quax/sets/standard.toml'" },
		"unknown game":    func(o *order) { o.Game = "go" },
		"no bot 1":        func(o *order) { o.Job.Bots[1] = 1 },
		"never starts":    func(o *order) { o.Bots[0] = "exec:true" },
		"unknown bot":     func(o *order) { o.Bots[0] = " EXEC:true" },
		"not an analysis": func(o *order) { o.Terms.Limits.Infinite = true },
		"max-plies":       func(o *order) { o.Terms.MaxPlies = 1 << 30 },
	} {
		o := order{Game: "quax", Rules: "game = 'quax'", Bots: []string{"random"}, Terms: match.Terms{MaxPlies: 9}}
		change(&o)
		_, err := o.play(t.Context(), game.Catalog{quax.Game{}})
		gametest.WantError(t, err, cause)
	}
}
