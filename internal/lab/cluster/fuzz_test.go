package cluster

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
)

// The text is tried as each kind of message. A result has the fields of a checkpoint's line, and is replayed as one is.
func FuzzMessages(f *testing.F) {
	f.Add(sampleJob)
	f.Add(sampleResult)
	f.Add(`{"game":"war","ruleText":"game = 'war'\nbase = 'standard'","bots":["classic:depth=1"],"observe":true,
		"terms":{"limits":{"clock":{"left":9000000,"increment":1}},"maxPlies":4},
		"job":{"start":"4C/5/2e2/5/c3t 00000/00000/00000/00000/00000 b - 0"}}`)
	f.Add(`{"metadata":{"id":"a","name":"b","cores":"4","format":"1"}}`)
	rules := gametest.Rules(f, quax.Game{}, "game = 'quax'\nsize = 3")
	observed := &match.Setup{Rules: rules, Terms: match.Terms{MaxPlies: 9}, Observe: true}
	f.Fuzz(func(t *testing.T, text string) {
		var job jobMessage
		if json.Unmarshal([]byte(text), &job) == nil {
			wantOwnGameAccepted(t, job)
		}
		var result resultMessage
		if json.Unmarshal([]byte(text), &result) == nil {
			if played, err := result.verify(observed, match.Job{}); err == nil && !played.Outcome.Over() {
				t.Fatal("an unfinished game counts")
			}
		}
		if p, ok := readPeer([]byte(text)); ok && (p.cores < 1 || p.cores > MaxCores) {
			t.Fatal("cores:", p.cores)
		}
	})
}

func wantOwnGameAccepted(t *testing.T, job jobMessage) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	games := game.Catalog{war.Game{}, quax.Game{}}
	played, err := job.play(ctx, games, bot.NewPool(1))
	if err != nil {
		return
	}
	setup, _ := job.setup(games)
	// A game's counts are bounded by the rules' own army, which a position that is set up may exceed.
	setup.Observe = setup.Observe && job.Job.Start == ""
	if _, err := played.verify(setup, job.Job); err != nil {
		t.Fatal("a true game is refused:", err)
	}
}
