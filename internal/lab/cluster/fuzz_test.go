package cluster

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
)

// The text is tried as each kind of message. A report has the fields of a checkpoint's line, and is replayed as one is.
func FuzzMessages(f *testing.F) {
	f.Add(`{"game":"quax","ruleText":"game = 'quax'\nsize = 3","bots":["random","level:1"],"terms":{"limits":{"nodes":5},"maxPlies":9},"job":{"bots":[1,0],"opening":["b2"],"seed":1}}`)
	f.Add(`{"game":"war","ruleText":"game = 'war'\nbase = 'standard'","bots":["classic:depth=1"],"terms":{"limits":{"clock":{"left":9000000,"increment":1}},"maxPlies":4},"job":{"start":"4C/5/2e2/5/c3t 00000/00000/00000/00000/00000 b - 0"}}`)
	f.Add(`{"moves":"b1 a1 b2 a2 b3","outcome":{"result":"black","reason":"Black joined top and bottom"},"turns":[3,2],"thinking":[1,1]}`)
	f.Add(`{"metadata":{"id":"a","name":"b","cores":"4","format":"1"}}`)
	rules := gametest.Rules(f, quax.Game{}, "game = 'quax'\nsize = 3")
	f.Fuzz(func(t *testing.T, text string) {
		var o order
		if json.Unmarshal([]byte(text), &o) == nil {
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
			defer cancel()
			if result, err := o.play(ctx, game.Catalog{war.Game{}, quax.Game{}}); err == nil {
				rules, _ := game.Catalog{war.Game{}, quax.Game{}}.ParseRules(o.Rules)
				if rules != nil && result.Verify(rules, o.Terms) != nil {
					t.Fatal("a true game is refused:", result.Verify(rules, o.Terms))
				}
			}
		}
		var r report
		if json.Unmarshal([]byte(text), &r) == nil {
			if result := r.result(match.Job{}); result.Verify(rules, match.Terms{MaxPlies: 9}) == nil && !result.Outcome.Over() {
				t.Fatal("an unfinished game counts")
			}
		}
		if m, ok := readMember([]byte(text)); ok && (m.cores < 1 || m.cores > MaxCores) {
			t.Fatal("cores:", m.cores)
		}
	})
}
