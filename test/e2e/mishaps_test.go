package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/server"
)

func TestADoubleClickNeitherPutsAStoneNorTakesBackTwo(t *testing.T) {
	p := newPage(t)
	p.options("quax")
	p.press("Two players")
	p.press("Start")
	p.waitFor(".play")
	p.press("Quarrel")
	p.waitFor("[data-game=quax] .diagram svg")
	p.doubleClick(control("Play Quax"), element("[data-can-move=true]"))
	p.waitUntil(fmt.Sprintf("document.elementFromPoint(%f, %f).closest('.board')", p.lastX, p.lastY))
	p.typeMove("a1")
	p.typeMove("a2")
	p.waitForMoves("a1", "a2")
	p.doubleClick(control("Undo"), element(".play[data-ply='1']")+" && !"+element("[aria-busy]"))
	p.typeMove("b2")
	p.waitForMoves("a1", "b2")
}

func TestTheClockAndTheStrategyWaitForAServerThatIsAway(t *testing.T) {
	p := newPage(t)
	p.open(timedGame("quax", "classic:swap=0"))
	p.typeMove("f6")
	p.waitForText(".near .clock[data-running=true]", "9:57")
	p.kill()
	p.waitForText(".alarm", "connection is lost")
	if clock := evaluate[string](p, element(".near .clock")+".textContent"); !strings.HasPrefix(clock, "9:") {
		t.Errorf("the clock has jumped back to %s", clock)
	}
	p.press("Show Strategy")
	p.waitForText(".rating-legend", "cannot be reached")
	p.restart()
	p.waitForText(".rating-legend", "rates Black's moves")
}

func TestTheResultWaitsForOtherDialogs(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "quax"})
	resign := server.SeatCommand{Seat: game.First}
	p.press("Rules")
	p.waitFor("dialog")
	p.call("POST", "tables/"+p.snapshot().ID+"/resign", resign, new(any))
	p.waitForText(".status", "resigned")
	time.Sleep(2 * time.Second) // Longer than the result waits by itself.
	if open := p.count("dialog"); open != 1 {
		t.Errorf("%d dialogs are open", open)
	}
	p.press("Close")
	p.waitFor("dialog.result")

	p.open(gameplay.Setup{Game: "quax"})
	p.press("Resign")
	p.waitFor("dialog.question")
	p.call("POST", "tables/"+p.snapshot().ID+"/resign", resign, new(any))
	p.waitFor("dialog.result")
	p.waitForCount("dialog", 1)
}

func TestTheWelcomeScreenDropsAGameThatIsLostOnTime(t *testing.T) {
	p := newPage(t)
	p.open(timedGame("quax", ""))
	p.typeMove("a1")
	p.typeMove("a2")
	p.waitForPly(2)
	id := p.snapshot().ID
	p.press("Quarrel")
	p.waitFor(".resume li")
	// To the page, a resignation from elsewhere is as unannounced as a timeout, and a test can say when it comes.
	p.call("POST", "tables/"+id+"/resign", server.SeatCommand{Revision: 2}, new(any))
	p.waitForNo(".resume")
}

func TestTheStrategyMarksAnExcavatorsDig(t *testing.T) {
	p := newPage(t)
	// The Excavator is in a pit, so all that it can do is dig.
	p.open(gameplay.Setup{Game: "war", Position: "4C/5/2e2/5/c3I 00000/03330/03030/03330/00000 b - 0"})
	p.press("Show Strategy")
	p.waitFor("[data-rated=c3]:is([data-action=raise], [data-action=lower]) path")
	p.waitFor("[data-rated=a1][data-action=move]:not(:has(path))")
	p.waitForText(".rating-legend", "Arrows mark digs")
}

// invite starts a small game of Quax in which the host is White, and seats a guest.
func (p *page) invite() (guest *page) {
	p.t.Helper()
	p.open(gameplay.Setup{Game: "quax", Settings: map[string]float64{"size": 3}, Guest: new(game.First), Name: "Ann"})
	guest = p.browse()
	guest.do(chromedp.Navigate(p.valueOf("Invitation link")))
	guest.press("Take the seat")
	p.waitForNo("dialog")
	return guest
}

func TestAGuestIsToldTheTruthAboutADeletedGameAndAFreedSeat(t *testing.T) {
	host := newPage(t)
	guest := host.invite()
	guest.typeMove("b2")
	guest.waitForMoves("b2")
	guest.press("Share")
	if got := guest.valueOf("PGN"); !strings.Contains(got, "1. b2") {
		t.Errorf("got %s", got)
	}
	guest.press("Close")

	id := host.snapshot().ID
	host.visit("library/" + id)
	host.waitForText("h1", "still on")
	host.press("Quarrel")
	host.press("Delete this game")
	guest.waitForText("h1", "This link has stopped working")
	host.press("Undo")
	guest.waitForMoves("b2")

	host.click(".resume a")
	host.press("Invite")
	host.press("Free the seat")
	guest.waitForText(".dead-end", "Ask them for the new link")
}

func TestTheHostReviewsTheirOwnSideAndHearsOfARematchAfterARestart(t *testing.T) {
	host := newPage(t)
	guest := host.invite()
	guest.typeMove("b2")
	host.waitForPly(1)
	guest.press("Resign")
	guest.waitFor("dialog.question")
	guest.press("Resign")
	host.waitFor("dialog.result")
	host.press("Review")
	host.waitForText(".graph figcaption", "Ann's chances")
	host.waitForText(".player.near", "Ann")

	host.kill()
	guest.waitForText(".alarm", "connection is lost")
	host.restart()
	guest.waitForNo(".alarm")
	guest.waitFor("dialog.result")
	guest.press("Rematch")
	host.waitForText(".rematch-notice", "Guest offers a rematch")
	host.press("Accept")
	host.waitFor(".status")
	host.typeMove("a1")
	guest.waitForMoves("a1")
}
