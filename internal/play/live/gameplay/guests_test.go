package gameplay_test

import (
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
)

func TestEachSeatObeysOnlyItsHolder(t *testing.T) {
	g := startWithGuest(t, "quax")
	g.refuses(gameplay.Guest("code", "late"), gameplay.Join{}, "taken")
	g.refuses(guest, gameplay.Move("f6"), "not yours")
	g.play("f6")
	for _, other := range []gameplay.Actor{host, gameplay.Guest("code", ""), gameplay.Guest("code", "guess")} {
		g.refuses(other, gameplay.Move("swap"), "not yours")
		g.refuses(other, gameplay.Resign{Seat: game.Second}, "not yours")
	}
	g.do(guest, gameplay.Move("swap"))
	g.refuses(guest, gameplay.Move("e5"), "not yours")
	g.refuses(guest, gameplay.Resign{Seat: game.First}, "not yours")
	if seen := g.seenBy(guest); seen.ID != "code" || len(seen.Seats) != 1 || seen.Players[1].Name != "Bo Lee" {
		t.Errorf("the guest sees %s, %v, %v", seen.ID, seen.Seats, seen.Players)
	}
}

func TestAFreedSeatIsLostToItsFormerGuest(t *testing.T) {
	g := startWithGuest(t, "quax")
	g.do(host, gameplay.FreeSeat{NewCode: "new"})
	g.refuses(guest, gameplay.Resign{Seat: game.Second}, "not yours")
	g.refuses(guest, gameplay.Join{}, "not yours")
	if g.MayWatch(guest) || strings.Contains(asJSON(g.seenBy(guest)), `"new"`) {
		t.Error("the former guest can still reach the game")
	}
	next := gameplay.Guest("new", "other token")
	g.refuses(next, gameplay.Resign{Seat: game.Second}, "not yours")
	g.refuses(next, gameplay.Join{Name: strings.Repeat("x", gameplay.MaxName+1)}, "at most 40")
	g.do(next, gameplay.Join{})
	g.do(next, gameplay.Resign{Seat: game.Second})
}
