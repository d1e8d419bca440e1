package gameplay_test

import (
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
)

var agreed = game.Draw("both players agreed")

func TestResigningAfterASwap(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "quax"})
	g.play("f6", "swap")
	g.refuses(host, gameplay.OfferDraw{}, "no draws")
	g.refuses(host, gameplay.Resign{Seat: 2}, "0 or 1")
	g.do(host, gameplay.Resign{Seat: game.First})
	g.wantOutcome(game.Win(game.Black, "White resigned"))
	g.refuses(host, gameplay.Move("a1"), "over")
	g.refuses(host, gameplay.Undo{}, "no move")
}

func TestAMoveEndsADrawOffer(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "war"})
	g.do(host, gameplay.OfferDraw{Seat: game.Second})
	g.play("e1e5")
	g.do(host, gameplay.OfferDraw{Seat: game.First})
	g.do(host, gameplay.OfferDraw{Seat: game.First})
	g.wantOutcome(game.Unfinished)
	g.do(host, gameplay.OfferDraw{Seat: game.Second})
	g.wantOutcome(agreed)
}

func TestABotTakesADrawByItsOwnChances(t *testing.T) {
	// The chances are the person's, who is to move.
	for chances, want := range map[float64]game.Outcome{0.7: agreed, 0.5: game.Unfinished, 0.3: game.Unfinished} {
		g := start(t, gameplay.Setup{Game: "war", Bots: [2]string{"", "random"}})
		g.do(host, gameplay.OfferDraw{Seat: game.First})
		g.do(system, gameplay.BotDrawAnswer{DrawQuestion: *g.effects.DrawQuestion, Chances: chances})
		g.wantOutcome(want)
	}
}

func TestABotsAnswerToADrawOfferLapsesWithAMove(t *testing.T) {
	g := start(t, gameplay.Setup{Game: "war", Bots: [2]string{"", "random"}})
	g.do(host, gameplay.OfferDraw{Seat: game.First})
	question := *g.effects.DrawQuestion
	g.play("e1e5")
	g.refuses(system, gameplay.BotDrawAnswer{DrawQuestion: question, Chances: 1}, "moved on")
}

func TestATakebackNeedsConsent(t *testing.T) {
	g := startWithGuest(t, "war")
	g.play("e1e5")
	g.refuses(guest, gameplay.Undo{}, "no move")
	g.do(guest, gameplay.Move("g9g8"))
	g.do(host, gameplay.Undo{})
	g.do(host, gameplay.Undo{})
	g.do(guest, gameplay.DeclineUndo{})
	g.do(guest, gameplay.Undo{})
	g.wantPlies(2)
	g.do(guest, gameplay.DeclineUndo{})
	g.do(host, gameplay.Undo{})
	g.do(guest, gameplay.Undo{})
	g.wantPlies(0)
}

func TestARematchNeedsBothAndExchangesTheSeats(t *testing.T) {
	g := startWithGuest(t, "war")
	offer := gameplay.OfferRematch{Next: gameplay.Names{ID: "next", Code: "next code"}}
	g.refuses(guest, offer, "finished")
	g.do(guest, gameplay.Resign{Seat: game.Second})
	g.do(guest, offer)
	g.do(guest, offer)
	if g.effects.Rematch != nil {
		t.Fatal("one seat made a rematch alone")
	}
	g.do(host, offer)
	next := g.effects.Rematch
	if next.ID != "next" || next.Players[0].Name != "Bo Lee" || next.Players[1].Name != "Ann" {
		t.Errorf("got %s with %v", next.ID, next.Players)
	}
	if g.seenBy(host).Rematch != "next" || g.seenBy(guest).Rematch != "next code" {
		t.Errorf("the host sees %q, and the guest %q", g.seenBy(host).Rematch, g.seenBy(guest).Rematch)
	}
	g.do(guest, offer)
	g.do(host, offer)
	if g.effects.Rematch != nil {
		t.Error("there is a second rematch")
	}
}
