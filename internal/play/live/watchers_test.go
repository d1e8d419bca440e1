package live_test

import (
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game/gametest"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
)

func TestAFreedSeatDismissesItsGuest(t *testing.T) {
	withGuest(t, func(f fixture, guest gameplay.Actor) {
		oldCode := f.State().Invitation.Code
		changed, _, err := f.Watch(guest)
		f.must(err)
		<-changed
		f.must(f.send(host, gameplay.FreeSeat{NewCode: "new"}))
		_, open := <-changed
		_, err = f.manager.FindInvited(f.t.Context(), oldCode)
		if open || err == nil {
			t.Error("the former guest can still reach the game")
		}
	})
}

func TestTheEngineStaysOutOfAGameWithAGuest(t *testing.T) {
	withGuest(t, func(f fixture, _ gameplay.Actor) {
		_, err := f.Rate(f.t.Context(), bot.NewPool(1), 0)
		gametest.WantError(t, err, "stays out")
		f.must(f.send(host, gameplay.Resign{}))
		_, err = f.ForEngine(0)
		f.must(err)
	})
}

func TestACrowdCannotKeepAPlayerOut(t *testing.T) {
	withGuest(t, func(f fixture, guest gameplay.Actor) {
		var watching, commanding error
		for range 1000 {
			_, _, watching = f.Watch(f.guest(""))
			commanding = f.Admit(f.guest(""))
		}
		gametest.WantError(t, watching, "limit")
		gametest.WantError(t, commanding, "not yours")
		_, _, err := f.Watch(guest)
		f.must(err)
		f.must(f.Admit(guest))
		got := f.Snapshot(host).Invitation
		if got.Present != [2]bool{false, true} || got.Watching != live.MaxWatchers {
			t.Errorf("got %+v", got)
		}
		for range 1000 {
			commanding = f.Admit(guest)
		}
		gametest.WantError(t, commanding, "a second")
	})
}
