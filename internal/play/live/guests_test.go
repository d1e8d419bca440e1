package live_test

import (
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/play/live"
)

func (s seated) guest(token string) live.Actor {
	return live.Guest(s.Snapshot(live.Host).Invitation.Code, token)
}

// withGuest seats the host first, and a guest second.
func withGuest(t *testing.T, gameID string, test func(s seated, guest live.Actor)) {
	t.Helper()
	atTable(t, live.Setup{Game: gameID, Guest: new(game.Second), Name: "Ann"}, func(s seated) {
		token, err := s.Join(" Bo\x1b\n Lee ")
		s.must(err)
		test(s, s.guest(token))
	})
}

func TestEachSeatObeysOnlyItsHolder(t *testing.T) {
	withGuest(t, "quax", func(s seated, guest live.Actor) {
		_, err := s.Join("Late")
		gametest.WantError(t, err, "taken")
		gametest.WantError(t, s.Play(guest, 0, "f6"), "not yours")
		s.play("f6")
		for _, other := range []live.Actor{live.Host, s.guest(""), s.guest("guess")} {
			gametest.WantError(t, s.Play(other, 1, "swap"), "not yours")
			gametest.WantError(t, s.Resign(other, 1, game.Second), "not yours")
		}
		s.must(s.Play(guest, 1, "swap"))
		gametest.WantError(t, s.Play(guest, 2, "e5"), "not yours")
		gametest.WantError(t, s.Resign(guest, 2, game.First), "not yours")
		_, err = s.Rate(t.Context(), 0)
		gametest.WantError(t, err, "stays out")

		s = s.elsewhere()
		if seen := s.Snapshot(guest); seen.ID == s.ID() || len(seen.Seats) != 1 || seen.Players[1].Name != "Bo Lee" {
			t.Errorf("the guest sees %s, %v, %v", seen.ID, seen.Seats, seen.Players)
		}
		changes, _, _ := s.Watch(guest)
		s.must(s.FreeSeat())
		<-changes
		_, open := <-changes
		if _, err := s.hall.FindInvited(s.Snapshot(guest).Invitation.Code); open || err == nil {
			t.Error("the former guest can still reach the game")
		}
		for _, former := range []live.Actor{guest, s.guest("")} {
			gametest.WantError(t, s.Resign(former, 2, game.Second), "not yours")
		}
		_, err = s.Join(strings.Repeat("x", live.MaxName+1))
		gametest.WantError(t, err, "at most 40")
		_, err = s.Join("")
		s.must(err)
	})
}

func TestATakebackNeedsConsent(t *testing.T) {
	withGuest(t, "war", func(s seated, guest live.Actor) {
		s.play("e1e5")
		gametest.WantError(t, s.Undo(guest, 1), "no move")
		s.must(s.Play(guest, 1, "g9g8"))
		s.must(s.Undo(live.Host, 2))
		s.must(s.Undo(live.Host, 2))
		s.must(s.DeclineUndo(guest, 2))
		s.must(s.Undo(guest, 2))
		s.settle(2)
		s.must(s.DeclineUndo(guest, 2))
		s.must(s.Undo(live.Host, 2))
		s.must(s.Undo(guest, 2))
		s.settle(0)
	})
}

func TestARematchExchangesTheSeats(t *testing.T) {
	withGuest(t, "war", func(s seated, guest live.Actor) {
		gametest.WantError(t, s.OfferRematch(guest, 0), "finished")
		s.must(s.Resign(guest, 0, game.Second))
		s.must(s.OfferRematch(guest, 1))
		s.must(s.OfferRematch(guest, 1))
		if s.Snapshot(guest).Rematch != "" {
			t.Fatal("one seat made a rematch alone")
		}
		s.must(s.OfferRematch(live.Host, 1))
		next, err := s.hall.FindInvited(s.Snapshot(guest).Rematch)
		s.must(err)
		s.must(next.Play(guest, 0, "e1e5"))
		if got := next.Snapshot(live.Host); got.ID != s.Snapshot(live.Host).Rematch || got.Players[0].Name != "Bo Lee" || got.Players[1].Name != "Ann" {
			t.Errorf("got %s with %v", got.ID, got.Players)
		}
	})
}

func TestACrowdCannotKeepAPlayerOut(t *testing.T) {
	withGuest(t, "war", func(s seated, guest live.Actor) {
		var watching, commanding error
		for range 1000 {
			_, _, watching = s.Watch(s.guest(""))
			commanding = s.Admit(s.guest(""))
		}
		gametest.WantError(t, watching, "limit")
		gametest.WantError(t, commanding, "not yours")
		_, _, err := s.Watch(guest)
		s.must(err)
		s.must(s.Admit(guest))
		if got := s.Snapshot(live.Host).Invitation; got.Present != [2]bool{false, true} || got.Watching != live.MaxWatchers {
			t.Errorf("got %+v", got)
		}
		for range 1000 {
			commanding = s.Admit(guest)
		}
		gametest.WantError(t, commanding, "a second")
	})
}
