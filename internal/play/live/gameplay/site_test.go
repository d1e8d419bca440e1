package gameplay_test

import (
	"testing"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
)

var ann, bo, onlooker = gameplay.Visitor(1), gameplay.Visitor(2), gameplay.Visitor(3)

// startOnSite seats Ann first, and Bo second. Both are at the board. Without days, the game has a clock.
func startOnSite(t *testing.T, days int, rated bool) *liveGame {
	t.Helper()
	setup := gameplay.Setup{Game: "quax"}
	if days == 0 {
		setup.Clock = &gameplay.TimeControl{InitialMS: 600_000}
	}
	first, _ := setup.Start(games)
	g := &liveGame{t: t, now: time.Unix(1000, 0)}
	agreed := gameplay.SiteGame{Accounts: [2]int64{1, 2}, Rated: rated, Days: days}
	var err error
	g.State, err = gameplay.NewOnSite("id", setup, first, agreed, [2]string{"Ann", "Bo"}, g.now)
	if err != nil {
		t.Fatal(err)
	}
	g.do(system, gameplay.Start{})
	g.do(system, gameplay.Present{true, true})
	return g
}

func (g *liveGame) bothMove() {
	g.t.Helper()
	g.do(ann, gameplay.Move("a1"))
	g.do(bo, gameplay.Move("b2"))
}

func TestOnlyItsPlayersActAtASitesGame(t *testing.T) {
	g := startOnSite(t, 0, false)
	for _, other := range []gameplay.Actor{onlooker, host, guest, gameplay.Visitor(-2)} {
		for _, action := range []gameplay.Action{
			gameplay.Move("a1"), gameplay.Resign{}, gameplay.Abort{}, gameplay.Claim{}, gameplay.Undo{},
			gameplay.DeclineDraw{}, gameplay.DeclineRematch{},
		} {
			g.refuses(other, action, "not yours")
		}
	}
	g.refuses(bo, gameplay.Move("a1"), "not yours")
}

func TestAGameCanBeAbortedUntilBothHaveMoved(t *testing.T) {
	g := startOnSite(t, 0, true)
	g.do(ann, gameplay.Move("a1"))
	aborted := *g
	aborted.do(bo, gameplay.Abort{})
	if info := aborted.seenBy(ann).Site; !info.Aborted || info.CanAbort || info.DeadlineMS != nil {
		t.Errorf("got %+v", info)
	}
	g.do(bo, gameplay.Move("b2"))
	g.refuses(bo, gameplay.Abort{}, "only until both have moved")
	g.refuses(bo, gameplay.Undo{}, "no move to take back")
	if leaving := g.Leave(bo).Action; leaving != (gameplay.Resign{Seat: game.Second}) {
		t.Errorf("leaving is %#v", leaving)
	}
}

func TestAGameWithoutAFirstMoveIsAborted(t *testing.T) {
	for days, limit := range map[int]time.Duration{0: gameplay.FirstMoveTime, 2: 48 * time.Hour} {
		g := startOnSite(t, days, true)
		g.wait(time.Minute)
		g.do(ann, gameplay.Move("a1"))
		if !g.effects.Alarm.Equal(g.now.Add(limit)) {
			t.Errorf("the alarm is in %v", g.effects.Alarm.Sub(g.now))
		}
		g.wait(limit)
		g.do(system, gameplay.Tick{})
		g.wantOutcome(game.Draw("White did not move, so the game was aborted"))
	}
}

func TestOfAMoveAndADeadlineExactlyOneCounts(t *testing.T) {
	inTime := startOnSite(t, 3, true)
	inTime.bothMove()
	inTime.wait(72*time.Hour - 1)
	late := *inTime

	inTime.do(ann, gameplay.Move("c3"))
	inTime.wait(1)
	inTime.do(system, gameplay.Tick{})
	inTime.wantOutcome(game.Unfinished)

	late.wait(1)
	late.refuses(ann, gameplay.Move("c3"), "moved on")
	late.do(system, gameplay.Tick{})
	late.wantOutcome(game.Win(game.White, "Black ran out of time"))
	late.wantPlies(2)
}

func TestAGameCanBeClaimedOnceTheOpponentHasLeft(t *testing.T) {
	const refusal = "once your opponent has been away"
	g := startOnSite(t, 0, true)
	g.bothMove()
	g.do(system, gameplay.Present{true, false})
	g.wait(2 * gameplay.ClaimWait)
	// Nobody has to be there while the other one thinks.
	g.refuses(ann, gameplay.Claim{}, refusal)
	g.do(ann, gameplay.Move("c3"))
	g.wait(gameplay.ClaimWait - time.Second)
	g.refuses(ann, gameplay.Claim{}, refusal)
	if left := g.seenBy(ann).Site.ClaimMS; left == nil || *left != 1000 {
		t.Errorf("Ann may claim in %v", left)
	}
	g.wait(time.Second)
	g.refuses(bo, gameplay.Claim{}, refusal)

	back := *g
	back.do(system, gameplay.Present{true, true})
	back.refuses(ann, gameplay.Claim{}, refusal)

	g.do(ann, gameplay.Claim{})
	g.wantOutcome(game.Win(game.Black, "White left the game"))
}

func TestACorrespondenceGameCannotBeClaimed(t *testing.T) {
	g := startOnSite(t, 1, false)
	g.bothMove()
	g.do(system, gameplay.Present{})
	g.wait(time.Hour)
	g.refuses(bo, gameplay.Claim{}, "a live game")
}

func TestAfterARestartTheClockWaitsForItsPlayer(t *testing.T) {
	g := startOnSite(t, 0, true)
	g.bothMove()
	g.State = gameplay.State{ID: g.ID, Details: g.Details, History: g.History}
	g.do(system, gameplay.Start{})
	g.do(system, gameplay.Present{false, true})
	g.wait(gameplay.ReturnWait - time.Second)
	g.wantClocks(600_000, 600_000)

	back := *g
	back.do(system, gameplay.Present{true, true})
	back.wait(time.Second)
	back.wantClocks(599_000, 600_000)

	g.wait(time.Second)
	if !g.effects.Alarm.Equal(g.now) {
		t.Errorf("the alarm is in %v", g.effects.Alarm.Sub(g.now))
	}
	g.do(system, gameplay.Tick{})
	g.wait(time.Second)
	g.wantClocks(599_000, 600_000)
}

func TestARematchOnASiteExchangesTheSeats(t *testing.T) {
	g := startOnSite(t, 3, true)
	g.do(ann, gameplay.Resign{Seat: game.First})
	g.do(ann, gameplay.OfferRematch{})
	g.do(bo, gameplay.OfferRematch{Next: gameplay.Names{ID: "next"}})
	next := g.effects.Rematch
	if *next.Site != (gameplay.SiteGame{Accounts: [2]int64{2, 1}, Rated: true, Days: 3}) ||
		next.Players[0].Name != "Bo" {
		t.Errorf("got %+v with %v", next.Site, next.Players)
	}
}

func TestALiveRematchNeedsBothAtTheBoard(t *testing.T) {
	g := startOnSite(t, 0, true)
	g.do(ann, gameplay.Abort{})
	g.do(ann, gameplay.OfferRematch{})
	g.do(system, gameplay.Present{false, true})
	g.refuses(bo, gameplay.OfferRematch{}, "Ann has left")
}
