package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAFriendJoinsByALink(t *testing.T) {
	host := newPage(t)
	host.options("war")
	for _, label := range []string{"Invite a friend", "Black", "Timed"} {
		host.press(label)
	}
	host.fill("Your name", "Ann")
	host.press("Start")
	host.waitFor(".qr")
	link := host.valueOf("Invitation link")

	guest := host.browse()
	guest.do(chromedp.Navigate(link))
	guest.waitForText("dialog", "Ann invites you")
	guest.fill("Your name", markup)
	guest.press("Take the seat")
	host.waitForText(".far", markup)
	host.waitForNo("dialog")
	host.wantNoMarkup()
	guest.waitFor(".near[data-color=white]")
	for _, hostOnly := range []string{"Library", "Hint", "Strategy"} {
		if strings.Contains(guest.text(), hostOnly) {
			t.Error("the guest is offered", hostOnly)
		}
	}

	// The guest's move is chosen ahead, and follows the host's by itself.
	guest.clickWarMove("g9g8")
	guest.waitFor(".shape.premove[data-shape=g9g8]")
	host.typeMove("e3e4")
	host.waitForPly(2)
	guest.waitFor(".far .clock[data-running=true]")

	guest.press("Takeback")
	host.press("Accept")
	guest.waitForPly(1)
	host.press("Offer draw")
	guest.press("Decline")
	host.waitForText(".toast", "declined")

	// The seat outlasts a restart of the program, and a reload of the page.
	host.kill()
	guest.waitForText(".alarm", "connection is lost")
	host.restart()
	guest.do(chromedp.Reload())
	guest.typeMove("h9h8")
	host.waitForPly(2)

	guest.press("Offer draw")
	host.press("Accept")
	guest.waitFor("dialog.result")
	guest.press("Rematch")
	host.waitFor("dialog.result")
	host.press("Accept rematch")
	guest.waitFor(".near[data-color=black][data-to-move=true]")
	guest.typeMove("e1e5")
	host.waitFor(".board [data-piece=e5]")

	// Without its token, the same browser is one who watches.
	guest.run("localStorage.clear()")
	guest.do(chromedp.Reload())
	host.waitForText(".far", "away")
	host.typeMove("g9g8")
	guest.waitForPly(2)
	guest.clickWarMove("e3e4")
	guest.waitForText(".toast", "You are watching")
}
